/* Writes a command's result files together. All are written aside before the first is renamed into
 * place, so a failed or interrupted run leaves the earlier files as they were. */
#ifndef BASE_OUTPUT_H
#define BASE_OUTPUT_H

#include "base/diag.h"

typedef struct {
    const char *path;
    Text contents;
    bool keep_existing; /* a skeleton that becomes the user's: written only where there is none */
} OutputFile;

typedef VEC(OutputFile) OutputFiles;

/* Makes missing folders. */
bool output_write(Arena *arena, const OutputFile *files, size_t count, Diagnostics *diag);

#endif
