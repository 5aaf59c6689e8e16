/* Finds objects that a task cannot tell apart, such as the balls that all go from one room to the
 * other, so that search can treat them as a pool. */
#ifndef SEARCH_PRUNE_SYMMETRY_H
#define SEARCH_PRUNE_SYMMETRY_H

#include "base/budget.h"
#include "search/ground/ground_task.h"

/* The task with pools that hold for the given goal alone. A task that has pools stays as it is. */
const GroundTask *symmetry_add_pools(Arena *arena, const GroundTask *task, const PddlGoal *goal,
                                     Budget *budget);

#endif
