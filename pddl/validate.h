/* The plan validator. It works on the lifted task and shares no logic with the grounder, so that
 * each checks the other.
 *
 * Quantified variables take their objects from matching atoms of the state, through indices that
 * are built when first needed; a whole type is tried only where no atom binds the variable. Derived
 * atoms are worked out on demand, and remembered until something that they read changes. */
#ifndef PDDL_VALIDATE_H
#define PDDL_VALIDATE_H

#include "pddl/plan.h"

typedef struct {
    bool valid;
    Cost cost;          /* recomputed, of the steps that applied */
    size_t failed_step; /* from 0; the number of steps if it is the goal that fails */
    const char *reason; /* names the condition that does not hold */
    Position position;  /* of that condition, if it came from a file */
} Validation;

Validation pddl_validate(Arena *arena, const PddlTask *task, const Plan *plan);

/* "step 3, (move a b), does not apply: ...", for a plan that is not valid. */
const char *validation_message(Arena *arena, const PddlTask *task, const Plan *plan,
                               const Validation *validation);

/* The validator step by step, for those who want to see the states on the way. */
typedef struct Replay Replay;

Replay *replay_new(Arena *arena, const PddlTask *task);

/* Takes the step, or if it does not apply, says why and changes nothing. The result counts all the
 * steps taken so far, and its reason lives in the replay's arena. */
Validation replay_step(Replay *replay, const PlanStep *step);

/* Whether a goal, the task's own or another, holds now. */
Validation replay_check(Replay *replay, const PddlGoal *goal);

/* A whole plan, from the initial state again: for many plans, that spares reading it
 * in each time. */
Validation replay_plan(Replay *replay, const Plan *plan, const PddlGoal *goal);

/* The atoms that hold now, derived ones aside: an `:init` for going on from here. */
PddlFacts replay_facts(Arena *arena, const Replay *replay);

#endif
