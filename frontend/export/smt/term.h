/* Terms over truth values and integers: what a solver is asked about. Equal terms are shared,
 * constants are folded, and each integer term knows an interval that its value lies in, which
 * decides most tests of bounds and overflow before any solver sees them.
 *
 * Arithmetic is exact. Its operands must fit into 64 bits, so that every result fits into a Wide.
 */
#ifndef FRONTEND_EXPORT_SMT_TERM_H
#define FRONTEND_EXPORT_SMT_TERM_H

#include "base/budget.h"
#include "base/intern.h"

__extension__ typedef __int128 Wide __attribute__((aligned(8))); /* as arenas align */

/* A term's operands have lower numbers than itself. */
typedef Index Term;
typedef VEC(Term) Terms;

enum { TERM_FALSE, TERM_TRUE };

typedef enum {
    SMT_CONSTANT,
    SMT_VARIABLE, /* any value of its interval */
    SMT_NOT,
    SMT_AND,
    SMT_IF,
    SMT_EQUAL,
    SMT_AT_MOST,
    SMT_ADD,
    SMT_SUBTRACT,
    SMT_MULTIPLY,
    SMT_DIVIDE, /* by a positive number, rounding down */
    SMT_MODULO,
    SMT_BIT_AND,
    SMT_BIT_XOR,
    SMT_NARROW,
} TermKind;

typedef struct {
    Wide lo, hi; /* within 0..1 for a truth value */
    TermKind kind;
    bool is_truth;
    bool needs_bits; /* it or a part of it is beyond linear arithmetic */
    bool has_numbers;
    uint8_t arity;
    Term operands[3];
} TermNode;

typedef struct {
    Arena *arena;
    Budget *budget; /* pays for each term that is asked for */
    VEC(TermNode) nodes;
    Interner keys;
} TermPool;

TermPool *term_pool_new(Arena *arena, Budget *budget);

static inline TermNode term_node(const TermPool *pool, Term term)
{
    return pool->nodes.items[term];
}

static inline bool term_is_constant(const TermPool *pool, Term term)
{
    return pool->nodes.items[term].kind == SMT_CONSTANT;
}

Term smt_new_truth(TermPool *pool);
Term smt_new_number(TermPool *pool, int64_t lo, int64_t hi);
Term smt_number(TermPool *pool, Wide number);

Term smt_not(TermPool *pool, Term a);
Term smt_and(TermPool *pool, Term a, Term b);
Term smt_and_not(TermPool *pool, Term a, Term b);
Term smt_or(TermPool *pool, Term a, Term b);
Term smt_implies(TermPool *pool, Term a, Term b);

/* These two take truth values or numbers. */
Term smt_if(TermPool *pool, Term condition, Term then, Term otherwise);
Term smt_equal(TermPool *pool, Term a, Term b);

Term smt_at_most(TermPool *pool, Term a, Term b);
Term smt_less(TermPool *pool, Term a, Term b);
Term smt_within(TermPool *pool, Term a, Wide lo, Wide hi);

Term smt_add(TermPool *pool, Term a, Term b);
Term smt_subtract(TermPool *pool, Term a, Term b);
Term smt_negate(TermPool *pool, Term a);
Term smt_multiply(TermPool *pool, Term a, Term b);
Term smt_bit_and(TermPool *pool, Term a, Term b);
Term smt_bit_xor(TermPool *pool, Term a, Term b);

/* As in Python. Where `b` is 0 the value is arbitrary. */
Term smt_divide(TermPool *pool, Term a, Term b);
Term smt_modulo(TermPool *pool, Term a, Term b);

/* The same number with a tighter interval, for use only where it is known to lie there. Elsewhere
 * its value is arbitrary. */
Term smt_narrow(TermPool *pool, Term a, Wide lo, Wide hi);

/* Goes through the parts of a term that are not done yet, operands first, without recursion. */
typedef struct TermWalk {
    bool (*is_done)(const struct TermWalk *self, Term term);
    void (*visit)(struct TermWalk *self, Term term);
    Terms stack;
} TermWalk;

void term_walk(const TermPool *pool, TermWalk *walk, Term root);

/* Values for the variables, and so for all terms. One that is not set is as near to 0 as it can be.
 */
typedef struct Valuation Valuation;

Valuation *valuation_new(Arena *arena, const TermPool *pool);
void valuation_clear(Valuation *valuation);
void valuation_set(Valuation *valuation, Term variable, Wide value);
Wide valuation_of(Valuation *valuation, Term term);

static inline Wide wide_min(Wide a, Wide b)
{
    return MIN(a, b);
}

static inline Wide wide_max(Wide a, Wide b)
{
    return MAX(a, b);
}

static inline Wide wide_clamp(Wide value, Wide lo, Wide hi)
{
    return wide_max(lo, wide_min(value, hi));
}

/* How many bits the interval needs; with a sign bit only if it has negative numbers. */
unsigned interval_width(Wide lo, Wide hi);

#endif
