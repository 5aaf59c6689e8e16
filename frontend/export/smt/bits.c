/* Sums and products are computed in the width of their result, which is exact because the result is
 * known to fit. */
#include "frontend/export/smt/bits.h"

/* Lowest first, and one more than `width`: the last stands for all that follow. */
typedef struct {
    Term *bits;
    unsigned width;
} Word;

struct Blaster {
    TermWalk walk;
    Arena *arena;
    TermPool *pool;
    VEC(Word) words; /* by term; a truth value has no width */
    Terms variables;
    Terms *ranges;
};

static Term bit_of(Word word, unsigned place)
{
    return word.bits[place < word.width ? place : word.width];
}

static Word word_new(const Blaster *blaster, unsigned width)
{
    return (Word){ARENA_ARRAY(blaster->arena, Term, width + 1), width};
}

static Word constant(const Blaster *blaster, Wide number)
{
    const Word word = word_new(blaster, interval_width(number, number));
    for (unsigned i = 0; i <= word.width; i++)
        word.bits[i] = (number >> i) & 1 ? TERM_TRUE : TERM_FALSE;
    return word;
}

static Term differ(TermPool *pool, Term a, Term b)
{
    return smt_not(pool, smt_equal(pool, a, b));
}

/* a + b, or a - b, of which the lowest `width` + 1 bits are right. */
static Word sum(const Blaster *blaster, Word a, Word b, bool subtracts, unsigned width)
{
    TermPool *pool = blaster->pool;
    const Word total = word_new(blaster, width);
    Term carry = subtracts ? TERM_TRUE : TERM_FALSE;
    for (unsigned i = 0; i <= width; i++) {
        const Term x = bit_of(a, i), y = subtracts ? smt_not(pool, bit_of(b, i)) : bit_of(b, i);
        const Term is_odd = differ(pool, x, y);
        total.bits[i] = differ(pool, is_odd, carry);
        carry = smt_if(pool, is_odd, carry, x);
    }
    return total;
}

static unsigned wider(Word a, Word b)
{
    return MAX(a.width, b.width);
}

static Word either(const Blaster *blaster, Term condition, Word then, Word otherwise)
{
    const Word word = word_new(blaster, wider(then, otherwise));
    for (unsigned i = 0; i <= word.width; i++)
        word.bits[i] = smt_if(blaster->pool, condition, bit_of(then, i), bit_of(otherwise, i));
    return word;
}

static Word product(const Blaster *blaster, Word a, Word b, unsigned width)
{
    Word total = constant(blaster, 0);
    const Word row = word_new(blaster, width);
    for (unsigned i = 0; i <= b.width && i <= width; i++) {
        for (unsigned k = 0; k <= width; k++)
            row.bits[k] = k < i ? TERM_FALSE : smt_and(blaster->pool, b.bits[i], bit_of(a, k - i));
        total = sum(blaster, total, row, i == b.width, width);
    }
    return total;
}

/* Long division. Rounding down, a negative number is divided as its complement is. */
static Word division(const Blaster *blaster, Word a, Word positive, bool wants_quotient)
{
    TermPool *pool = blaster->pool;
    const Term is_negative = a.bits[a.width];
    const Word quotient = word_new(blaster, a.width);
    Word rest = word_new(blaster, positive.width);
    for (unsigned i = a.width; i-- > 0;) {
        const Word doubled = word_new(blaster, positive.width + 1);
        doubled.bits[0] = differ(pool, a.bits[i], is_negative);
        for (unsigned k = 0; k < positive.width; k++)
            doubled.bits[k + 1] = rest.bits[k];
        const Word less = sum(blaster, doubled, positive, true, doubled.width);
        const Term goes = smt_not(pool, less.bits[less.width]);
        quotient.bits[i] = differ(pool, goes, is_negative);
        rest = either(blaster, goes, less, doubled);
    }
    quotient.bits[a.width] = is_negative;
    if (wants_quotient)
        return quotient;
    const Word greatest = sum(blaster, positive, constant(blaster, 1), true, positive.width);
    return either(blaster, is_negative, sum(blaster, greatest, rest, true, positive.width), rest);
}

static Word by_power_of_two(const Blaster *blaster, Word a, unsigned places, bool wants_quotient)
{
    const Word word = word_new(blaster, wants_quotient ? a.width : places);
    for (unsigned i = 0; i < word.width + wants_quotient; i++)
        word.bits[i] = bit_of(a, wants_quotient ? i + places : i);
    return word;
}

static Word bitwise(const Blaster *blaster, TermKind kind, Word a, Word b)
{
    const Word word = word_new(blaster, wider(a, b));
    for (unsigned i = 0; i <= word.width; i++)
        word.bits[i] =
            (kind == SMT_BIT_AND ? smt_and : differ)(blaster->pool, bit_of(a, i), bit_of(b, i));
    return word;
}

