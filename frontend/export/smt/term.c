#include "frontend/export/smt/term.h"

#include <assert.h>

enum { WORK_PER_TERM = 15, WORK_PER_NEW_TERM = 80 };

/* A linear solver does well with a small modulus, and badly with the wrapping of a machine word. */
enum { LEAST_WORD_MODULUS = 1 << 16 };

static const TermNode *at(const TermPool *pool, Term term)
{
    return &pool->nodes.items[term];
}

static Term add_node(TermPool *pool, const TermNode *node)
{
    const Index serial = node->kind == SMT_VARIABLE ? (Index)pool->nodes.count : 0;
    const struct {
        Wide lo, hi;
        Index kind, is_truth, serial, operands[3], padding[2];
    } key = {node->lo,       node->hi, node->kind,
             node->is_truth, serial,   {node->operands[0], node->operands[1], node->operands[2]}};
    const Interned known = intern_bytes(pool->arena, &pool->keys, &key, sizeof key);
    budget_spend(pool->budget, known.is_new ? WORK_PER_NEW_TERM : WORK_PER_TERM);
    if (known.is_new)
        VEC_PUSH(pool->arena, &pool->nodes, *node);
    return known.index;
}

TermPool *term_pool_new(Arena *arena, Budget *budget)
{
    TermPool *pool = ARENA_NEW(arena, TermPool);
    *pool = (TermPool){arena, budget};
    add_node(pool, &(TermNode){0, 0, SMT_CONSTANT, .is_truth = true});
    add_node(pool, &(TermNode){1, 1, SMT_CONSTANT, .is_truth = true});
    return pool;
}

Term smt_new_truth(TermPool *pool)
{
    return add_node(pool, &(TermNode){0, 1, SMT_VARIABLE, .is_truth = true});
}

Term smt_new_number(TermPool *pool, int64_t lo, int64_t hi)
{
    return lo == hi ? smt_number(pool, lo)
                    : add_node(pool, &(TermNode){lo, hi, SMT_VARIABLE, .has_numbers = true});
}

Term smt_number(TermPool *pool, Wide number)
{
    return add_node(pool, &(TermNode){number, number, SMT_CONSTANT, .has_numbers = true});
}

static Wide floor_quotient(Wide a, Wide positive)
{
    return a / positive - (a % positive < 0);
}

/* What a node that is no constant or variable gives for these values of its operands. */
static Wide term_compute(const TermNode *node, const Wide *operands)
{
    const Wide a = operands[0], b = operands[1];
    switch (node->kind) {
    case SMT_NOT: return !a;
    case SMT_AND: return a && b;
    case SMT_IF: return a ? b : operands[2];
    case SMT_EQUAL: return a == b;
    case SMT_AT_MOST: return a <= b;
    case SMT_ADD: return a + b;
    case SMT_SUBTRACT: return a - b;
    case SMT_MULTIPLY: return a * b;
    case SMT_DIVIDE: return floor_quotient(a, b);
    case SMT_MODULO: return a - b * floor_quotient(a, b);
    case SMT_BIT_AND: return a & b;
    case SMT_BIT_XOR: return a ^ b;
    default: return wide_clamp(a, node->lo, node->hi);
    }
}

static Term compound(TermPool *pool, TermNode node)
{
    Wide values[3] = {0};
    bool is_constant = true;
    for (size_t i = 0; i < node.arity; i++) {
        const TermNode *operand = at(pool, node.operands[i]);
        values[i] = operand->lo;
        is_constant &= operand->kind == SMT_CONSTANT;
        node.needs_bits |= operand->needs_bits;
        node.has_numbers |= operand->has_numbers;
    }
    if (!is_constant && node.lo < node.hi)
        return add_node(pool, &node);
    const Wide value = is_constant ? term_compute(&node, values) : node.lo;
    return node.is_truth ? (Term)value : smt_number(pool, value);
}

static Term predicate(TermPool *pool, TermKind kind, Term a, Term b)
{
    return compound(pool, (TermNode){0, 1, kind, .is_truth = true, .arity = 2, {a, b}});
}

