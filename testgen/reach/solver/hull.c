#include "testgen/reach/solver/hull.h"

#include "base/sort.h"

/* Features past these are looked at only one by one. */
enum { MOST_RELATED_TRUTHS = 160, MOST_RELATED_NUMBERS = 16, MOST_COMPARED_NUMBERS = 8 };
enum { GREATEST_COEFFICIENT = 1 << 20 };

/* After so many moves from threshold to threshold, an end of an interval is given up. */
enum { MOVES_OF_A_NUMBER = 12, MOVES_OF_A_RELATION = 2 };

typedef struct {
    Wide lo, hi;          /* empty while lo > hi */
    uint8_t falls, rises; /* how often each end was widened */
} Interval;

/* What was seen while a literal held. Literal 2i says that truth value i is false, 2i + 1 that it
 * is true. */
typedef struct {
    bool was_seen;
    bool *seen_with;     /* by literal */
    Interval *intervals; /* by number */
} Context;

/* The sum of coefficient times number, over the related numbers, is the same as at the first point.
 */
typedef struct {
    Wide coefficients[MOST_RELATED_NUMBERS];
} Equation;

struct Hull {
    Arena *arena;
    TermPool *pool;
    IndexVec truths, numbers; /* places among the features */
    size_t related_truths, related_numbers, compared_numbers;
    VEC(int64_t) thresholds;
    bool widens;

    Wide *first; /* the numbers of the first point; NULL before it */
    Context *contexts;
    Interval *intervals, *differences;
    Wide *strides; /* each number differs from its first by a multiple of this */
    VEC(Equation) equations;
};

static size_t at_most(size_t count, size_t limit)
{
    return MIN(count, limit);
}

static Interval *empty_intervals(Arena *arena, size_t count)
{
    Interval *intervals = ARENA_ARRAY(arena, Interval, count);
    for (size_t i = 0; i < count; i++)
        intervals[i] = (Interval){1, 0};
    return intervals;
}

static void add_threshold(Hull *hull, Wide value)
{
    if (value >= INT64_MIN && value <= INT64_MAX)
        VEC_PUSH(hull->arena, &hull->thresholds, (int64_t)value);
}

/* The values on both sides of each comparison with a constant, and small ones. */
static void gather_thresholds(Hull *hull)
{
    const TermNode *nodes = hull->pool->nodes.items;
    for (Wide small = -1; small <= 1; small++)
        add_threshold(hull, small);
    for (size_t i = 0; i < hull->pool->nodes.count; i++) {
        const bool compares = nodes[i].kind == SMT_AT_MOST || nodes[i].kind == SMT_EQUAL;
        for (size_t side = 0; compares && side < 2; side++) {
            const TermNode *operand = &nodes[nodes[i].operands[side]];
            if (operand->kind != SMT_CONSTANT)
                continue;
            add_threshold(hull, operand->lo);
            if (side == 0 || nodes[i].kind == SMT_EQUAL)
                add_threshold(hull, operand->lo - 1);
            if (side == 1 || nodes[i].kind == SMT_EQUAL)
                add_threshold(hull, operand->lo + 1);
        }
    }
    VEC_SORT(hull->arena, &hull->thresholds, sort_compare_int64, NULL);
}

Hull *hull_new(Arena *arena, TermPool *pool, const Terms *features)
{
    Hull hull = {arena, pool};
    for (Index i = 0; i < features->count; i++)
        VEC_PUSH(arena, term_node(pool, features->items[i]).is_truth ? &hull.truths : &hull.numbers,
                 i);
    hull.related_truths = at_most(hull.truths.count, MOST_RELATED_TRUTHS);
    hull.related_numbers = at_most(hull.numbers.count, MOST_RELATED_NUMBERS);
    hull.compared_numbers = at_most(hull.numbers.count, MOST_COMPARED_NUMBERS);
    hull.contexts = ARENA_ARRAY(arena, Context, 2 * hull.truths.count);
    for (size_t i = 0; i < 2 * hull.related_truths; i++)
        hull.contexts[i] = (Context){false, ARENA_ARRAY(arena, bool, i),
                                     empty_intervals(arena, hull.related_numbers)};
    hull.intervals = empty_intervals(arena, hull.numbers.count);
    hull.differences = empty_intervals(arena, hull.compared_numbers * hull.compared_numbers);
    hull.strides = ARENA_ARRAY(arena, Wide, hull.numbers.count);
    for (size_t i = 0; i < hull.related_numbers; i++) {
        VEC_PUSH(arena, &hull.equations, (Equation){0});
        hull.equations.items[i].coefficients[i] = 1;
    }
    gather_thresholds(&hull);
    return ARENA_COPY(arena, Hull, &hull, 1);
}

