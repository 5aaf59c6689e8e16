#include "testgen/reach/solver/plain_values.h"

#include "base/tunables.h"

typedef struct {
    Arena *arena;
    Prover *prover;
    TermPool *pool;
    Terms *assumptions;
    uint64_t stop_at; /* work done */
} Simplifying;

static Wide value_now(const Simplifying *simplifying, Term variable)
{
    return valuation_of(prover_valuation(simplifying->prover), variable);
}

static bool is_possible(const Simplifying *simplifying, Term wish)
{
    if (value_now(simplifying, wish))
        return true;
    if (simplifying->pool->budget->work_done > simplifying->stop_at)
        return false;
    VEC_PUSH(simplifying->arena, simplifying->assumptions, wish);
    const ProverAnswer answer =
        prover_check(simplifying->prover, simplifying->assumptions, WORK_PER_PLAIN_VALUE);
    simplifying->assumptions->count--;
    return answer == PROVER_SATISFIED;
}

static Wide distance_now(const Simplifying *simplifying, Term variable, Wide home)
{
    const Wide value = value_now(simplifying, variable);
    return value < home ? home - value : value - home;
}

static bool can_be_within(const Simplifying *simplifying, Term variable, Wide home, Wide distance)
{
    const TermNode node = term_node(simplifying->pool, variable);
    return is_possible(simplifying,
                       smt_within(simplifying->pool, variable, wide_max(node.lo, home - distance),
                                  wide_min(node.hi, home + distance)));
}

/* Of a number that cannot be at home. Most are forced, which one check shows; for the rest the
 * distance grows from small, and is then halved. */
static void bring_near(const Simplifying *simplifying, Term variable)
{
    const TermNode node = term_node(simplifying->pool, variable);
    const Wide home = wide_clamp(0, node.lo, node.hi);
    if (!can_be_within(simplifying, variable, home, distance_now(simplifying, variable, home) - 1))
        return;
    for (Wide too_near = 0, known = distance_now(simplifying, variable, home); too_near + 1 < known;
         known = distance_now(simplifying, variable, home)) {
        const Wide tried = wide_min(16 * too_near + 3, (too_near + known) / 2);
        if (!can_be_within(simplifying, variable, home, tried))
            too_near = tried;
    }
    const Wide value = value_now(simplifying, variable);
    if (value < 0 && -value <= node.hi)
        is_possible(simplifying,
                    smt_equal(simplifying->pool, variable, smt_number(simplifying->pool, -value)));
}

static Term is_at(const Simplifying *simplifying, Term variable, Wide value)
{
    TermPool *pool = simplifying->pool;
    if (term_node(pool, variable).is_truth)
        return value ? variable : smt_not(pool, variable);
    return smt_equal(pool, variable, smt_number(pool, value));
}

/* Most variables do not matter, so they are tried many at a time. */
static void settle(const Simplifying *simplifying, const Term *variables, size_t count)
{
    Term are_home = TERM_TRUE;
    for (size_t i = 0; i < count; i++) {
        const TermNode node = term_node(simplifying->pool, variables[i]);
        are_home = smt_and(simplifying->pool, are_home,
                           is_at(simplifying, variables[i], wide_clamp(0, node.lo, node.hi)));
    }
    if (is_possible(simplifying, are_home)) {
        VEC_PUSH(simplifying->arena, simplifying->assumptions, are_home);
    } else if (count > 1) {
        settle(simplifying, variables, count / 2);
        settle(simplifying, variables + count / 2, count - count / 2);
    } else {
        if (!term_node(simplifying->pool, *variables).is_truth)
            bring_near(simplifying, *variables);
        const Term stays = is_at(simplifying, *variables, value_now(simplifying, *variables));
        VEC_PUSH(simplifying->arena, simplifying->assumptions, stays);
    }
}

void prefer_plain_values(Arena *arena, Prover *prover, TermPool *pool, const Terms *variables,
                         Terms *assumptions)
{
    const Simplifying simplifying = {arena, prover, pool, assumptions,
                                     pool->budget->work_done + WORK_FOR_PLAIN_VALUES};
    settle(&simplifying, variables->items, variables->count);
}
