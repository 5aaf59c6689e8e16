/* The pattern database heuristic: a collection of abstractions under several saturated cost
 * partitions. It is admissible for every task, and gets better the more work is put into it.
 *
 * Patterns are the goal variables, alone and with each variable that their actions read, and larger
 * sets from refine.h. Each goal fact also gets a Cartesian abstraction, if that raises the
 * estimate. The partitions that are kept are chosen for states from the search's frontier. */
#ifndef SEARCH_HEURISTIC_PATTERN_COLLECTION_H
#define SEARCH_HEURISTIC_PATTERN_COLLECTION_H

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

/* With a fixed effort, for samples from random walks. */
HeuristicMaker heuristic_pdb;

#endif
