/* What a reader of a model format provides. load.c lists them. */
#ifndef FRONTEND_READER_H
#define FRONTEND_READER_H

#include "frontend/load.h"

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
