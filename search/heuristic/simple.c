/* The two heuristics that need no preparation. */
#include "search/heuristic/heuristic.h"

Cost cheapest_operator_cost(const GroundTask *task, CostModel costs)
{
    Cost cheapest = task->operator_count > 0 ? COST_INFINITE : 0;
    for (size_t i = 0; i < task->operator_count; i++)
        if (operator_cost(&task->operators[i], costs) < cheapest)
            cheapest = operator_cost(&task->operators[i], costs);
    return cheapest;
}

typedef struct {
    Heuristic base;
    Cost one_step;
} Blind;

static Cost estimate_blind(Heuristic *self, StateView *state)
{
    return state_is_goal(state, 0) ? 0 : ((Blind *)self)->one_step;
}

Heuristic *heuristic_blind(Arena *arena, const GroundTask *task, CostModel costs, Budget *budget)
{
    budget_spend(budget, task->operator_count);
    Blind *blind = ARENA_NEW(arena, Blind);
    *blind = (Blind){{estimate_blind}, cheapest_operator_cost(task, costs)};
    return &blind->base;
}

static Cost count_open_goals(Heuristic *self, StateView *state)
{
    (void)self;
    const GroundGoal *goal = &state->task->goals[0];
    Cost open = 0;
    for (uint32_t i = 0; i < goal->condition.count; i++)
        open += !state_holds(state, goal->condition.items[i]);
    state->work += 1 + goal->condition.count / 4;
    return goal->is_impossible ? COST_INFINITE : open;
}

Heuristic *heuristic_goal_count(Arena *arena, const GroundTask *task, CostModel costs,
                                Budget *budget)
{
    (void)task, (void)costs, (void)budget;
    Heuristic *heuristic = ARENA_NEW(arena, Heuristic);
    heuristic->estimate = count_open_goals;
    return heuristic;
}
