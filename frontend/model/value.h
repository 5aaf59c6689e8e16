/* The values of the model language. Text and collections are interned in a Store, so a Value is
 * small, is copied freely, and equals another exactly when their kinds and bits do.
 *
 * That needs one form for each value. A set is the sequence of its members in value_order(), and
 * only its type tells it from one. A map has its keys in that order. A record is a map from the
 * names of its members. */
#ifndef FRONTEND_MODEL_VALUE_H
#define FRONTEND_MODEL_VALUE_H

#include "base/intern.h"
#include "base/regex.h"

typedef enum {
    VALUE_NULL,
    VALUE_BOOL,
    VALUE_INTEGER,
    VALUE_REAL,
    VALUE_SYMBOL,   /* any text: a listed name, or a string */
    VALUE_OBJECT,   /* by its slot */
    VALUE_STALE,    /* the name of the object of a class that was deleted last; by that class */
    VALUE_SEQUENCE, /* or a set */
    VALUE_MAP,      /* or a record */
} ValueKind;

typedef struct {
    Index id; /* its place in the store */
    const char *text;
    size_t length; /* in code points */
} Symbol;

typedef struct Sequence Sequence;

typedef struct {
    ValueKind kind;
    union {
        int64_t integer; /* also a truth value, a slot, a class */
        double real;
        const Symbol *symbol;
        const Sequence *sequence;
    };
} Value;

struct Sequence {
    Index id;
    const Value *items; /* of a map, the keys */
    size_t count;
    const Value *values; /* of a map, one for each key; NULL for a sequence */
};

typedef VEC(Value) Values;

/* The part of a model that keeps growing after it is read, which confines a model to one thread. */
typedef struct {
    Arena *arena;
    Interner symbol_keys, sequence_keys;
    VEC(const Symbol *) symbols;
    VEC(const Sequence *) sequences;
    size_t bytes; /* about what those take */
    Text key;     /* of the one that is being looked up */
    Index local_count;
    Interner pattern_keys;
    VEC(const Regex *) patterns;
    Arena *scratch; /* for one operator or one function of this file at a time */
} Store;

Store *store_new(Arena *arena);

#define NULL_VALUE ((Value){.kind = VALUE_NULL, .integer = 0})

static inline Value value_bool(bool truth)
{
    return (Value){.kind = VALUE_BOOL, .integer = truth};
}

static inline Value value_integer(int64_t integer)
{
    return (Value){.kind = VALUE_INTEGER, .integer = integer};
}

static inline Value value_real(double real)
{
    return (Value){.kind = VALUE_REAL, .real = real};
}

static inline Value value_object(Index slot)
{
    return (Value){.kind = VALUE_OBJECT, .integer = slot};
}

static inline Value value_stale(Index class)
{
    return (Value){.kind = VALUE_STALE, .integer = class};
}

Value value_symbol(Store *store, const char *text);
Value value_sequence(Store *store, const Value *items, size_t count);

/* These take the items in any order. Of two values for one key, the later counts. */
Value value_set(Store *store, const Value *items, size_t count);
Value value_map(Store *store, const Value *keys, const Value *values, size_t count);

/* For keys that are already ascending and distinct. */
Value value_sorted_map(Store *store, const Value *keys, const Value *values, size_t count);

/* Whether `.sequence` is there: of a sequence, a set, a map or a record. */
static inline bool value_has_items(Value value)
{
    return value.kind >= VALUE_SEQUENCE;
}

/* What a map has under the key, or a record under the name; NULL if it has nothing. */
const Value *value_lookup(Value map, Value key);

/* Whether it is an object, or has one anywhere inside. */
bool value_holds_objects(Value value);

/* The compiled pattern, made once. NULL, with the error filled in, if it is none. */
const Regex *store_pattern(Store *store, const char *pattern, RegexError *error);

/* To and from a sequence of integers. Null gives no indices. */
IndexVec indices_from_value(Arena *arena, Value sequence);
Value indices_to_value(Arena *scratch, Store *store, const IndexVec *indices);

static inline bool value_equal(Value a, Value b)
{
    return a.kind == b.kind && a.integer == b.integer;
}

static inline bool value_is_true(Value value)
{
    return value.kind == VALUE_BOOL && value.integer != 0;
}

/* A value as plain numbers, without padding or addresses: for hash tables. */
typedef struct {
    int64_t kind, number;
} ValueKey;

ValueKey value_key(Value value);

/* A total order that is the same on every run. */
int value_compare(Value a, Value b);

/* Python's order, which goes by content alone: text by code points, sequences item by item. Null
 * comes first, and objects go by slot. */
int value_order(Value a, Value b);

/* Where `wanted` first stands, or NO_INDEX. */
Index value_find(const Value *items, size_t count, Value wanted);

/* As it is written in an expression: 3, true, A, 'a b', list(1, 2), map(a, 1). An object is
 * #slot. */
void value_print(Text *out, Value value);
const char *value_string(Arena *arena, Value value);

/* In quotes, with the escapes that an expression reads. */
void text_print_quoted(Text *out, const char *text);

/* Whether the text can stand in an expression as it is, without quotes or backticks. */
bool is_plain_name(const char *text);

/* A declared name as it is written in an expression: in backticks unless it is plain. */
const char *name_in_expression(Arena *arena, const char *name);

#endif
