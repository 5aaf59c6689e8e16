/* Preambles: the model is compiled once for all goals, a planner solves the goals, and each plan is
 * replayed on the interpreter before anyone sees it. */
#ifndef TESTGEN_REACH_PREAMBLE_H
#define TESTGEN_REACH_PREAMBLE_H

#include "frontend/semantics/interp.h"
#include "search/planner.h"
#include "testgen/reach/audit.h"

/* Whoever plans for us: our own planner, or an outside one. Returns a result for each goal, or NULL
 * after reporting why there are none. Embed it as the first member of what `solve` needs. */
typedef struct Planner {
    PlanResult *(*solve)(struct Planner *self, Arena *arena, const PddlTask *task,
                         const PddlGoal *goals, size_t goal_count, Budget *budget,
                         Diagnostics *diag);
    struct Planner *ours; /* for side questions, if this is not our own as it is; else NULL */
    const Audit *audit;   /* of its answers so far, or NULL if they are not checked */
} Planner;

Planner *planner_builtin(Arena *arena, const PlannerOptions *options);

static inline Planner *planner_for_side_questions(Planner *planner)
{
    return planner->ours ? planner->ours : planner;
}

typedef enum { PREAMBLE_UNKNOWN, PREAMBLE_FOUND, PREAMBLE_UNREACHABLE } PreambleStatus;

typedef struct {
    PreambleStatus status;
    bool shortest; /* proved */
    int64_t cost;
    Steps steps;
    State state;   /* where they lead */
    bool has_call; /* the goal is about a call, which is then */
    Step call;
    Limit limit; /* why it is unknown */
    SearchStatistics statistics;
} Preamble;

/* A preamble from `start` for each goal. NULL after reporting a fault of the model, a model too
 * large to compile, or a planner's failure. */
Preamble *preambles_find(Arena *arena, const Model *model, State start, const Goal *goals,
                         size_t goal_count, Planner *planner, Budget *budget, Diagnostics *diag);

#endif