static Term arithmetic(TermPool *pool, TermKind kind, Term a, Term b, Wide lo, Wide hi,
                       bool needs_bits)
{
    return compound(pool, (TermNode){lo, hi, kind, .needs_bits = needs_bits, .arity = 2, {a, b}});
}

static bool is_number(const TermPool *pool, Term term, Wide number)
{
    return at(pool, term)->lo == number && at(pool, term)->hi == number;
}

static bool are_opposite(const TermPool *pool, Term a, Term b)
{
    const TermNode *later = at(pool, MAX(a, b));
    return later->kind == SMT_NOT && later->operands[0] == MIN(a, b);
}

Term smt_not(TermPool *pool, Term a)
{
    if (at(pool, a)->kind == SMT_NOT)
        return at(pool, a)->operands[0];
    return compound(pool, (TermNode){0, 1, SMT_NOT, .is_truth = true, .arity = 1, {a}});
}

Term smt_and(TermPool *pool, Term a, Term b)
{
    if (a > b)
        return smt_and(pool, b, a);
    if (a == TERM_FALSE || are_opposite(pool, a, b))
        return TERM_FALSE;
    if (a == TERM_TRUE || a == b)
        return b;
    for (size_t i = 0; at(pool, b)->kind == SMT_AND && i < 2; i++) {
        if (at(pool, b)->operands[i] == a)
            return b;
        if (are_opposite(pool, at(pool, b)->operands[i], a))
            return TERM_FALSE;
    }
    return predicate(pool, SMT_AND, a, b);
}

Term smt_and_not(TermPool *pool, Term a, Term b)
{
    return a == TERM_FALSE ? a : smt_and(pool, a, smt_not(pool, b));
}

Term smt_or(TermPool *pool, Term a, Term b)
{
    if (a == TERM_FALSE || b == TERM_FALSE)
        return a == TERM_FALSE ? b : a;
    return smt_not(pool, smt_and_not(pool, smt_not(pool, a), b));
}

Term smt_implies(TermPool *pool, Term a, Term b)
{
    return smt_not(pool, smt_and_not(pool, a, b));
}

Term smt_if(TermPool *pool, Term condition, Term then, Term otherwise)
{
    if (condition <= TERM_TRUE || then == otherwise)
        return condition == TERM_FALSE ? otherwise : then;
    if (then == TERM_TRUE || then == condition)
        return smt_or(pool, condition, otherwise);
    if (then == TERM_FALSE)
        return smt_and_not(pool, otherwise, condition);
    if (otherwise == TERM_TRUE)
        return smt_implies(pool, condition, then);
    if (otherwise == TERM_FALSE || otherwise == condition)
        return smt_and(pool, condition, then);
    const TermNode *x = at(pool, then), *y = at(pool, otherwise);
    return compound(pool, (TermNode){wide_min(x->lo, y->lo),
                                     wide_max(x->hi, y->hi),
                                     SMT_IF,
                                     x->is_truth,
                                     .arity = 3,
                                     {condition, then, otherwise}});
}

Term smt_equal(TermPool *pool, Term a, Term b)
{
    if (a >= b)
        return a == b ? TERM_TRUE : smt_equal(pool, b, a);
    const TermNode *x = at(pool, a), *y = at(pool, b);
    if (x->is_truth)
        return smt_if(pool, a, b, smt_not(pool, b));
    return x->hi < y->lo || y->hi < x->lo ? TERM_FALSE : predicate(pool, SMT_EQUAL, a, b);
}

Term smt_at_most(TermPool *pool, Term a, Term b)
{
    if (a == b || at(pool, a)->hi <= at(pool, b)->lo)
        return TERM_TRUE;
    return at(pool, a)->lo > at(pool, b)->hi ? TERM_FALSE : predicate(pool, SMT_AT_MOST, a, b);
}

Term smt_less(TermPool *pool, Term a, Term b)
{
    return smt_not(pool, smt_at_most(pool, b, a));
}

Term smt_within(TermPool *pool, Term a, Wide lo, Wide hi)
{
    const Term is_high_enough = smt_at_most(pool, smt_number(pool, lo), a);
    return smt_and(pool, is_high_enough, smt_at_most(pool, a, smt_number(pool, hi)));
}

