/* What the files of this folder share while they build one model.
 *
 * Everything is declared before any expression is read, so the order within a file never matters.
 * Reading goes on after an error. What could not be declared is *excused*: a later use of its name
 * fails without a message, so that one slip gives one error. */
#ifndef FRONTEND_LANGUAGE_BUILDER_H
#define FRONTEND_LANGUAGE_BUILDER_H

#include "base/doc_read.h"
#include "frontend/model/model.h"

enum {
    DEFINITION_MAX_DEPTH = 100, /* of types, functions, lets or classes defined by one another */
    ENUMERATION_MAX_VALUES = 1000000, /* of a type whose values are tried one by one */
};

/* Each kind has names of its own; in an expression, the expected type decides between them. */
typedef enum {
    NAME_VALUE,
    NAME_VARIABLE,
    NAME_FUNCTION,
    NAME_DERIVED,
    NAME_STATE,
    NAME_CLASS,
    NAME_TYPE,
    NAME_OPERATION,
    NAME_OBJECT, /* an initial one, by its place among them */
    NAME_KIND_COUNT
} NameKind;

typedef struct {
    Interner names;
    IndexVec meanings;
} NameTable;

typedef struct {
    const DocEntry *entry;
    Locals params;
    const Type *type; /* as declared, or NULL */
    bool is_sound;    /* its body has been read without an error */
} Derived;

struct Names {
    NameTable tables[NAME_KIND_COUNT];
    VEC(const Type *) enumerations; /* named or not */
    VEC(Derived) derived;
};

typedef enum { NOT_BEGUN, BEGUN, FINISHED } Progress;

/* A declaration that is read when it is first needed. */
typedef struct {
    const DocEntry *entry;
    Progress progress;
} Pending;

typedef struct {
    Local *local;
    Index operation; /* NO_INDEX for one of a function or a variable */
} Parameter;

typedef struct {
    Arena *arena; /* the model's */
    Arena *scratch;
    Store *store;
    Model *model;
    Names *names;
    Diagnostics *diag;
    Interner excused;
    VEC(Pending) types, functions, derived, classes; /* by index */
    VEC(const DocEntry *) variables, operations;
    VEC(Parameter) params, chosen;
    bool is_finished;          /* only an expression is being read, which may declare nothing */
    VEC(Expr *) named_objects; /* constants that await their slots */
    size_t definition_depth;
    size_t check_depth, check_steps; /* of the outermost expression, with all that it needs */
} Builder;

/* False if the name is taken. */
bool name_declare(Builder *builder, NameKind kind, const char *name, size_t meaning);
Index name_find(const Builder *builder, NameKind kind, const char *name);
void names_collect(const Builder *builder, NameKind kind, StringVec *names);

/* The thing that the text or the scalar names, or NO_INDEX after reporting. */
Index name_resolve(Builder *builder, NameKind kind, const char *name, Position at);
Index name_read(Builder *builder, NameKind kind, const Doc *doc);

/* Excuses the name, and every key and scalar within `doc`. Either may be NULL. */
void excuse(Builder *builder, const char *name, const Doc *doc);
bool name_is_excused(const Builder *builder, const char *name);

/* "unknown WHAT 'NAME'", unless it is excused. True if a message now awaits its hint. */
bool report_unknown(Builder *builder, Position at, const char *what, const char *name);

void report_bad_pattern(Builder *builder, Position at, const char *pattern,
                        const RegexError *error);

/* As in doc_read.h, but what they refuse is excused. read_map gives NULL for all but a mapping. */
const Doc *read_map(Builder *builder, const Doc *doc, const char *what);
const Doc *read_section(Builder *builder, const Doc *map, const char *key);
bool check_keys(Builder *builder, const Doc *doc, const char *what, const char *const *keys);

/* Reports each of the keys that stands in the mapping with nothing after it. */
void check_filled(Builder *builder, const Doc *map, const char *const *keys);

static inline const DocEntry *entry_at(const Doc *map, size_t index)
{
    return &map->entries.items[index];
}

/* For a key that is an expression. */
const Doc *key_as_doc(Builder *builder, const DocEntry *entry);

/* Whether the definition is to be read now; then call definition_end afterwards. Reports one that
 * needs itself. */
bool definition_begin(Builder *builder, Pending *pending, Position needed_at);
void definition_end(Builder *builder, Pending *pending);

#endif
