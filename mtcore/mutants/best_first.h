/* Best-first search on a MutantGraph that never reopens a state. Starting over costs nothing. */
#ifndef MTCORE_MUTANTS_BEST_FIRST_H
#define MTCORE_MUTANTS_BEST_FIRST_H

#include "mtcore/mutants/graph.h"
#include "search/algorithm/open_list.h"

typedef struct {
    Cost cost, rank;
    StateId parent;
    Index via;
    uint32_t round; /* of the search that last came here; the rest is stale if it is another's */
    bool is_closed;
} MutantVisit;

typedef struct BestFirst BestFirst;

/* Lower ranks go first, and the older of two equal ones. COST_INFINITE leaves the state out. */
typedef Cost Ranking(BestFirst *search, StateId state, Cost cost);

struct BestFirst {
    Arena *arena;
    MutantGraph *graph;
    Ranking *rank;
    StateId start;
    VEC(MutantVisit) visits;
    uint32_t round;
    OpenList open;
    uint64_t work; /* that the ranking did, and that is not yet charged */
};

/* The ranking of Dijkstra's algorithm. */
Ranking rank_by_cost;

BestFirst best_first_new(Arena *arena, MutantGraph *graph, Ranking *rank);
void best_first_start(BestFirst *search, StateId start);

/* Closes and returns the best open state; NO_INDEX if there is none. */
StateId best_first_next(BestFirst *search);

/* Opens its successors. False once the budget is spent. */
bool best_first_expand(BestFirst *search, StateId state, Budget *budget);

/* From the start to a state that was reached. */
GraphPath best_first_path(Arena *arena, const BestFirst *search, StateId state);

#endif
