#include "base/journal.h"

#include "base/doc_json.h"
#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

enum { CHUNK_BYTES = 1 << 14 };

struct Journal {
    Arena *arena;
    JournalOptions options;
    int descriptor;
    pthread_mutex_t lock;
    int error; /* the first errno value that writing met */
};

typedef struct {
    const JournalOptions *options;
    Diagnostics *diag;
    size_t lines;
    off_t bytes; /* of those lines */
} Reading;

static bool check_header(const Reading *reading, const Doc *header)
{
    const JournalOptions *options = reading->options;
    const char *kind = doc_get_string(header, "journal");
    if (kind && string_equal(kind, options->kind) &&
        doc_get_integer(header, "format") == options->format)
        return true;
    diag_error(reading->diag, NOWHERE, "'%s' is not a %s journal of format %" PRId64, options->path,
               options->kind, options->format);
    return false;
}

static bool read_line(Reading *reading, Arena *scratch, const char *line)
{
    const JournalOptions *options = reading->options;
    Diagnostics ignored = diag_new(scratch);
    const Doc *entry =
        doc_from_json(scratch, source_from_string(scratch, options->path, line), &ignored);
    if (reading->lines++ == 0)
        return check_header(reading, entry);
    if (entry && entry->kind == DOC_MAP) {
        options->read(options->context, entry);
        return true;
    }
    diag_error(reading->diag, NOWHERE, "line %zu of '%s' is damaged", reading->lines,
               options->path);
    return false;
}

/* Only a line at a time is in memory, however long the journal has grown. */
static bool read_entries(Journal *journal, Reading *reading)
{
    Arena *scratch = arena_new(journal->arena);
    Text line = text_new(scratch);
    char chunk[CHUNK_BYTES];
    bool is_sound = true;
    for (ssize_t size; is_sound && (size = read(journal->descriptor, chunk, sizeof chunk)) != 0;) {
        if (size < 0 && errno != EINTR) {
            diag_failure(reading->diag, "cannot read '%s': %s", journal->options.path,
                         strerror(errno));
            is_sound = false;
        }
        for (ssize_t i = 0; is_sound && i < size; i++) {
            text_add_char(&line, chunk[i]);
            if (chunk[i] != '\n')
                continue;
            is_sound = read_line(reading, scratch, text_string(&line));
            reading->bytes += (off_t)line.length;
            arena_clear(scratch);
            line = text_new(scratch);
        }
    }
    arena_destroy(scratch);
    if (!is_sound)
        diag_hint(reading->diag, "remove the file to start afresh");
    return is_sound;
}

static void cut_at(Journal *journal, off_t size)
{
    if (ftruncate(journal->descriptor, size) != 0 && !journal->error)
        journal->error = errno;
    if (size > 0)
        return;
    Doc *header = doc_map(journal->arena);
    doc_put_string(header, "journal", journal->options.kind);
    doc_put_integer(header, "format", journal->options.format);
    journal_append(journal, journal->arena, header);
}

static int open_exclusively(Arena *arena, const char *path, Diagnostics *diag)
{
    const int error = folder_make(arena, path_folder(arena, path));
    const int descriptor = error ? -1 : open(path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        diag_failure(diag, "cannot write '%s': %s", path, strerror(error ? error : errno));
        return -1;
    }
    /* A file system without locks refuses with another error, and is trusted. */
    struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    if (fcntl(descriptor, F_SETLK, &whole) != 0 && (errno == EACCES || errno == EAGAIN)) {
        diag_failure(diag, "another run is writing to '%s'", path);
        diag_hint(diag, "wait for it, or send the results elsewhere");
        close(descriptor);
        return -1;
    }
    return descriptor;
}

Journal *journal_open(Arena *arena, const JournalOptions *options, Diagnostics *diag)
{
    Journal *journal = ARENA_NEW(arena, Journal);
    *journal = (Journal){arena, *options, open_exclusively(arena, options->path, diag)};
    if (journal->descriptor < 0)
        return NULL;
    pthread_mutex_init(&journal->lock, NULL);
    Reading reading = {options, diag};
    const bool is_sound = !options->read || read_entries(journal, &reading);
    if (is_sound)
        cut_at(journal, reading.bytes);
    if (is_sound && !journal->error)
        return journal;
    journal_close(journal, diag);
    return NULL;
}

void journal_clear(Journal *journal)
{
    cut_at(journal, 0);
}

/* Takes back the part of a line that did fit. Should that fail too, the next opening does it. */
static int append_whole(int descriptor, const Text *line)
{
    const off_t size = lseek(descriptor, 0, SEEK_END);
    const int error = file_write_all(descriptor, line->bytes, line->length);
    return error != 0 && ftruncate(descriptor, size) != 0 ? errno : error;
}

bool journal_append(Journal *journal, Arena *arena, const Doc *entry)
{
    Text line = text_new(arena);
    doc_to_json(&line, entry, JSON_ONE_LINE);
    text_add_char(&line, '\n');
    pthread_mutex_lock(&journal->lock);
    if (!journal->error)
        journal->error = append_whole(journal->descriptor, &line);
    const bool is_written = !journal->error;
    pthread_mutex_unlock(&journal->lock);
    return is_written;
}

bool journal_close(Journal *journal, Diagnostics *diag)
{
    if (close(journal->descriptor) != 0 && !journal->error)
        journal->error = errno;
    pthread_mutex_destroy(&journal->lock);
    if (journal->error)
        diag_failure(diag, "cannot write '%s': %s", journal->options.path,
                     strerror(journal->error));
    return !journal->error;
}
