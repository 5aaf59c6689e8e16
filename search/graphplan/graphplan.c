/* Grow the graph by a level, search it, and so on.
 *
 * There is no plan if, at or after the level where the graph levels off, every nogood of some level
 * has also been proved for the next. The states that avoid those nogoods and the mutexes then
 * include the initial state, are closed under the operators, and exclude the goal. */
#include "search/graphplan/graphplan.h"

static bool proves_no_plan(const PlanningGraph *graph, Nogoods *nogoods, Index searched)
{
    if (!graph->has_levelled_off)
        return false;
    for (Index level = (Index)graph->levels.count - 2; level < searched; level++)
        if (nogoods_all_carry_on(nogoods, level))
            return true;
    return false;
}

GraphplanResult graphplan_solve(Arena *arena, const GroundTask *task, GraphplanKind kind,
                                Budget *budget)
{
    PlanningGraph *graph = planning_graph_new(arena, task, kind);
    Nogoods *nogoods = nogoods_new(arena, task->fact_count, budget);
    Extractor *extractor = extractor_new(arena, graph, nogoods, budget);
    GraphplanResult result = {.graph = graph};
    if (task->goals[0].is_impossible)
        result.status = PLAN_UNSOLVABLE;
    for (Index level = 0; result.status == PLAN_UNKNOWN; level++) {
        const size_t horizon = graph->horizon;
        if (!planning_graph_grow(graph, level, budget))
            break;
        if (graph->horizon != horizon)
            nogoods_forget(nogoods);
        result.last_level = level;
        if (extractor_run(extractor, level, &result.plan))
            result.status = PLAN_FOUND;
        else if (!budget_check(budget))
            break;
        else if (proves_no_plan(graph, nogoods, level))
            result.status = PLAN_UNSOLVABLE;
    }
    result.goal_sets = extractor_goal_sets(extractor);
    return result;
}
