/* Reading a model file of any format. Each reader translates its format into a description: a Doc
 * in the model language, whose nodes keep the positions of the file. One builder makes Models of
 * descriptions, and `compile --to yaml` prints them. */
#ifndef FRONTEND_LOAD_H
#define FRONTEND_LOAD_H

#include "frontend/import/reader.h"

typedef struct {
    VEC(const Model *) models; /* one; or one for each machine of a file that has several */
    DeclaredCounts counts;
} ModelFile;

const ModelFile *model_file_read(Arena *arena, const Source *source, const LoadOptions *options,
                                 Diagnostics *diag);

#endif
