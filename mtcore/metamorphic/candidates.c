/* Sections 3.3 and 4.4 of the paper, with "cheapest first" for its "breadth first". */
#include "mtcore/metamorphic/candidates.h"

#include "base/sort.h"
#include "mtcore/mutants/best_first.h"

static bool may_stop_at(const Candidates *candidates, StateId state)
{
    if (state == GRAPH_ROOT)
        return false;
    if (!candidates->stable_only)
        return true;
    const MutantNode *node = graph_expand(candidates->graph, state);
    for (uint32_t i = 0; i < node->edge_count; i++)
        if (candidates->graph->task->operators[node->edges[i].via].cost > 0)
            return true;
    return false;
}

Candidates candidates_generate(Arena *arena, MutantGraph *graph, size_t count, bool stable_only,
                               Budget *budget)
{
    Candidates candidates = {graph, stable_only};
    BestFirst search = best_first_new(arena, graph, rank_by_cost);
    best_first_start(&search, GRAPH_ROOT);
    while (candidates.states.count < count) {
        const StateId state = best_first_next(&search);
        if (state == NO_INDEX || !best_first_expand(&search, state, budget))
            break;
        if (may_stop_at(&candidates, state))
            VEC_PUSH(arena, &candidates.states, best_first_path(arena, &search, state));
    }
    return candidates;
}

static int compare_scores(const void *a, const void *b, const void *context)
{
    const Candidates *candidates = context;
    return COMPARE(__builtin_popcount(candidates->caught[*(const Index *)b] & candidates->guides),
                   __builtin_popcount(candidates->caught[*(const Index *)a] & candidates->guides));
}

/* Of a random length, up to the source plan's length and cost. It may end at the root. */
static GraphPath walk_at_random(Arena *arena, const Candidates *candidates, const Plan *source,
                                Random *random)
{
    GraphPath walk = {.end = GRAPH_ROOT};
    GraphPath usable = walk;
    for (size_t left = 1 + random_below(random, source->steps.count); left > 0; left--) {
        const MutantNode *node = graph_expand(candidates->graph, walk.end);
        if (node->edge_count == 0)
            break;
        graph_path_extend(arena, candidates->graph, &walk,
                          node->edges[random_below(random, node->edge_count)]);
        if (walk.cost <= source->cost && may_stop_at(candidates, walk.end))
            usable = walk;
        usable.operators.items = walk.operators.items; /* they may have moved */
    }
    return usable;
}

GraphPaths candidates_select(Arena *arena, const Candidates *candidates, Selection selection,
                             const Plan *source, size_t count, Random *random)
{
    GraphPaths chosen = {0};
    if (selection == SELECT_RANDOM_WALK) {
        for (size_t i = 0; i < count; i++) {
            const GraphPath walk = walk_at_random(arena, candidates, source, random);
            if (walk.end != GRAPH_ROOT)
                VEC_PUSH(arena, &chosen, walk);
        }
        return chosen;
    }
    IndexVec order = {0};
    for (Index i = 0; i < candidates->states.count; i++)
        if (selection != SELECT_MUTANTS || candidates->states.items[i].cost < source->cost)
            VEC_PUSH(arena, &order, i);
    if (selection == SELECT_MUTANTS)
        VEC_SORT(arena, &order, compare_scores, candidates);
    if (selection == SELECT_BFS_RANDOM)
        random_shuffle(random, order.items, order.count);
    for (size_t i = 0; i < order.count && i < count; i++)
        VEC_PUSH(arena, &chosen, candidates->states.items[order.items[i]]);
    return chosen;
}
