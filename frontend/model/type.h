/* The types of the model language. A declared type has bounds; the type of an expression such as
 * `a + 1` says only what kind of value it gives. What each kind of type does is one row, in a file
 * of types/: the functions here, in json.h and in sample.h look it up. */
#ifndef FRONTEND_MODEL_TYPE_H
#define FRONTEND_MODEL_TYPE_H

#include "base/source.h"
#include "frontend/model/value.h"

typedef enum {
    TYPE_NULL,
    TYPE_BOOL,
    TYPE_INTEGER,  /* lo..hi; in JSON, divided by ten to the `scale` */
    TYPE_LISTED,   /* `values`: symbols or integers */
    TYPE_REAL,     /* in functions only */
    TYPE_STRING,   /* of up to `max_length` code points, which match `pattern` if there is one */
    TYPE_SEQUENCE, /* of up to `max_length` of `element`; of objects, for an ordered link */
    TYPE_SET,      /* the same, of anything but objects */
    TYPE_MAP,      /* up to `max_length` keys of `element`, each with a value of `mapped` */
    TYPE_RECORD,   /* `members` */
    TYPE_OBJECT,   /* of `class` or a subclass; never the type of a variable or an attribute */
    TYPE_OBJECTS,  /* a set of those */
    TYPE_STALE,    /* of parameters only */
    TYPE_KIND_COUNT
} TypeKind;

typedef struct Type Type;

typedef struct {
    Value name;
    const Type *type;
} RecordMember;

typedef VEC(RecordMember) RecordMembers;

struct Type {
    TypeKind kind;
    bool optional;    /* null is a value too */
    const char *name; /* NULL if it was written in place */
    Position position;
    int64_t lo, hi;
    Values values;
    Values samples;   /* as declared, or none */
    bool samples_all; /* `samples: all` */
    const Type *element, *mapped;
    size_t max_length;
    Index class; /* also of an ordered link */
    int scale;
    RecordMembers members; /* as declared */
    const char *pattern;
    const Regex *regex;
    Values examples; /* of a pattern: some short texts that match, the plainest first */
};

enum { COLLECTION_DEFAULT_MAX = 3, STRING_DEFAULT_MAX = 64 };

extern const Type type_null, type_bool, type_any_integer, type_real, type_string_default;

const Type *type_new(Arena *arena, Type shape);
const Type *type_range(Arena *arena, int64_t lo, int64_t hi);
const Type *type_of_class(Arena *arena, TypeKind kind, Index class);

/* A narrow type that has the value, or the values. */
const Type *type_of_value(Arena *arena, Value value);
const Type *type_listing(Arena *arena, const Value *values, size_t count);

/* Gives a TYPE_STRING its pattern and looks for `examples`, of which it may find none. False, with
 * the error filled in, if the pattern is no regular expression. */
bool type_set_pattern(Store *store, Type *type, const char *pattern, RegexError *error);

bool type_is_integer(const Type *type); /* a range, or a list of integers only */
bool type_is_text(const Type *type);    /* a string, or a list of names only */

static inline bool type_is_set(const Type *type)
{
    return type->kind == TYPE_SET || type->kind == TYPE_OBJECTS;
}

/* A sequence, a set or a map of data, or an ordered link: it has `element` and `max_length`. */
static inline bool type_is_collection(const Type *type)
{
    return type->kind == TYPE_SEQUENCE || type->kind == TYPE_SET || type->kind == TYPE_MAP;
}

/* NULL if the record has no such member. */
const Type *type_member(const Type *record, Value name);

/* The type of `value.sequence->values[at]`, for a map or a record. */
const Type *type_of_entry(const Type *type, Value value, size_t at);

/* Whether the test holds of the type, or of one anywhere inside it. */
bool type_has_part(const Type *type, bool (*test)(const Type *part));
bool type_holds_objects(const Type *type);
bool type_has_text_keys(const Type *map); /* and so is an object in JSON */
bool type_has_class(const Type *type);    /* is itself of objects, or of their stale names */

/* Any object is in every type of objects: classes are checked when the model is read. */
bool type_contains(const Type *type, Value value);

/* Whether every value of `inner` is of `outer`. False also where that would take long to see. */
bool type_within(Store *store, const Type *inner, const Type *outer);

/* The values of a type of data, numbered from 0: in the order of declaration, collections smallest
 * first, null last. The size saturates at UINT64_MAX, as that of a string always does; then
 * type_value_at still gives values of the type, but not each of them once, and type_ordinal means
 * nothing. type_ordinal needs a value of the type. */
uint64_t type_size(const Type *type);
Value type_value_at(Store *store, const Type *type, uint64_t ordinal);
Values type_values(Arena *arena, Store *store, const Type *type); /* of a small type */
uint64_t type_ordinal(const Type *type, Value value);

#endif
