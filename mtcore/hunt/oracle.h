/* Decides a small task by Dijkstra's algorithm, straight from the formulas and trying every
 * binding. It is slow so as to be plainly right, and shares nothing with search/, which it must
 * judge too. */
#ifndef MTCORE_HUNT_ORACLE_H
#define MTCORE_HUNT_ORACLE_H

#include "search/planner.h"

/* An optimal plan, or PLAN_UNSOLVABLE. PLAN_UNKNOWN if the task is too large for the budget, and
 * PLAN_UNSUPPORTED if a step on the way has a cost without a value, which planners read as they
 * like. */
PlanResult oracle_decide(Arena *arena, const PddlTask *task, Budget *budget);

#endif
