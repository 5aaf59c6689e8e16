/* The regression lists facts and operators by depth, so the candidates of a level are a prefix. */
#include "search/graphplan/graph.h"

static IndexVec first_indices(Arena *arena, size_t count)
{
    IndexVec indices = {0};
    for (Index i = 0; i < count; i++)
        VEC_PUSH(arena, &indices, i);
    return indices;
}

static void keep_up_to_depth(IndexVec *items, const Index *depths, size_t depth)
{
    while (items->count > 0 && depths[VEC_LAST(items)] > depth)
        items->count--;
}

/* Those of the level that is built next. */
static const Entrants *next_candidates(PlanningGraph *graph)
{
    const Regression *regression = graph->regression;
    if (regression) {
        const size_t depth = graph->horizon - graph->levels.count;
        keep_up_to_depth(&graph->candidates.facts, regression->fact_depth, depth);
        keep_up_to_depth(&graph->candidates.operators, regression->operator_depth, depth);
    }
    return &graph->candidates;
}

/* Whether the horizon is too far to keep anything that ever matters out of the level. */
static bool holds_all(const PlanningGraph *graph, size_t level)
{
    return !graph->regression || graph->horizon - level >= graph->regression->deepest;
}

static bool add_level(PlanningGraph *graph, Budget *budget)
{
    const Level previous = VEC_LAST(&graph->levels);
    const size_t number = graph->levels.count;
    Level level;
    if (!level_expand(graph->arena, graph->actions, &previous, next_candidates(graph), budget,
                      &level))
        return false;
    graph->nodes += level.facts.count + level.operators.count;
    for (size_t i = 0; i < level.facts.count; i++) {
        if (previous.companions[level.facts.items[i]])
            graph->nodes++;
        else
            graph->first_level[level.facts.items[i]] = (Index)number;
    }
    graph->has_levelled_off =
        holds_all(graph, number) && level_equal(graph->actions->task, &previous, &level);
    VEC_PUSH(graph->arena, &graph->levels, level);
    return true;
}

static void set_horizon(PlanningGraph *graph, size_t horizon)
{
    while (graph->levels.count > 1 && !holds_all(graph, graph->levels.count - 1))
        graph->levels.count--;
    graph->horizon = horizon;
    graph->candidates = (Entrants){graph->regression->facts, graph->regression->operators};
}

PlanningGraph *planning_graph_new(Arena *arena, const GroundTask *task, GraphplanKind kind)
{
    PlanningGraph *graph = ARENA_NEW(arena, PlanningGraph);
    *graph = (PlanningGraph){.arena = arena,
                             .actions = actions_new(arena, task),
                             .horizon = SIZE_MAX,
                             .first_level = ARENA_ARRAY(arena, Index, task->fact_count)};
    if (kind == GRAPHPLAN_PLAIN) {
        graph->candidates = (Entrants){first_indices(arena, task->fact_count),
                                       first_indices(arena, task->operator_count)};
    } else {
        graph->regression = regression_new(arena, graph->actions);
        set_horizon(graph, graph->regression->initial_depth + (size_t)1);
    }
    VEC_PUSH(arena, &graph->levels, level_initial(arena, task, &graph->candidates));
    graph->nodes = VEC_LAST(&graph->levels).facts.count;
    return graph;
}

bool planning_graph_grow(PlanningGraph *graph, size_t last, Budget *budget)
{
    while (!graph->has_levelled_off && graph->levels.count <= last) {
        if (last > graph->horizon)
            set_horizon(graph, 2 * graph->horizon);
        if (!add_level(graph, budget))
            return false;
    }
    return true;
}
