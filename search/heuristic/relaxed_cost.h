/* Costs as heuristics count them: in 32 bits, and capped so that two can be added. Where all costs
 * are large they are counted in grains, rounded down. Both only make estimates lower. */
#ifndef SEARCH_HEURISTIC_RELAXED_COST_H
#define SEARCH_HEURISTIC_RELAXED_COST_H

#include "search/heuristic/heuristic.h"

typedef uint32_t RelaxedCost;
#define RELAXED_MOST (UINT32_C(1) << 30)
#define RELAXED_UNREACHED UINT32_MAX

/* The real cost of one grain; 1 in most tasks. */
Cost relaxed_grain(const GroundTask *task, CostModel costs);

/* For each operator, in grains. */
RelaxedCost *relaxed_costs(Arena *arena, const GroundTask *task, CostModel costs);

static inline RelaxedCost relaxed_add(RelaxedCost a, RelaxedCost b)
{
    return a + b < RELAXED_MOST ? a + b : RELAXED_MOST;
}

/* The real cost of so many grains. It is finite if their number is. */
static inline Cost relaxed_to_real(Cost grains, Cost grain)
{
    Cost cost;
    if (grains == COST_INFINITE)
        return COST_INFINITE;
    return __builtin_mul_overflow(grains, grain, &cost) || cost == COST_INFINITE ? COST_INFINITE - 1
                                                                                 : cost;
}

#endif
