/* A value of the model that depends on terms. It is one of some constants, or a wide number, or a
 * collection of further such values; conditions that exclude each other say which. Names, objects
 * and small numbers thus stay plain logic, and what is known is simply computed.
 *
 * A value matters only where its expression has one. Elsewhere, and in the slot of no object, it
 * may be anything, or nothing at all. Values are never changed once made. */
#ifndef FRONTEND_EXPORT_SMT_SYMBOLIC_H
#define FRONTEND_EXPORT_SMT_SYMBOLIC_H

#include "frontend/export/smt/term.h"
#include "frontend/model/value.h"

typedef struct Symbolic Symbolic;

typedef struct {
    Term when;
    Value value;
} Alternative;

typedef VEC(Alternative) Alternatives;

typedef struct {
    Term when, value;
} Number;

typedef struct {
    Term present;
    const Symbolic *item;
    const Symbolic *mapped; /* in a map, what the item is the key of; else NULL */
} Entry;

/* The entries that are present, in order. Gaps make filtering and joining free, and give each
 * possible member of a set a place of its own. */
typedef struct {
    Term when;
    ValueKind kind; /* a sequence or a set, a map or a record; or text, of code points */
    VEC(Entry) entries;
    size_t gapless; /* among the first so many, one is present only if those before it are */
} Collection;

struct Symbolic {
    Alternatives alternatives; /* in the order of value_compare() */
    Number number;
    Collection collection;
};

/* With more integers than these to choose from, a number is a term. */
enum { MOST_NUMBER_ALTERNATIVES = 16 };

extern const Symbolic symbolic_nothing;

const Symbolic *symbolic_constant(TermPool *pool, Value value);
const Symbolic *symbolic_truth(TermPool *pool, Term truth);
const Symbolic *symbolic_number(TermPool *pool, Term number);
const Symbolic *symbolic_collection(TermPool *pool, const Collection *collection);

/* They may come in any order, and a value may come twice. */
const Symbolic *symbolic_one_of(TermPool *pool, const Alternatives *alternatives);

typedef struct {
    Term when;
    const Symbolic *value;
} Branch;

typedef VEC(Branch) Branches;

/* The value of the branch whose condition holds; at most one may. */
const Symbolic *symbolic_merge(TermPool *pool, const Branches *branches);
const Symbolic *symbolic_if(TermPool *pool, Term condition, const Symbolic *then,
                            const Symbolic *otherwise);

static inline bool symbolic_is_finite(const Symbolic *value)
{
    return value->number.when == TERM_FALSE && value->collection.when == TERM_FALSE;
}

static inline bool symbolic_is_constant(const Symbolic *value)
{
    return symbolic_is_finite(value) && value->alternatives.count == 1;
}

/* The condition of that alternative. */
Term symbolic_is(const Symbolic *value, Value alternative);
Term symbolic_is_true(const Symbolic *value);
Term symbolic_is_of_kind(TermPool *pool, const Symbolic *value, ValueKind kind);

/* With the constants that fit taken in. Truth values count as 0 and 1. */
Number symbolic_as_number(TermPool *pool, const Symbolic *value);
Collection symbolic_as_collection(TermPool *pool, const Symbolic *value, ValueKind kind);

/* As whichever kind of collection it can be. */
Collection symbolic_entries(TermPool *pool, const Symbolic *value);

Term symbolic_equal(TermPool *pool, const Symbolic *a, const Symbolic *b);

/* All the constants that it can be; false if they are more than `most`. */
bool symbolic_enumerate(TermPool *pool, Store *store, const Symbolic *value, size_t most,
                        Alternatives *alternatives);

Value symbolic_value_in(TermPool *pool, Store *store, const Symbolic *value, Valuation *valuation);

#endif