static Term compare(const Blaster *blaster, TermKind kind, Word a, Word b)
{
    TermPool *pool = blaster->pool;
    Term holds = TERM_TRUE;
    for (unsigned i = 0, sign = wider(a, b); i <= sign; i++) {
        const Term x = bit_of(a, i), y = bit_of(b, i);
        const Term if_different = kind == SMT_EQUAL ? TERM_FALSE : i == sign ? x : y;
        holds = smt_if(pool, smt_equal(pool, x, y), holds, if_different);
    }
    return holds;
}

static unsigned width_of(const TermNode *node)
{
    return interval_width(node->lo, node->hi) - (node->lo < 0);
}

static Word variable(Blaster *blaster, Term term, const TermNode *node)
{
    const Word word = word_new(blaster, width_of(node));
    for (unsigned i = 0; i < word.width + (node->lo < 0); i++)
        word.bits[i] = smt_new_truth(blaster->pool);
    VEC_PUSH(blaster->arena, &blaster->variables, term);
    VEC_PUSH(blaster->arena, blaster->ranges,
             compare(blaster, SMT_AT_MOST, constant(blaster, node->lo), word));
    VEC_PUSH(blaster->arena, blaster->ranges,
             compare(blaster, SMT_AT_MOST, word, constant(blaster, node->hi)));
    return word;
}

static Word number_of(Blaster *blaster, Term term, const TermNode *node)
{
    const Word *words = blaster->words.items;
    const Word a = words[node->operands[0]], b = words[node->operands[1]];
    const TermNode right = term_node(blaster->pool, node->operands[1]);
    const bool is_constant = right.kind == SMT_CONSTANT;
    switch (node->kind) {
    case SMT_CONSTANT: return constant(blaster, node->lo);
    case SMT_VARIABLE: return variable(blaster, term, node);
    case SMT_IF: return either(blaster, a.bits[0], b, words[node->operands[2]]);
    case SMT_ADD:
    case SMT_SUBTRACT: return sum(blaster, a, b, node->kind == SMT_SUBTRACT, width_of(node));
    case SMT_MULTIPLY:
        return product(blaster, is_constant ? a : b, is_constant ? b : a, width_of(node));
    case SMT_DIVIDE:
    case SMT_MODULO:
        return is_constant && (right.lo & (right.lo - 1)) == 0
                   ? by_power_of_two(blaster, a, width_of(&right) - 1, node->kind == SMT_DIVIDE)
                   : division(blaster, a, b, node->kind == SMT_DIVIDE);
    case SMT_NARROW: return a;
    default: return bitwise(blaster, node->kind, a, b);
    }
}

static Term truth_of(const Blaster *blaster, Term term, const TermNode *node)
{
    const Word *words = blaster->words.items;
    const Word a = words[node->operands[0]], b = words[node->operands[1]];
    if (!node->has_numbers)
        return term;
    switch (node->kind) {
    case SMT_NOT: return smt_not(blaster->pool, a.bits[0]);
    case SMT_AND: return smt_and(blaster->pool, a.bits[0], b.bits[0]);
    case SMT_IF:
        return smt_if(blaster->pool, a.bits[0], b.bits[0], words[node->operands[2]].bits[0]);
    default: return compare(blaster, node->kind, a, b);
    }
}

static bool is_blasted(const TermWalk *walk, Term term)
{
    return ((const Blaster *)walk)->words.items[term].bits != NULL;
}

static void blast(TermWalk *walk, Term term)
{
    Blaster *blaster = (Blaster *)walk;
    const TermNode node = term_node(blaster->pool, term);
    const Word word = word_new(blaster, node.is_truth ? 0 : width_of(&node));
    if (node.is_truth) {
        word.bits[0] = truth_of(blaster, term, &node);
    } else if (budget_check(blaster->pool->budget)) {
        const Word whole = number_of(blaster, term, &node);
        for (unsigned i = 0; i < word.width + (node.lo < 0); i++)
            word.bits[i] = bit_of(whole, i);
    }
    blaster->words.items[term] = word;
}

Blaster *blaster_new(Arena *arena, TermPool *pool)
{
    const Blaster blaster = {{is_blasted, blast}, arena, pool};
    return ARENA_COPY(arena, Blaster, &blaster, 1);
}

Term blaster_truth(Blaster *blaster, Term truth, Terms *ranges)
{
    if (!term_node(blaster->pool, truth).has_numbers)
        return truth;
    while (blaster->words.count <= truth)
        VEC_PUSH(blaster->arena, &blaster->words, (Word){0});
    blaster->ranges = ranges;
    term_walk(blaster->pool, &blaster->walk, truth);
    return blaster->words.items[truth].bits[0];
}

void blaster_read_numbers(const Blaster *blaster, Valuation *valuation)
{
    for (size_t i = 0; i < blaster->variables.count; i++) {
        const Word word = blaster->words.items[blaster->variables.items[i]];
        Wide value = -valuation_of(valuation, word.bits[word.width]);
        for (unsigned k = word.width; k-- > 0;)
            value = 2 * value + valuation_of(valuation, word.bits[k]);
        valuation_set(valuation, blaster->variables.items[i], value);
    }
}
