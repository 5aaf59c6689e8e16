/* Answers for all the goals of a task, at a modest effort that they share. */
#ifndef SEARCH_ALGORITHM_MANY_H
#define SEARCH_ALGORITHM_MANY_H

#include "search/algorithm/answer.h"

/* `answers` has one for each goal. The arena is for scratch work. */
void many_solve(Arena *arena, const GroundTask *task, GoalAnswer *answers, Budget *budget);

#endif
