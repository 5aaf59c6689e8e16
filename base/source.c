#include "base/source.h"

#include "base/diag.h"
#include "base/encoding.h"
#include "base/files.h"
#include "base/output.h"
#include "base/utf8.h"

#include <errno.h>
#include <string.h>

static Text with_plain_line_ends(Text text)
{
    const size_t start = string_starts_with(text_string(&text), UTF8_BYTE_ORDER_MARK) ? 3 : 0;
    if (start == 0 && !strchr(text_string(&text), '\r'))
        return text;
    size_t length = 0;
    for (size_t at = start; at < text.length; at++)
        if (text.bytes[at] != '\r')
            text.bytes[length++] = text.bytes[at];
        else if (text.bytes[at + 1] != '\n')
            text.bytes[length++] = '\n';
    text_truncate(&text, length);
    return text;
}

static const Source *source_new(const char *path, Text bytes, const char *chosen,
                                const char **encoding)
{
    Arena *arena = bytes.arena;
    const Text text = with_plain_line_ends(encoding_decode(arena, bytes, chosen, encoding));
    const Source source = {string_copy(arena, path), text_string(&text), text.length};
    return ARENA_COPY(arena, Source, &source, 1);
}

static void note_encoding(const Source *source, const char *encoding, bool is_chosen,
                          Diagnostics *diag)
{
    const char *lost = strstr(source->text, "\uFFFD");
    if (lost)
        diag_warning(diag, source_position(source, (size_t)(lost - source->text)),
                     "the file is read as %s, but this byte is not", encoding);
    else if (!is_chosen)
        diag_note(diag, (Position){source}, "this file is not Unicode; it is read as %s", encoding);
    if (lost || !is_chosen)
        diag_hint(diag, "if that is wrong, name its encoding with --encoding, or save it as UTF-8");
}

static bool is_text(const Source *source, Diagnostics *diag)
{
    const size_t before_nul = strlen(source->text);
    if (before_nul < source->length) {
        diag_error(diag, source_position(source, before_nul),
                   "this is not a text file: it has a NUL byte");
        const bool is_archive = string_starts_with(source->text, "PK\3\4") ||
                                string_starts_with(source->text, "\x1F\x8B");
        diag_hint(diag, is_archive ? "it is an archive; unpack it, or export its contents as text"
                                   : "export it as text");
        return false;
    }
    if (string_starts_with(source->text, "version https://git-lfs")) {
        diag_error(diag, (Position){source, 1, 1}, "this is only Git's pointer to a large file");
        diag_hint(diag, "fetch the file itself with 'git lfs pull'");
        return false;
    }
    return true;
}

const Source *source_read_own(Arena *arena, const char *path, Position named_at, Diagnostics *diag)
{
    Text raw = text_new(arena);
    const int error = file_read(path, (size_t)SOURCE_MAX_MEGABYTES << 20, &raw);
    if (error == EFBIG)
        diag_error(diag, named_at, "'%s' is larger than the limit of %d MB", path,
                   SOURCE_MAX_MEGABYTES);
    else if (error != 0)
        diag_error(diag, named_at, "cannot read '%s': %s", path, strerror(error));
    if (error != 0)
        return NULL;

    const char *chosen = arena_runtime(arena)->encoding, *encoding;
    const Source *source = source_new(path, raw, chosen, &encoding);
    if (encoding)
        note_encoding(source, encoding, chosen != NULL, diag);
    return is_text(source, diag) ? source : NULL;
}

const Source *source_read(Arena *arena, const char *path, Position named_at, Diagnostics *diag)
{
    output_protect(arena_runtime(arena), path);
    return source_read_own(arena, path, named_at, diag);
}

const Source *source_from_string(Arena *arena, const char *name, const char *text)
{
    Text bytes = text_new(arena);
    text_add(&bytes, text);
    return source_new(name, bytes, NULL, &(const char *){0});
}

Position source_position(const Source *source, size_t offset)
{
    return position_after((Position){source, 1, 1}, source->text, strnlen(source->text, offset));
}

const char *source_line(Arena *arena, const Source *source, uint32_t line)
{
    const char *start = line > 0 ? source->text : NULL;
    for (; start && line > 1; line--) {
        start = strchr(start, '\n');
        start = start ? start + 1 : NULL;
    }
    return start ? string_slice(arena, start, strcspn(start, "\n")) : NULL;
}
