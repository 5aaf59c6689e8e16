/* What runs when the user names no search: several take turns on goal 0 of a task, with more work
 * for those that get on best, and nothing is prepared before the task has proved hard enough. */
#ifndef SEARCH_ALGORITHM_PORTFOLIO_H
#define SEARCH_ALGORITHM_PORTFOLIO_H

#include "search/algorithm/answer.h"

/* Until the answer is no longer open, or the budget is spent. */
void portfolio_find_optimal(Arena *arena, StateSpace *space, Answer *answer, Budget *budget);

/* Until the answer has a plan or there is none, or the budget is spent. */
void portfolio_find_any(Arena *arena, StateSpace *space, Answer *answer, Budget *budget);

/* Like portfolio_find_any(), but half the work goes into showing that there is no plan. */
void portfolio_decide(Arena *arena, StateSpace *space, Answer *answer, Budget *budget);

#endif
