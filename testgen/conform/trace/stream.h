/* The lines of a file of any length, or of a pipe, one at a time. */
#ifndef TESTGEN_CONFORM_TRACE_STREAM_H
#define TESTGEN_CONFORM_TRACE_STREAM_H

#include "base/diag.h"

enum { TRACE_LINE_MAX_MEGABYTES = 16 };

typedef struct {
    const char *path;
    Diagnostics *diag;
    int descriptor;
    Text buffer;
    size_t taken; /* of the buffer */
    bool is_drained;
    size_t number; /* of the last line */
} LineStream;

/* False after reporting why not. */
bool stream_open(LineStream *stream, Arena *arena, const char *path, Diagnostics *diag);
void stream_close(LineStream *stream);

/* The next that is not blank, until the next call. NULL at the end, or after an error. */
const char *stream_next(LineStream *stream);

#endif
