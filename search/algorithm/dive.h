/* Looks for a plan in which every step achieves a goal, as on a tour. There the lower bound is
 * exact from the start, and A* wanders among equal states, in most of which some goal is cut off.
 */
#ifndef SEARCH_ALGORITHM_DIVE_H
#define SEARCH_ALGORITHM_DIVE_H

#include "base/random.h"
#include "search/algorithm/answer.h"
#include "search/state/space.h"

/* Tries again and again for about `work`, but in most tasks sees at once that it cannot start. */
void dive_for_goals(Arena *arena, StateSpace *space, uint64_t work, Random *random,
                    GoalAnswer *answer, Budget *budget);

#endif
