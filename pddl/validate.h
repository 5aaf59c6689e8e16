/* The plan validator. It works on the lifted task and shares no logic with the grounder, so that
 * each checks the other. */
#ifndef PDDL_VALIDATE_H
#define PDDL_VALIDATE_H

#include "pddl/plan.h"

typedef struct {
    bool valid;
    Cost cost;          /* recomputed, of the steps that applied */
    size_t failed_step; /* from 0; the number of steps if it is the goal that fails */
    const char *reason; /* names the condition that does not hold */
} Validation;

Validation pddl_validate(Arena *arena, const PddlTask *task, const Plan *plan);

#endif