void hull_start_widening(Hull *hull)
{
    hull->widens = true;
}

#define UNBOUNDED ((Wide)1 << 65)

static Interval thresholds_around(const Hull *hull, Wide value)
{
    Interval around = {-UNBOUNDED, UNBOUNDED};
    for (size_t i = 0; i < hull->thresholds.count && around.hi == UNBOUNDED; i++) {
        const int64_t threshold = hull->thresholds.items[i];
        around.lo = threshold <= value ? threshold : around.lo;
        around.hi = threshold >= value ? threshold : around.hi;
    }
    return around;
}

static void widen(const Hull *hull, Interval *interval, Wide value, unsigned most_moves)
{
    if (interval->lo > interval->hi)
        *interval = (Interval){value, value};
    else if (!hull->widens)
        *interval = (Interval){wide_min(interval->lo, value), wide_max(interval->hi, value)};
    else if (value < interval->lo)
        interval->lo =
            interval->falls++ < most_moves ? thresholds_around(hull, value).lo : -UNBOUNDED;
    else if (value > interval->hi)
        interval->hi =
            interval->rises++ < most_moves ? thresholds_around(hull, value).hi : UNBOUNDED;
}

static Wide common_divisor(Wide a, Wide b)
{
    return b == 0 ? wide_max(a, -a) : common_divisor(b, a % b);
}

static Wide miss_of(const Hull *hull, const Equation *equation, const Wide *numbers)
{
    Wide miss = 0;
    for (size_t i = 0; i < hull->related_numbers; i++)
        miss += equation->coefficients[i] * (numbers[i] - hull->first[i]);
    return miss;
}

/* The combination of two equations that the point meets; false if its numbers are too large. */
static bool combine(Equation *equation, Wide miss, const Equation *pivot, Wide pivot_miss)
{
    const Wide shared = common_divisor(miss, pivot_miss);
    Wide divisor = 0;
    for (size_t i = 0; i < MOST_RELATED_NUMBERS; i++) {
        equation->coefficients[i] = equation->coefficients[i] * (pivot_miss / shared) -
                                    pivot->coefficients[i] * (miss / shared);
        divisor = common_divisor(divisor, equation->coefficients[i]);
    }
    bool is_small = divisor != 0;
    for (size_t i = 0; is_small && i < MOST_RELATED_NUMBERS; i++) {
        equation->coefficients[i] /= divisor;
        is_small = common_divisor(equation->coefficients[i], 0) <= GREATEST_COEFFICIENT;
    }
    return is_small;
}

/* Karr's method: the first equation that the point misses is used up to mend the others. */
static void relax_equations(Hull *hull, const Wide *numbers)
{
    Equation pivot = {0};
    Wide pivot_miss = 0;
    size_t kept = 0;
    for (size_t i = 0; i < hull->equations.count; i++) {
        Equation equation = hull->equations.items[i];
        const Wide miss = miss_of(hull, &equation, numbers);
        if (miss != 0 && pivot_miss == 0) {
            pivot = equation;
            pivot_miss = miss;
        } else if (miss == 0 || combine(&equation, miss, &pivot, pivot_miss)) {
            hull->equations.items[kept++] = equation;
        }
    }
    hull->equations.count = kept;
}

static void add_numbers(Hull *hull, const Wide *numbers)
{
    if (!hull->first)
        hull->first = ARENA_COPY(hull->arena, Wide, numbers, hull->numbers.count + 1);
    for (size_t i = 0; i < hull->numbers.count; i++) {
        widen(hull, &hull->intervals[i], numbers[i], MOVES_OF_A_NUMBER);
        hull->strides[i] = common_divisor(hull->strides[i], numbers[i] - hull->first[i]);
        for (size_t k = 0; k < i && i < hull->compared_numbers; k++)
            widen(hull, &hull->differences[i * hull->compared_numbers + k], numbers[i] - numbers[k],
                  MOVES_OF_A_RELATION);
    }
    relax_equations(hull, numbers);
}

