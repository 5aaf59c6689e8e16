/* A guard, an effect or a value as another tool wrote it. */
#ifndef FRONTEND_IMPORT_SNIPPET_H
#define FRONTEND_IMPORT_SNIPPET_H

#include "base/source.h"

#include <stdbool.h>

/* Every dialect accepts the operators of all. They differ in what `/` and comments are, and a
 * chart's JavaScript has that language's own meaning. */
typedef enum {
    DIALECT_C, /* also C++, Java and text of no stated language: `/` truncates */
    DIALECT_JAVASCRIPT,
    DIALECT_OCL,
    DIALECT_SCRIPT, /* Python, Lua, XPath and the like: as C, but `/` is exact */
} SnippetDialect;

typedef struct {
    const char *text; /* NULL or blank if there is none */
    Position position;
    SnippetDialect dialect;
    /* Variables of one name in different scopes differ. `global.x` is x in the scope NULL. */
    const char *scope;
} Snippet;

/* What kind of value something has. */
typedef enum {
    SORT_UNKNOWN,
    SORT_BOOL,
    SORT_INTEGER,
    SORT_SYMBOL, /* a string or a literal of an enumeration */
    SORT_NULL,
    SORT_OBJECT,
    SORT_OBJECTS,
    SORT_LIST,   /* a script's array */
    SORT_RECORD, /* a script's object */
    SORT_OTHER,  /* one that models do not have */
} SnippetSort;

bool snippet_is_empty(const Snippet *snippet);

/* The sort of a type such as "Integer" or "EInt"; SORT_OTHER for a real, or any other name. */
SnippetSort sort_of_primitive(Arena *arena, const char *type_name);
bool primitive_is_real(Arena *arena, const char *type_name);

#endif
