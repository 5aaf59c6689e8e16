/* Tries to prove that goal 0 of a task cannot be reached, however large the state space, by finding
 * small projections in which it cannot. It can be paused. */
#ifndef SEARCH_HEURISTIC_PATTERN_REFUTE_H
#define SEARCH_HEURISTIC_PATTERN_REFUTE_H

#include "search/state/space.h"

typedef struct Refuter Refuter;

Refuter *refuter_new(Arena *arena, StateSpace *space);

/* Spends about `work`. True once the proof is complete. */
bool refuter_run(Refuter *refuter, uint64_t work, Budget *budget);

#endif
