/* A cheaper way to a state that is still open replaces the old one, whose entry in the open list is
 * passed over when its turn comes. */
#include "mtcore/mutants/best_first.h"

/* Rankings add to and negate costs, which must not overflow. */
#define DEAREST_PATH (COST_INFINITE / 4)

Cost rank_by_cost(BestFirst *search, StateId state, Cost cost)
{
    (void)search, (void)state;
    return cost;
}

BestFirst best_first_new(Arena *arena, MutantGraph *graph, Ranking *rank)
{
    return (BestFirst){arena, graph, rank, .open.arena = arena_new(arena)};
}

static void cover_graph(BestFirst *search)
{
    while (search->visits.count < search->graph->nodes.count)
        VEC_PUSH(search->arena, &search->visits, (MutantVisit){0});
}

static void reach(BestFirst *search, StateId parent, Successor edge, Cost cost)
{
    MutantVisit *visit = &search->visits.items[edge.state];
    if (visit->round == search->round && (visit->is_closed || visit->cost <= cost))
        return;
    const Cost rank = search->rank(search, edge.state, cost);
    *visit = (MutantVisit){cost, rank, parent, edge.via, search->round};
    if (rank != COST_INFINITE)
        open_push(&search->open, (OpenKey){rank}, edge.state);
}

void best_first_start(BestFirst *search, StateId start)
{
    arena_clear(search->open.arena);
    search->open = (OpenList){search->open.arena};
    search->round++;
    search->start = start;
    cover_graph(search);
    reach(search, NO_INDEX, (Successor){NO_INDEX, start}, 0);
}

StateId best_first_next(BestFirst *search)
{
    while (!open_is_empty(&search->open)) {
        const Cost rank = open_least_key(&search->open).rank;
        const StateId state = open_pop_oldest(&search->open);
        MutantVisit *visit = &search->visits.items[state];
        if (!visit->is_closed && visit->rank == rank) {
            visit->is_closed = true;
            return state;
        }
    }
    return NO_INDEX;
}

bool best_first_expand(BestFirst *search, StateId state, Budget *budget)
{
    const MutantNode node = *graph_expand(search->graph, state);
    const Operator *operators = search->graph->task->operators;
    const Cost cost = search->visits.items[state].cost;
    cover_graph(search);
    for (uint32_t i = 0; i < node.edge_count; i++) {
        const Cost total = cost_add(cost, operators[node.edges[i].via].cost);
        if (total <= DEAREST_PATH)
            reach(search, state, node.edges[i], total);
    }
    const uint64_t work = search->work + graph_expansion_work(search->graph, &node);
    search->work = 0;
    return budget_spend(budget, work);
}

GraphPath best_first_path(Arena *arena, const BestFirst *search, StateId state)
{
    const MutantVisit *visits = search->visits.items;
    GraphPath path = {.end = state, .cost = visits[state].cost};
    for (StateId at = state; at != search->start; at = visits[at].parent)
        VEC_PUSH(arena, &path.operators, NO_INDEX);
    size_t place = path.operators.count;
    for (StateId at = state; place > 0; at = visits[at].parent)
        path.operators.items[--place] = visits[at].via;
    return path;
}
