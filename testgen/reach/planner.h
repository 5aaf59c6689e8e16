/* Whoever plans for us: our own planner, or an outside one. */
#ifndef TESTGEN_REACH_PLANNER_H
#define TESTGEN_REACH_PLANNER_H

#include "search/planner.h"
#include "testgen/reach/audit.h"

/* Embed it as the first member of what `solve` needs. That returns a result for each goal, or NULL
 * after reporting why there are none. */
typedef struct Planner {
    PlanResult *(*solve)(struct Planner *self, Arena *arena, const PddlTask *task,
                         const PddlGoal *goals, size_t goal_count, Budget *budget,
                         Diagnostics *diag);
    struct Planner *ours; /* for side questions, if this is not our own as it is; else NULL */
    const Audit *audit;   /* of its answers so far, or NULL if they are not checked */
} Planner;

Planner *planner_builtin(Arena *arena, const PlannerOptions *options);

#endif
