/* A plan, in terms of the lifted task. */
#ifndef PDDL_PLAN_H
#define PDDL_PLAN_H

#include "base/text.h"
#include "pddl/task.h"

typedef struct {
    Index action;
    const Index *arguments; /* an object for each parameter */
    Position position;      /* in a plan file */
} PlanStep;

typedef struct {
    VEC(PlanStep) steps;
    Cost cost;
} Plan;

/* "(move a b)". */
const char *plan_step_string(Arena *arena, const PddlTask *task, const PlanStep *step);

/* The competition's format: a step a line, then the cost in a comment. */
void plan_print(Text *out, const PddlTask *task, const Plan *plan);

#endif
