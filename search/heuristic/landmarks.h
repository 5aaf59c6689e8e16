/* The landmark count (Richter and Westphal). A landmark is something that holds at some point of
 * every plan. How many are still to come depends on the path to a state, not only on the state, so
 * this is no Heuristic: the search keeps, for each state, the set of those already passed. */
#ifndef SEARCH_HEURISTIC_LANDMARKS_H
#define SEARCH_HEURISTIC_LANDMARKS_H

#include "search/heuristic/relaxation.h"

typedef struct Landmarks Landmarks;

const Landmarks *landmarks_new(Arena *arena, const GroundTask *task, const Relaxation *relaxation,
                               Budget *budget);

/* The size of a set of landmarks. */
size_t landmarks_word_count(const Landmarks *landmarks);

/* Adds those that hold in the state to `passed`. Returns how many are not passed, or must be passed
 * again because they are goals or come right before one that is not. */
Cost landmarks_advance(const Landmarks *landmarks, StateView *state, BitWord *passed);

#endif
