#include "testgen/conform/trace/stream.h"

#include "base/utf8.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum { CHUNK_BYTES = 1 << 16 };

static bool cannot_read(const LineStream *stream)
{
    diag_error(stream->diag, NOWHERE, "cannot read '%s': %s", stream->path, strerror(errno));
    return false;
}

static bool refill(LineStream *stream)
{
    Text *buffer = &stream->buffer;
    if (stream->taken > 0) {
        memmove(buffer->bytes, buffer->bytes + stream->taken, buffer->length - stream->taken);
        text_truncate(buffer, buffer->length - stream->taken);
        stream->taken = 0;
    }
    char chunk[CHUNK_BYTES];
    const ssize_t size = read(stream->descriptor, chunk, sizeof chunk);
    if (size < 0)
        return errno == EINTR || cannot_read(stream);
    text_add_bytes(buffer, chunk, (size_t)size);
    stream->is_drained = size == 0;
    return true;
}

/* Only UTF-8 is streamed. In UTF-16, JSON has a NUL byte among its first four; a file whose
 * lines end in a bare CR is not streamed either. */
static bool needs_decoding(const LineStream *stream)
{
    const Text *buffer = &stream->buffer;
    return arena_runtime(buffer->arena)->encoding ||
           (buffer->length >= 4 && memchr(buffer->bytes, '\0', 4)) ||
           (strchr(text_string(buffer), '\r') && !strchr(text_string(buffer), '\n'));
}

static bool read_whole(LineStream *stream)
{
    const Source *source = source_read(stream->buffer.arena, stream->path, NOWHERE, stream->diag);
    stream->buffer = text_new(stream->buffer.arena);
    if (source)
        text_add(&stream->buffer, source->text);
    stream->is_drained = true;
    return source != NULL;
}

bool stream_open(LineStream *stream, Arena *arena, const char *path, Diagnostics *diag)
{
    *stream = (LineStream){path, diag, open(path, O_RDONLY | O_CLOEXEC), text_new(arena)};
    if (stream->descriptor < 0)
        return cannot_read(stream);
    const bool can_seek = lseek(stream->descriptor, 0, SEEK_CUR) >= 0;
    if (refill(stream) && (!can_seek || !needs_decoding(stream) || read_whole(stream)))
        return true;
    stream_close(stream);
    return false;
}

void stream_close(LineStream *stream)
{
    close(stream->descriptor);
}

static const char *refuse_line(const LineStream *stream, const char *why)
{
    Arena *arena = stream->diag->arena;
    diag_error(stream->diag,
               (Position){source_from_string(arena, stream->path, ""), (uint32_t)stream->number},
               "%s", why);
    return NULL;
}

static const char *next_line(LineStream *stream)
{
    Text *buffer = &stream->buffer;
    for (size_t searched = 0;;) {
        const size_t left = buffer->length - stream->taken;
        if (left == 0 && stream->is_drained)
            return NULL;
        char *start = left > 0 ? buffer->bytes + stream->taken : NULL;
        const char *end = start ? memchr(start + searched, '\n', left - searched) : NULL;
        const size_t length = end ? (size_t)(end - start) : left;
        if (length > (size_t)TRACE_LINE_MAX_MEGABYTES << 20) {
            stream->number++;
            return refuse_line(stream, string_format(buffer->arena,
                                                     "this line is longer than the limit of %d MB",
                                                     TRACE_LINE_MAX_MEGABYTES));
        }
        if (start && (end || stream->is_drained)) {
            stream->number++;
            stream->taken += length + (end != NULL);
            if (memchr(start, '\0', length))
                return refuse_line(stream, "this is not a text file: it has a NUL byte");
            start[length - (length > 0 && start[length - 1] == '\r')] = '\0';
            return start;
        }
        searched = left;
        if (!refill(stream))
            return NULL;
    }
}

const char *stream_next(LineStream *stream)
{
    for (const char *line = next_line(stream); line; line = next_line(stream)) {
        /* Files that were joined have a mark in the middle too. */
        if (string_starts_with(line, UTF8_BYTE_ORDER_MARK))
            line += strlen(UTF8_BYTE_ORDER_MARK);
        if (line[strspn(line, " \t\r")] != '\0')
            return line;
    }
    return NULL;
}