Term smt_add(TermPool *pool, Term a, Term b)
{
    if (is_number(pool, a, 0) || is_number(pool, b, 0))
        return is_number(pool, a, 0) ? b : a;
    const TermNode *x = at(pool, a), *y = at(pool, b);
    return arithmetic(pool, SMT_ADD, a, b, x->lo + y->lo, x->hi + y->hi, false);
}

Term smt_subtract(TermPool *pool, Term a, Term b)
{
    if (a == b || is_number(pool, b, 0))
        return a == b ? smt_number(pool, 0) : a;
    const TermNode *x = at(pool, a), *y = at(pool, b);
    return arithmetic(pool, SMT_SUBTRACT, a, b, x->lo - y->hi, x->hi - y->lo, false);
}

Term smt_negate(TermPool *pool, Term a)
{
    return smt_subtract(pool, smt_number(pool, 0), a);
}

/* For a kind that is monotone in each operand, so that its extremes lie at the corners. */
static Term by_corners(TermPool *pool, TermKind kind, Term a, Term b, bool needs_bits)
{
    const TermNode *x = at(pool, a), *y = at(pool, b), shape = {.kind = kind};
    const Wide corners[][3] = {{x->lo, y->lo}, {x->lo, y->hi}, {x->hi, y->lo}, {x->hi, y->hi}};
    Wide lo = term_compute(&shape, corners[0]), hi = lo;
    for (size_t i = 1; i < COUNT_OF(corners); i++) {
        lo = wide_min(lo, term_compute(&shape, corners[i]));
        hi = wide_max(hi, term_compute(&shape, corners[i]));
    }
    return arithmetic(pool, kind, a, b, lo, hi, needs_bits);
}

Term smt_multiply(TermPool *pool, Term a, Term b)
{
    if (is_number(pool, a, 1) || is_number(pool, b, 1))
        return is_number(pool, a, 1) ? b : a;
    return by_corners(pool, SMT_MULTIPLY, a, b,
                      !term_is_constant(pool, a) && !term_is_constant(pool, b));
}

static bool divisor_needs_bits(const TermNode *divisor)
{
    return divisor->kind != SMT_CONSTANT ||
           (divisor->lo >= LEAST_WORD_MODULUS && (divisor->lo & (divisor->lo - 1)) == 0);
}

static Term divide_by_positive(TermPool *pool, TermKind kind, Term a, Term any)
{
    const Term b = smt_narrow(pool, any, 1, wide_max(1, at(pool, any)->hi));
    const TermNode *x = at(pool, a), *y = at(pool, b);
    if (kind == SMT_DIVIDE)
        return is_number(pool, b, 1) ? a : by_corners(pool, kind, a, b, divisor_needs_bits(y));
    if (x->lo >= 0 && x->hi < y->lo)
        return a;
    return arithmetic(pool, kind, a, b, 0, y->hi - 1, divisor_needs_bits(y));
}

static Term divide(TermPool *pool, TermKind kind, Term a, Term b)
{
    if (at(pool, b)->lo >= 0)
        return divide_by_positive(pool, kind, a, b);
    const Term minus_a = smt_negate(pool, a);
    Term mirrored = divide_by_positive(pool, kind, minus_a, smt_negate(pool, b));
    if (kind == SMT_MODULO)
        mirrored = smt_negate(pool, mirrored);
    const Term is_negative = smt_at_most(pool, b, smt_number(pool, 0));
    return smt_if(pool, is_negative, mirrored, divide_by_positive(pool, kind, a, b));
}

Term smt_divide(TermPool *pool, Term a, Term b)
{
    return divide(pool, SMT_DIVIDE, a, b);
}

Term smt_modulo(TermPool *pool, Term a, Term b)
{
    return divide(pool, SMT_MODULO, a, b);
}

unsigned interval_width(Wide lo, Wide hi)
{
    unsigned width = 0;
    for (Wide rest = wide_max(hi, ~lo); rest > 0; rest >>= 1)
        width++;
    return lo < 0 || width == 0 ? width + 1 : width;
}