void hull_add(Hull *hull, const Terms *features, Valuation *valuation)
{
    Arena *scratch = arena_new(hull->arena);
    Wide *numbers = ARENA_ARRAY(scratch, Wide, hull->numbers.count + 1);
    size_t *literals = ARENA_ARRAY(scratch, size_t, hull->truths.count);
    for (size_t i = 0; i < hull->numbers.count; i++)
        numbers[i] = valuation_of(valuation, features->items[hull->numbers.items[i]]);
    add_numbers(hull, numbers);
    for (size_t i = 0; i < hull->truths.count; i++) {
        literals[i] =
            2 * i + (valuation_of(valuation, features->items[hull->truths.items[i]]) != 0);
        Context *context = &hull->contexts[literals[i]];
        context->was_seen = true;
        for (size_t k = 0; i < hull->related_truths && k < i; k++)
            context->seen_with[literals[k]] = true;
        for (size_t k = 0; i < hull->related_truths && k < hull->related_numbers; k++)
            widen(hull, &context->intervals[k], numbers[k], MOVES_OF_A_RELATION);
    }
    budget_spend(hull->pool->budget, hull->related_truths * hull->related_truths + features->count);
    arena_destroy(scratch);
}

/* A hull put into terms for one state. Each part has a conjunction of its own, which stays the same
 * term for as long as that part does not change. */
typedef struct {
    const Hull *hull;
    TermPool *pool;
    const Terms *features;
} Spelling;

static Term number_term(const Spelling *spelling, size_t number)
{
    return spelling->features->items[spelling->hull->numbers.items[number]];
}

static Term literal_term(const Spelling *spelling, size_t literal)
{
    const Term truth = spelling->features->items[spelling->hull->truths.items[literal / 2]];
    return literal % 2 ? truth : smt_not(spelling->pool, truth);
}

static Term lies_in(const Spelling *spelling, Term number, Interval interval)
{
    return smt_within(spelling->pool, number, interval.lo, interval.hi);
}

static Term context_holds(const Spelling *spelling, size_t literal)
{
    const Hull *hull = spelling->hull;
    TermPool *pool = spelling->pool;
    const Context *context = &hull->contexts[literal];
    Term holds = context->was_seen ? TERM_TRUE : TERM_FALSE;
    const bool tells_more =
        context->was_seen && context->seen_with && hull->contexts[literal ^ 1].was_seen;
    for (size_t other = 0; tells_more && other < literal / 2 * 2; other++)
        if (!context->seen_with[other] && hull->contexts[other].was_seen)
            holds = smt_and_not(pool, holds, literal_term(spelling, other));
    for (size_t i = 0; tells_more && i < hull->related_numbers; i++) {
        const Interval own = context->intervals[i], always = hull->intervals[i];
        if (own.lo > always.lo || own.hi < always.hi)
            holds = smt_and(pool, holds, lies_in(spelling, number_term(spelling, i), own));
    }
    return smt_implies(pool, literal_term(spelling, literal), holds);
}

static Term number_holds(const Spelling *spelling, size_t i)
{
    const Hull *hull = spelling->hull;
    TermPool *pool = spelling->pool;
    const Term number = number_term(spelling, i);
    Term holds = lies_in(spelling, number, hull->intervals[i]);
    const Wide stride = hull->strides[i];
    if (stride > 1 && stride <= INT32_MAX) {
        const Term modulus = smt_number(pool, stride);
        const Term rest = smt_modulo(pool, smt_number(pool, hull->first[i]), modulus);
        holds = smt_and(pool, holds, smt_equal(pool, smt_modulo(pool, number, modulus), rest));
    }
    for (size_t k = 0; k < i && i < hull->compared_numbers; k++)
        holds = smt_and(pool, holds,
                        lies_in(spelling, smt_subtract(pool, number, number_term(spelling, k)),
                                hull->differences[i * hull->compared_numbers + k]));
    return holds;
}

static Term equation_holds(const Spelling *spelling, const Equation *equation)
{
    TermPool *pool = spelling->pool;
    Term sum = smt_number(pool, 0);
    Wide constant = 0;
    for (size_t i = 0; i < spelling->hull->related_numbers; i++) {
        const Term coefficient = smt_number(pool, equation->coefficients[i]);
        sum = smt_add(pool, sum, smt_multiply(pool, coefficient, number_term(spelling, i)));
        constant += equation->coefficients[i] * spelling->hull->first[i];
    }
    return smt_equal(pool, sum, smt_number(pool, constant));
}

Term hull_holds(const Hull *hull, const Terms *features)
{
    const Spelling spelling = {hull, hull->pool, features};
    Term holds = TERM_TRUE;
    for (size_t i = 0; i < 2 * hull->truths.count; i++)
        holds = smt_and(hull->pool, holds, context_holds(&spelling, i));
    for (size_t i = 0; i < hull->numbers.count; i++)
        holds = smt_and(hull->pool, holds, number_holds(&spelling, i));
    for (size_t i = 0; i < hull->equations.count; i++)
        holds = smt_and(hull->pool, holds, equation_holds(&spelling, &hull->equations.items[i]));
    return holds;
}
