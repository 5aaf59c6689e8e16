/* Models whose system chooses, speaks and waits, in PDDL. A plan picks for the system too: each
 * outcome and each step of the system's own is an action. Deadlines are left out, so a timer may
 * run out at once. That allows all that the model does, at no higher cost. */
#ifndef FRONTEND_EXPORT_PDDL_OPENNESS_H
#define FRONTEND_EXPORT_PDDL_OPENNESS_H

#include "frontend/export/pddl/compile.h"
#include "frontend/semantics/wishes.h"

/* Whether an action has each value of its type for something that the system picks. */
bool pick_is_listed_in_full(const Local *name);

bool model_has_timers(const Model *model);

/* What makes the task allow less than the model does, so that it can prove nothing. */
Usage obstacle_to_planning(const Model *model);

/* False for a goal about the mere passing of time, which the task does not have. */
bool goal_can_be_planned(const Model *model, const Goal *goal);

/* The preamble that a plan for the goal stands for. See GoalMeaning for `includes_call`. */
OpenPlan compiled_open_plan(Arena *arena, const Compiled *compiled, const Plan *plan, State start,
                            const Goal *goal, bool includes_call);

#endif
