/* The optimal search for hard tasks, which finds out as it goes which heuristic suits them. */
#ifndef SEARCH_ALGORITHM_RACE_H
#define SEARCH_ALGORITHM_RACE_H

#include "search/algorithm/answer.h"

/* For goal 0, until the answer is no longer open or the budget is spent. */
void race_run(Arena *arena, StateSpace *space, GoalAnswer *answer, Budget *budget);

#endif
