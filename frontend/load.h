/* Reading a model file of any format. Each reader translates its format into a description: a Doc
 * in the model language, whose nodes keep the positions of the file. One builder makes Models of
 * descriptions, and `compile --to yaml` prints them. */
#ifndef FRONTEND_LOAD_H
#define FRONTEND_LOAD_H

#include "base/diag.h"
#include "frontend/model/model.h"

typedef struct {
    StringVec maxima; /* "Class=N" */
    StringVec ranges; /* "name=LO..HI" */
    StringVec skipped;
    bool is_unbounded; /* the integers of an import get no default bounds */
    bool is_timed;     /* its time events and delayed sends become `after` */
    const char *machine;
    const char *dialect; /* of SCXML: "w3c", the default, or "scion" */
    const char *start;
    StringVec metamodels;
} LoadOptions;

/* As the file declares them: a submachine counts once. */
typedef struct {
    size_t states, operations, classes;
} DeclaredCounts;

typedef struct {
    VEC(const Model *) models; /* one; or one for each machine of a file that has several */
    DeclaredCounts counts;
} ModelFile;

const ModelFile *model_file_read(Arena *arena, const Source *source, const LoadOptions *options,
                                 Diagnostics *diag);

#endif
