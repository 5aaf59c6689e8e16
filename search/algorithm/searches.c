#include "search/algorithm/searches.h"

#include "search/algorithm/astar.h"
#include "search/algorithm/greedy.h"
#include "search/algorithm/portfolio.h"
#include "search/graphplan/graphplan.h"

static Guidance guidance_by(Arena *arena, const GroundTask *task, const HeuristicKind *kind,
                            Cost weight, Budget *budget)
{
    const bool is_blind = kind->make == heuristic_blind;
    return (Guidance){is_blind ? NULL : kind->make(arena, task, COSTS_REAL, budget),
                      kind->is_admissible, kind->is_costly, weight};
}

static void run_astar(Arena *arena, const GroundTask *task, const HeuristicKind *heuristic,
                      GoalAnswer *answer, Budget *budget)
{
    if (!heuristic) {
        portfolio_find_optimal(arena, task, answer, budget);
        return;
    }
    const Guidance guidance = guidance_by(arena, task, heuristic, 1, budget);
    astar_run(astar_new(arena, space_new(arena, task), guidance), answer, budget);
}

static void run_weighted_astar(Arena *arena, const GroundTask *task, const HeuristicKind *heuristic,
                               GoalAnswer *answer, Budget *budget)
{
    const Cost weight = answer->options->weight > 0 ? answer->options->weight : DEFAULT_WEIGHT;
    const Guidance guidance =
        guidance_by(arena, task, heuristic ? heuristic : heuristic_named("ff"), weight, budget);
    astar_run(astar_new(arena, space_new(arena, task), guidance), answer, budget);
}

static void run_greedy(Arena *arena, const GroundTask *task, const HeuristicKind *heuristic,
                       GoalAnswer *answer, Budget *budget)
{
    if (!heuristic) {
        portfolio_find_any(arena, task, answer, budget);
        return;
    }
    Heuristic *guide = heuristic->make(arena, task, COSTS_UNIT, budget);
    greedy_run(greedy_new(arena, space_new(arena, task), guide, NULL), answer, budget);
}

static void answer_by_graphplan(Arena *arena, const GroundTask *task, GraphplanKind kind,
                                GoalAnswer *answer, Budget *budget)
{
    const GraphplanResult result = graphplan_solve(arena, task, kind, budget);
    SearchStatistics *statistics = &answer->result.statistics;
    statistics->expanded += result.goal_sets;
    statistics->generated += result.graph->nodes;
    statistics->graph_nodes += result.graph->nodes;
    statistics->graph_levels = result.last_level;
    IndexVec operators = {0};
    for (size_t level = 0; level < result.plan.count; level++)
        VEC_APPEND(arena, &operators, &result.plan.items[level].operators);
    if (result.status == PLAN_FOUND)
        answer_offer(answer, task, &operators);
    else if (result.status == PLAN_UNSOLVABLE)
        answer_raise_bound(answer, COST_INFINITE);
}

static void run_graphplan(Arena *arena, const GroundTask *task, const HeuristicKind *heuristic,
                          GoalAnswer *answer, Budget *budget)
{
    (void)heuristic;
    answer_by_graphplan(arena, task, GRAPHPLAN_PLAIN, answer, budget);
}

static void run_mea_graphplan(Arena *arena, const GroundTask *task, const HeuristicKind *heuristic,
                              GoalAnswer *answer, Budget *budget)
{
    (void)heuristic;
    answer_by_graphplan(arena, task, GRAPHPLAN_MEANS_ENDS, answer, budget);
}

const SearchKind search_kinds[] = {
    {"astar", run_astar, .takes_heuristic = true, .can_be_optimal = true},
    {"wastar", run_weighted_astar, .takes_heuristic = true},
    {"greedy", run_greedy, .takes_heuristic = true},
    {"graphplan", run_graphplan},
    {"mea-graphplan", run_mea_graphplan},
    {0},
};

const SearchKind *search_named(const char *name)
{
    for (const SearchKind *kind = search_kinds; kind->name; kind++)
        if (string_equal(kind->name, name))
            return kind;
    return NULL;
}
