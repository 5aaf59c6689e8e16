/* The trace of a plan for a PDDL task. Its states are the validator's. */
#ifndef MTCORE_CAMPAIGN_TASK_PDDL_TRACE_H
#define MTCORE_CAMPAIGN_TASK_PDDL_TRACE_H

#include "mtcore/campaign/language/trace.h"
#include "pddl/validate.h"

typedef struct {
    Trace trace;
    const PddlTask *task;
    const Plan *plan;
    Replay **states; /* each is made when it is first asked about */
    Replay *furthest;
    size_t furthest_state;
    PddlFacts *facts;
    Interner observed; /* a state, a predicate and its objects */
    VEC(bool) truths;
} PddlTrace;

/* The plan's steps must apply. */
PddlTrace *pddl_trace_new(Arena *arena, const PddlTask *task, const Plan *plan);

bool pddl_trace_holds(PddlTrace *trace, size_t state, const PddlGoal *condition);

#endif
