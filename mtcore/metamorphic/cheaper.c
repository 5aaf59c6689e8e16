/* Optimal search comes first. Where it does not finish, the plan is improved locally, after Nakhost
 * and Müller: needless steps are removed, the states around the plan are expanded, and the cheapest
 * way through them is the next plan. The neighbourhood doubles whenever that brings nothing. */
#include "mtcore/metamorphic/cheaper.h"

#include "base/tunables.h"
#include "mtcore/mutants/best_first.h"
#include "pddl/validate.h"
#include "search/algorithm/shorten.h"

enum { FIRST_NEIGHBOURHOOD = 1000 };

static GraphPath shortened(Arena *arena, MutantGraph *graph, GraphPath path, Budget *budget)
{
    shorten_plan(arena, graph->tree->space, &path.operators, budget);
    path.cost = 0;
    for (size_t i = 0; i < path.operators.count; i++)
        path.cost = cost_add(path.cost, graph->task->operators[path.operators.items[i]].cost);
    return path;
}

static StateId follow(MutantGraph *graph, StateId state, Index via)
{
    const Successor *edge = graph_expand(graph, state)->edges;
    while (edge->via != via)
        edge++;
    return edge->state;
}

/* Expands so many states, breadth first from all those of the path. False if there are no more. */
static bool expand_around(Arena *arena, MutantGraph *graph, const GraphPath *path, size_t count,
                          Budget *budget)
{
    IndexVec queue = {0};
    Interner seen = {0};
    VEC_PUSH(arena, &queue, GRAPH_ROOT);
    for (size_t i = 0; i < path->operators.count; i++)
        VEC_PUSH(arena, &queue, follow(graph, VEC_LAST(&queue), path->operators.items[i]));
    size_t next = 0;
    for (; next < queue.count && next < count; next++) {
        const MutantNode *node = graph_expand(graph, queue.items[next]);
        for (const Successor *edge = node->edges; edge < node->edges + node->edge_count; edge++)
            if (intern_bytes(arena, &seen, &edge->state, sizeof edge->state).is_new)
                VEC_PUSH(arena, &queue, edge->state);
        if (!budget_spend(budget, graph_expansion_work(graph, node)))
            return false;
    }
    return next < queue.count;
}

static Cost rank_if_known(BestFirst *search, StateId state, Cost cost)
{
    const MutantNode *node = &search->graph->nodes.items[state];
    return node->is_expanded || node->is_goal ? cost : COST_INFINITE;
}

/* It takes no longer than the expanding did, and is what that was for, so it is not cut short. */
static StateId cheapest_known_goal(BestFirst *search)
{
    Budget unlimited = budget_unlimited(arena_runtime(search->arena));
    best_first_start(search, GRAPH_ROOT);
    StateId state;
    while ((state = best_first_next(search)) != NO_INDEX &&
           !search->graph->nodes.items[state].is_goal)
        best_first_expand(search, state, &unlimited);
    return state;
}

static Plan improve_locally(Arena *arena, const PddlTask *task, const Plan *plan, Budget *budget)
{
    Arena *scratch = arena_new(arena);
    MutantGraph *graph = graph_of_task(scratch, task, budget);
    Plan improved = *plan;
    if (graph) {
        Arena *round = arena_new(scratch);
        BestFirst search = best_first_new(scratch, graph, rank_if_known);
        GraphPath best = graph_path_of_plan(scratch, graph, plan, plan->steps.count);
        best = shortened(scratch, graph, best, budget);
        for (size_t size = FIRST_NEIGHBOURHOOD; size > 0;) {
            const bool has_more = expand_around(round, graph, &best, size, budget);
            arena_clear(round);
            const StateId goal = cheapest_known_goal(&search);
            if (goal != NO_INDEX && search.visits.items[goal].cost < best.cost)
                best = shortened(scratch, graph, best_first_path(scratch, &search, goal), budget);
            else
                size = has_more ? 2 * size : 0;
        }
        improved = graph_plan_of_path(arena, graph, &best);
    }
    arena_destroy(scratch);
    return improved;
}

static PlanResult broken(const char *message)
{
    return (PlanResult){PLAN_BROKEN, .message = message};
}

PlanResult cheaper_plan_find(Arena *arena, const PddlTask *task, const Plan *given, uint64_t work,
                             Budget *budget)
{
    const uint64_t search_work = work / 100 * PERCENT_OPTIMAL_SEARCH;
    Budget part = budget_part(budget, search_work);
    PlanResult result = planner_solve(arena, task, &(PlannerOptions){0}, &part);
    budget_settle(budget, &part);
    if (result.status == PLAN_BROKEN)
        return result;
    if (result.status != PLAN_FOUND || given->cost < result.plan.cost)
        result.plan = *given;
    if (result.lower_bound < result.plan.cost) {
        part = budget_part(budget, work - search_work);
        const Plan improved = improve_locally(arena, task, given, &part);
        budget_settle(budget, &part);
        const Validation validation = pddl_validate(arena, task, &improved);
        if (!validation.valid || validation.cost != improved.cost)
            return broken("a plan that we improved is not valid at the cost that we counted");
        if (improved.cost < result.plan.cost)
            result.plan = improved;
    }
    if (result.lower_bound > result.plan.cost)
        return broken("a valid plan is cheaper than our search proved any to be");
    result.status = PLAN_FOUND;
    result.optimal = result.lower_bound == result.plan.cost;
    return result;
}
