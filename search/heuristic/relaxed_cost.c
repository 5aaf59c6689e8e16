#include "search/heuristic/relaxed_cost.h"

enum {
    LARGEST_EXACT_COST = 1 << 20, /* a thousand such steps still fit */
    FEWEST_GRAINS = 1000, /* in a cost that is rounded, which so loses a thousandth at most */
};

static Cost common_divisor(Cost a, Cost b)
{
    while (b > 0) {
        const Cost rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

Cost relaxed_grain(const GroundTask *task, CostModel costs)
{
    Cost cheapest = COST_INFINITE, dearest = 0, divisor = 0;
    for (size_t o = 0; o < task->operator_count; o++) {
        const Cost cost = operator_cost(&task->operators[o], costs);
        cheapest = cost > 0 && cost < cheapest ? cost : cheapest;
        dearest = MAX(cost, dearest);
        divisor = divisor == 1 ? 1 : common_divisor(divisor, cost);
    }
    if (dearest <= LARGEST_EXACT_COST)
        return 1;
    return divisor > cheapest / FEWEST_GRAINS ? divisor : cheapest / FEWEST_GRAINS;
}

RelaxedCost *relaxed_costs(Arena *arena, const GroundTask *task, CostModel costs)
{
    const Cost grain = relaxed_grain(task, costs);
    RelaxedCost *capped = ARENA_ARRAY(arena, RelaxedCost, task->operator_count);
    for (size_t o = 0; o < task->operator_count; o++) {
        const Cost grains = operator_cost(&task->operators[o], costs) / grain;
        capped[o] = grains < RELAXED_MOST ? (RelaxedCost)grains : RELAXED_MOST;
    }
    return capped;
}
