/* What a reader of a model format provides. frontend/load.c lists them. */
#ifndef FRONTEND_IMPORT_READER_H
#define FRONTEND_IMPORT_READER_H

#include "base/diag.h"
#include "frontend/model/load_options.h"
#include "frontend/model/model.h"

/* As the file declares them: a submachine counts once. */
typedef struct {
    size_t states, operations, classes;
} DeclaredCounts;

typedef struct {
    /* One for each machine, named by its `model` key. Scalars may be of any kind; all are taken as
     * the text that they would have in YAML. */
    VEC(Doc *) descriptions;
    bool has_counts; /* otherwise the models are counted */
    DeclaredCounts counts;
} Import;

typedef struct {
    const char *format; /* "SCXML" */
    bool (*recognises)(const Source *source);
    /* Notes in `diag` list each thing that was read as opaque, given default bounds or left out. */
    bool (*read)(Arena *arena, const Source *source, const LoadOptions *options, Import *import,
                 Diagnostics *diag);
} Reader;

#endif
