/* What runs for goal 0 of a task when the user names no search. Each starts with what is cheap, and
 * prepares more only as the task proves hard. The arena is for scratch work. */
#ifndef SEARCH_ALGORITHM_PORTFOLIO_H
#define SEARCH_ALGORITHM_PORTFOLIO_H

#include "search/algorithm/answer.h"

/* Until the answer is no longer open, or the budget is spent. */
void portfolio_find_optimal(Arena *arena, const GroundTask *task, GoalAnswer *answer,
                            Budget *budget);

/* Until the answer has a plan or there is none, or the budget is spent. */
void portfolio_find_any(Arena *arena, const GroundTask *task, GoalAnswer *answer, Budget *budget);

/* The same for a goal that may well be impossible: much of the work goes into showing that. */
void portfolio_decide(Arena *arena, const GroundTask *task, GoalAnswer *answer, Budget *budget);

#endif
