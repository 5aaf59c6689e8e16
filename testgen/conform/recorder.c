#include "testgen/conform/recorder.h"

#include "base/doc_json.h"
#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum { FILE_MODE = 0666 };

struct Recorder {
    Arena *scratch;
    const char *path;
    int descriptor, error;
    Doc *line; /* it waits for the state that may be observed next */
};

Recorder *recorder_new(Arena *arena, const char *path)
{
    return ARENA_COPY(arena, Recorder, (&(Recorder){arena_new(arena), path, -1}), 1);
}

static int write_line(Recorder *recorder)
{
    if (recorder->descriptor < 0) {
        const int error =
            folder_make(recorder->scratch, path_folder(recorder->scratch, recorder->path));
        if (error != 0)
            return error;
        recorder->descriptor =
            open(recorder->path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, FILE_MODE);
        if (recorder->descriptor < 0)
            return errno;
    }
    Text text = text_new(recorder->scratch);
    doc_to_json(&text, recorder->line, JSON_ONE_LINE);
    text_add_char(&text, '\n');
    return file_write_all(recorder->descriptor, text.bytes, text.length);
}

void recorder_flush(Recorder *recorder)
{
    if (recorder->line && recorder->error == 0)
        recorder->error = write_line(recorder);
    recorder->line = NULL;
    arena_clear(recorder->scratch);
}

static void copy_key(Doc *line, const Doc *from, const char *key)
{
    if (doc_get(from, key))
        doc_put(line, key, doc_get(from, key));
}

/* What a reply leaves out is null, whereas what a line leaves out is not compared. */
static void note_call(Doc *line, const Doc *request, const Doc *reply)
{
    const bool is_refused = !doc_get(reply, "ok")->truth;
    copy_key(line, request, "operation");
    copy_key(line, request, "args");
    copy_key(line, request, "inputs");
    doc_put_bool(line, "refused", is_refused);
    Doc *code = doc_get(reply, "code"), *result = doc_get(reply, "result");
    if (is_refused)
        doc_put(line, "code",
                code && (code->kind == DOC_STRING || code->kind == DOC_INTEGER)
                    ? code
                    : doc_null(line->arena));
    doc_put(line, "result", result ? result : doc_null(line->arena));
    copy_key(line, reply, "actions");
}

Doc *recorded_line(Arena *arena, const Doc *request, const Doc *reply)
{
    Doc *line = doc_map(arena);
    const char *verb = doc_get_string(request, "do");
    if (string_equal(verb, "call")) {
        note_call(line, request, reply);
    } else if (string_equal(verb, "wait")) {
        doc_put_string(line, "operation", verb);
        copy_key(doc_put_map(line, "args"), request, "ms");
    } else {
        copy_key(line, request, "do");
    }
    if (string_equal(verb, "observe"))
        copy_key(line, reply, "state");
    const Doc *outputs = doc_get(reply, "outputs");
    if (outputs && (outputs->kind != DOC_LIST || doc_count(outputs) > 0))
        copy_key(line, reply, "outputs");
    copy_key(line, reply, "now");
    return line;
}

void recorder_add(Recorder *recorder, Doc *line)
{
    recorder_flush(recorder);
    recorder->line = line;
    recorder_flush(recorder);
}

Doc *recorder_note(Recorder *recorder, const Doc *request, const Doc *reply)
{
    if (recorder->line && string_equal(doc_get_string(request, "do"), "observe")) {
        copy_key(recorder->line, reply, "state");
    } else {
        recorder_flush(recorder);
        recorder->line = recorded_line(recorder->scratch, request, reply);
    }
    return recorder->line;
}

bool recorder_close(Recorder *recorder, Diagnostics *diag)
{
    if (recorder->descriptor >= 0 && close(recorder->descriptor) != 0 && recorder->error == 0)
        recorder->error = errno;
    if (recorder->error != 0)
        diag_failure(diag, "cannot write '%s': %s", recorder->path, strerror(recorder->error));
    return recorder->error == 0;
}
