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

/* From now on, while the arena lives, no result replaces a file given to output_protect(). */
void output_start_protecting(Arena *arena);
void output_protect(Runtime *runtime, const char *path);
bool output_spares_inputs(Runtime *runtime, const char *path, Diagnostics *diag);

/* Makes missing folders, and removes what a run that was killed while writing left in them. */
bool output_write(Arena *arena, const OutputFile *files, size_t count, Diagnostics *diag);

#endif
