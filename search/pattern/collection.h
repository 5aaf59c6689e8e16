/* The pattern database heuristic: a collection of abstractions under several saturated cost
 * partitions. It is admissible for every task, and gets better the more work is put into it. */
#ifndef SEARCH_PATTERN_COLLECTION_H
#define SEARCH_PATTERN_COLLECTION_H

#include "search/heuristic/heuristic.h"
#include "search/state/space.h"

typedef struct Collection Collection;

enum { COLLECTION_SAMPLES = 200 };

/* States for which the estimates should be high, as facts; the initial state need not be one. */
typedef VEC(const Fact *) Samples;

Collection *collection_new(Arena *arena, StateSpace *space, CostModel costs);

/* Spends about `work` on more and larger patterns and on new partitions. The heuristic that it
 * returns is valid until the next call. */
Heuristic *collection_improve(Collection *collection, const Samples *samples, uint64_t work,
                              Budget *budget);

/* Spends about `work` on patterns that are not kept, only to return a lower bound for the initial
 * state: COST_INFINITE if one of them shows that there is no plan. */
Cost collection_probe(Collection *collection, uint64_t work, Budget *budget);

/* With a fixed effort, for samples from random walks. */
HeuristicMaker heuristic_pdb;

#endif