static Term bitwise(TermPool *pool, TermKind kind, Term a, Term b)
{
    const TermNode *x = at(pool, a), *y = at(pool, b);
    const Wide lo = wide_min(x->lo, y->lo), hi = wide_max(x->hi, y->hi);
    const Wide span = (Wide)1 << (interval_width(lo, hi) - (lo < 0));
    if (kind == SMT_BIT_AND && (x->lo >= 0 || y->lo >= 0))
        return arithmetic(pool, kind, a, b, 0,
                          wide_min(x->lo >= 0 ? x->hi : hi, y->lo >= 0 ? y->hi : hi), true);
    return arithmetic(pool, kind, a, b, lo < 0 ? -span : 0, span - 1, true);
}

Term smt_bit_and(TermPool *pool, Term a, Term b)
{
    return bitwise(pool, SMT_BIT_AND, a, b);
}

Term smt_bit_xor(TermPool *pool, Term a, Term b)
{
    return bitwise(pool, SMT_BIT_XOR, a, b);
}

Term smt_narrow(TermPool *pool, Term a, Wide lo, Wide hi)
{
    assert(lo <= hi);
    const TermNode *x = at(pool, a);
    if (x->lo >= lo && x->hi <= hi)
        return a;
    return compound(
        pool,
        (TermNode){
            wide_clamp(x->lo, lo, hi), wide_clamp(x->hi, lo, hi), SMT_NARROW, .arity = 1, {a}});
}

void term_walk(const TermPool *pool, TermWalk *walk, Term root)
{
    VEC_PUSH(pool->arena, &walk->stack, root);
    while (walk->stack.count > 0) {
        const size_t height = walk->stack.count;
        const Term term = VEC_LAST(&walk->stack);
        const bool is_done = walk->is_done(walk, term);
        for (size_t i = 0; !is_done && i < at(pool, term)->arity; i++)
            if (!walk->is_done(walk, at(pool, term)->operands[i]))
                VEC_PUSH(pool->arena, &walk->stack, at(pool, term)->operands[i]);
        if (walk->stack.count > height)
            continue;
        walk->stack.count--;
        if (!is_done)
            walk->visit(walk, term);
    }
}

/* A value counts only while its stamp is the current one, so clearing costs nothing. */
typedef struct {
    Wide value;
    Index stamp;
} Stamped;

struct Valuation {
    TermWalk walk;
    Arena *arena;
    const TermPool *pool;
    VEC(Stamped) values;
    Index stamp;
};

static bool has_value(const TermWalk *walk, Term term)
{
    const Valuation *valuation = (const Valuation *)walk;
    return term < valuation->values.count &&
           valuation->values.items[term].stamp == valuation->stamp;
}

static void find_value(TermWalk *walk, Term term)
{
    Valuation *valuation = (Valuation *)walk;
    const TermNode *node = at(valuation->pool, term);
    Wide operands[3] = {0};
    for (size_t i = 0; i < node->arity; i++)
        operands[i] = valuation->values.items[node->operands[i]].value;
    valuation->pool->budget->work_done++;
    valuation_set(valuation, term,
                  node->arity > 0 ? term_compute(node, operands)
                                  : wide_clamp(0, node->lo, node->hi));
}

Valuation *valuation_new(Arena *arena, const TermPool *pool)
{
    const Valuation valuation = {{has_value, find_value}, arena, pool, .stamp = 1};
    return ARENA_COPY(arena, Valuation, &valuation, 1);
}

void valuation_clear(Valuation *valuation)
{
    valuation->stamp++;
}

void valuation_set(Valuation *valuation, Term variable, Wide value)
{
    while (valuation->values.count <= variable)
        VEC_PUSH(valuation->arena, &valuation->values, (Stamped){0});
    valuation->values.items[variable] = (Stamped){value, valuation->stamp};
}

Wide valuation_of(Valuation *valuation, Term term)
{
    term_walk(valuation->pool, &valuation->walk, term);
    return valuation->values.items[term].value;
}
