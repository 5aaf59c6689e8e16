/* The values of the model language. Symbols and sequences are interned in a Store, so a Value is
 * small, is copied freely, and equals another exactly when their kinds and bits do. */
#ifndef FRONTEND_MODEL_VALUE_H
#define FRONTEND_MODEL_VALUE_H

#include "base/intern.h"
#include "base/text.h"

typedef enum {
    VALUE_NULL,
    VALUE_BOOL,
    VALUE_INTEGER,
    VALUE_REAL,
    VALUE_SYMBOL,
    VALUE_OBJECT,   /* by its slot */
    VALUE_STALE,    /* the name of the object of a class that was deleted last; by that class */
    VALUE_SEQUENCE, /* also a set of objects, which is in ascending order of slots */
} ValueKind;

typedef struct {
    Index id; /* its place in the store */
    const char *text;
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
    const Value *items;
    size_t count;
};

typedef VEC(Value) Values;

/* The part of a model that keeps growing after it is read, which confines a model to one thread. */
typedef struct {
    Arena *arena;
    Interner symbol_keys, sequence_keys;
    VEC(const Symbol *) symbols;
    VEC(const Sequence *) sequences;
    Index local_count;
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

/* Where `wanted` first stands, or NO_INDEX. */
Index value_find(const Value *items, size_t count, Value wanted);

/* As it is written in an expression: 3, true, A, 'a b', list(1, 2). An object is #slot. */
void value_print(Text *out, Value value);
const char *value_string(Arena *arena, Value value);

/* Whether the text can stand in an expression as it is, without quotes or backticks. */
bool is_plain_name(const char *text);

/* A declared name as it is written in an expression: in backticks unless it is plain. */
const char *name_in_expression(Arena *arena, const char *name);

#endif
