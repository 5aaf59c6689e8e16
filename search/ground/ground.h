/* From the lifted task to the ground task. */
#ifndef SEARCH_GROUND_GROUND_H
#define SEARCH_GROUND_GROUND_H

#include "base/budget.h"
#include "search/ground/ground_task.h"

/* Instantiates what is reachable with deletes ignored, and the given goals (not task->goal).
 * Nothing is dropped for being irrelevant. NULL if the budget runs out. */
const GroundTask *ground_task(Arena *arena, const PddlTask *task, const PddlGoal *goals,
                              size_t goal_count, Budget *budget);

/* The part of the task that can matter to the chosen goals, which become its goals 0, 1, ...
 * Operators that then do the same are merged into the cheapest. Its plans are plans of the whole
 * task, at the same optimal cost, and its pools are still pools. */
const GroundTask *ground_task_relevant(Arena *arena, const GroundTask *task, const Index *goals,
                                       size_t goal_count);

#endif
