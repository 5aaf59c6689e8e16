/* The model while it is being written: declarations, each with its comments. */
#ifndef FRONTEND_IMPORT_OPENAPI_DRAFT_H
#define FRONTEND_IMPORT_OPENAPI_DRAFT_H

#include "frontend/import/openapi/api.h"

typedef struct {
    const char *name;
    Doc *value;
    StringVec comments;
    bool is_disabled; /* it stands in a comment, for the user to decide on */
} Declaration;

typedef VEC(Declaration *) Declarations;

typedef struct {
    Arena *arena;
    Api *api;
    Interner names, operation_names;
    Declarations types, classes, operations;
    const char *new_name, *other_name; /* of a request's body; of a second object */
} Draft;

Draft draft_new(Api *api);

/* In camel case, and unlike any other that an expression might mean. */
const char *draft_name(Draft *draft, const char *words, bool is_capitalised);

/* These add to their section, under a fresh name. */
Declaration *draft_declare(Draft *draft, Declarations *section, const char *words, Doc *value);
Declaration *draft_operation(Draft *draft, const char *name);

void draft_comment(Draft *draft, Declaration *declaration, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* The map under that key, which is added if need be. */
Doc *map_within(Doc *map, const char *key);

void comment_print(Text *out, const char *indent, const char *comment);
void draft_print(Text *out, const Draft *draft);

#endif
