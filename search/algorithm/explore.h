/* One cheapest-first exploration for all the goals of a task. It can be paused. */
#ifndef SEARCH_ALGORITHM_EXPLORE_H
#define SEARCH_ALGORITHM_EXPLORE_H

#include "search/algorithm/answer.h"

typedef struct Explorer Explorer;

/* `answers` has one for each goal of the space's task. */
Explorer *explorer_new(Arena *arena, StateSpace *space, Answer *answers);

/* Until no answer is open or the budget is spent. Each answer gets the lower bound that was
 * reached, and a plan if its goal was seen. Returns how many are still open. */
size_t explorer_run(Explorer *explorer, Budget *budget);

/* Of the whole exploration so far. */
SearchStatistics explorer_statistics(const Explorer *explorer);

#endif
