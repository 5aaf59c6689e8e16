/* From the lifted task to the ground task. */
#ifndef SEARCH_GROUND_GROUND_H
#define SEARCH_GROUND_GROUND_H

#include "base/budget.h"
#include "search/ground/ground_task.h"

enum { GROUND_MAX_ACTIONS = 50000000 }; /* together with the facts that they reach */

/* Instantiates what is reachable with deletes ignored, and the given goals (not task->goal).
 * Nothing is dropped for being irrelevant. NULL if the budget runs out. */
const GroundTask *ground_task(Arena *arena, const PddlTask *task, const PddlGoal *goals,
                              size_t goal_count, Budget *budget);

/* The part of the task that can matter to the chosen goals, which become its goals 0, 1, ...
 * Operators that then do the same are merged into the cheapest. Its plans are plans of the whole
 * task, at the same optimal cost, and its pools are still pools. */
const GroundTask *ground_task_relevant(Arena *arena, const GroundTask *task, const Index *goals,
                                       size_t goal_count);

/* The task without the operators that reasoning about pairs of facts shows to be in no plan for
 * goal 0, and cut down to what is then relevant. Worth its cost once a task has proved hard. When
 * the budget runs out it returns what it has proved so far. The result is `task` itself if nothing
 * is gained, as always where the lifted task declares pools. */
const GroundTask *ground_task_pruned(Arena *arena, const GroundTask *task, Budget *budget);

#endif
