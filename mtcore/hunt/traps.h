/* Tasks at which a search goes wrong that cuts a corner. They are found by trying many small STRIPS
 * tasks on our own heuristics, and mostly work on other planners' versions of those too. */
#ifndef MTCORE_HUNT_TRAPS_H
#define MTCORE_HUNT_TRAPS_H

#include "base/random.h"
#include "mtcore/hunt/specimen.h"

/* Each is NULL if it finds none in a short while. */

/* A greedy search, or A* with an estimate that may be too high, finds a dearer plan. */
const Specimen *trap_for_greed(Arena *arena, bool has_costs, Random *random);

/* A* with LM-cut finds a dearer plan, unless it reopens a closed state. It has costs. */
const Specimen *trap_for_closed_states(Arena *arena, Random *random);

#endif
