/* Tables 2 and 3 of the paper. It knows only unit costs: here g is the real cost. */
#include "mtcore/mutants/mutant.h"

#include "mtcore/mutants/mutant_search.h"

typedef enum { F_BEST, F_WORST, F_DEEPEST, F_SIGNED, F_DEEPEST_SIGNED } Order;
typedef enum { H_ATOMS, H_UNMET_GOALS, H_FROM_START, H_FROM_GOAL, H_ACTIONS, H_LAYERS } Estimate;

static Order order_of(PlannerMutant mutant)
{
    return (Order)(mutant / MUTANT_ESTIMATES);
}

static Estimate estimate_of(PlannerMutant mutant)
{
    return (Estimate)(mutant % MUTANT_ESTIMATES);
}

const char *mutant_name(Arena *arena, PlannerMutant mutant)
{
    return string_format(arena, "f%d-h%d", order_of(mutant) + 1, estimate_of(mutant) + 1);
}

MutantSet mutants_of_paper(void)
{
    /* A row for each estimate, a column for each order. */
    static const char *const table[MUTANT_ESTIMATES] = {"xxxxx", "xxx..", ".xxxx",
                                                        ".xx.x", "xxxxx", ".xx.."};
    MutantSet set = 0;
    for (PlannerMutant mutant = 0; mutant < MUTANT_COUNT; mutant++)
        set |= (MutantSet)(table[estimate_of(mutant)][order_of(mutant)] == 'x') << mutant;
    return set;
}

static Cost estimate(BestFirst *search, Estimate kind, StateId state)
{
    MutantGraph *graph = search->graph;
    const MutantNode *node = &graph->nodes.items[state];
    const Cost met_goals = graph->task->goals[0].condition.count - node->unmet_goals;
    switch (kind) {
    case H_ATOMS: return node->atom_count;
    case H_UNMET_GOALS: return node->unmet_goals;
    case H_FROM_START: return graph_distance(graph, state, search->start);
    case H_FROM_GOAL: return (Cost)node->atom_count - met_goals + node->unmet_goals;
    case H_ACTIONS:
        node = graph_expand(graph, state);
        search->work += graph_expansion_work(graph, node);
        return node->edge_count;
    case H_LAYERS: break;
    }
    search->work += graph->task->operator_count / 4;
    return graph_layers(graph, state);
}

static Cost rank_as_mutant(BestFirst *search, StateId state, Cost g)
{
    const PlannerMutant mutant = ((const MutantSearch *)search)->mutant;
    const Cost h = estimate(search, estimate_of(mutant), state);
    if (h == COST_INFINITE)
        return COST_INFINITE;
    const Cost signed_h = g % 2 == 0 ? h : -h;
    switch (order_of(mutant)) {
    case F_BEST: return h;
    case F_WORST: return -h;
    case F_DEEPEST: return -g + h;
    case F_SIGNED: return signed_h;
    case F_DEEPEST_SIGNED: break;
    }
    return -g + signed_h;
}

MutantSearch mutant_search_new(Arena *arena, MutantGraph *graph, PlannerMutant mutant)
{
    return (MutantSearch){best_first_new(arena, graph, rank_as_mutant), mutant};
}

StateId mutant_search_from(MutantSearch *search, StateId start, Budget *budget)
{
    const MutantGraph *graph = search->search.graph;
    if (graph->task->goals[0].is_impossible)
        return NO_INDEX;
    best_first_start(&search->search, start);
    for (StateId state; (state = best_first_next(&search->search)) != NO_INDEX;) {
        if (graph->nodes.items[state].is_goal)
            return state;
        if (!best_first_expand(&search->search, state, budget))
            break;
    }
    return NO_INDEX;
}

PlanResult mutant_solve(Arena *arena, PlannerMutant mutant, const PddlTask *task, Budget *budget)
{
    Arena *scratch = arena_new(arena);
    MutantGraph *graph = graph_of_task(scratch, task, budget);
    PlanResult result = {PLAN_UNKNOWN};
    if (graph) {
        MutantSearch search = mutant_search_new(scratch, graph, mutant);
        const StateId goal = mutant_search_from(&search, GRAPH_ROOT, budget);
        result.statistics.stored = graph->nodes.count;
        if (goal != NO_INDEX) {
            const GraphPath path = best_first_path(scratch, &search.search, goal);
            result.plan = graph_plan_of_path(arena, graph, &path);
            result.status = PLAN_FOUND;
        } else if (budget->reached == LIMIT_NONE) {
            result.status = PLAN_UNSOLVABLE;
        }
    }
    if (result.status == PLAN_UNKNOWN)
        result.limit = budget->reached;
    arena_destroy(scratch);
    return result;
}
