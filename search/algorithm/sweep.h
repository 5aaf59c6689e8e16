/* One cheapest-first exploration for all the goals of a task. It can be paused. */
#ifndef SEARCH_ALGORITHM_SWEEP_H
#define SEARCH_ALGORITHM_SWEEP_H

#include "search/algorithm/answer.h"

typedef struct Sweep Sweep;

/* `answers` has one for each goal of the space's task. */
Sweep *sweep_new(Arena *arena, StateSpace *space, GoalAnswer *answers);

/* Until no answer is open or the budget is spent. Each answer gets the lower bound that was
 * reached, and a plan if its goal was seen. Returns how many are still open. */
size_t sweep_run(Sweep *sweep, Budget *budget);

/* Of the whole exploration so far. */
SearchStatistics sweep_statistics(const Sweep *sweep);

#endif
