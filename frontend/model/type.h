/* The types of the model language. A declared type has bounds; the type of an expression such as
 * `a + 1` says only what kind of value it gives. */
#ifndef FRONTEND_MODEL_TYPE_H
#define FRONTEND_MODEL_TYPE_H

#include "base/source.h"
#include "frontend/model/value.h"

typedef enum {
    TYPE_NULL,
    TYPE_BOOL,
    TYPE_INTEGER,  /* lo..hi */
    TYPE_LISTED,   /* `values`: symbols or integers */
    TYPE_REAL,     /* in functions only */
    TYPE_SEQUENCE, /* of up to `max_length` of `element` */
    TYPE_OBJECT,   /* of `class` or a subclass; never the type of a variable or an attribute */
    TYPE_OBJECTS,  /* a set of those */
    TYPE_STALE,    /* of parameters only */
} TypeKind;

typedef struct Type Type;

struct Type {
    TypeKind kind;
    bool optional;    /* null is a value too */
    const char *name; /* NULL if it was written in place */
    Position position;
    int64_t lo, hi;
    Values values;
    Values samples;   /* as declared, or none */
    bool samples_all; /* `samples: all` */
    const Type *element;
    size_t max_length;
    Index class;
};

extern const Type type_null, type_bool, type_any_integer, type_real;

const Type *type_range(Arena *arena, int64_t lo, int64_t hi);
const Type *type_of_class(Arena *arena, TypeKind kind, Index class);

bool type_is_integer(const Type *type); /* a range, or a list of integers only */

/* Any object is in every type of objects: classes are checked when the model is read. */
bool type_contains(const Type *type, Value value);

/* Whether every value of `inner` is of `outer`. False also where that would take long to see. */
bool type_within(Store *store, const Type *inner, const Type *outer);

/* The values of a type of data, numbered from 0: in the order of declaration, sequences shortest
 * first, null last. The size saturates at UINT64_MAX. type_ordinal needs a value of the type. */
uint64_t type_size(const Type *type);
Value type_value_at(Store *store, const Type *type, uint64_t ordinal);
uint64_t type_ordinal(const Type *type, Value value);

#endif
