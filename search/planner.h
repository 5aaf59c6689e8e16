/* The planner as a whole: from a lifted task to validated plans. */
#ifndef SEARCH_PLANNER_H
#define SEARCH_PLANNER_H

#include "base/budget.h"
#include "base/diag.h"
#include "pddl/plan.h"

typedef enum {
    PLAN_UNKNOWN, /* gave up at `limit` */
    PLAN_FOUND,
    PLAN_UNSOLVABLE,  /* proved */
    PLAN_UNSUPPORTED, /* the options do not suit the task: see `message` */
    PLAN_BROKEN,      /* a self-check failed: see `message` */
} PlanStatus;

typedef struct {
    uint64_t expanded, generated, evaluated;
    uint64_t stored;                    /* distinct states */
    uint64_t graph_nodes, graph_levels; /* of Graphplan */
} SearchStatistics;

typedef struct {
    PlanStatus status;
    Plan plan;
    bool optimal; /* proved */
    Cost lower_bound;
    Limit limit; /* what cut the search short, also if a plan was found but not proved optimal */
    const char *message;
    SearchStatistics statistics;
} PlanResult;

enum { DEFAULT_WEIGHT = 3 };

/* Zeroed options ask for an optimal plan, by whatever suits the task. */
typedef struct {
    bool fast;             /* any plan will do */
    const char *search;    /* by name, or NULL */
    const char *heuristic; /* by name, or NULL */
    bool keep_irrelevant;  /* no relevance pruning */
    Cost weight;           /* of the estimate in weighted A*; 0 for the default */
    uint32_t effort;       /* of planner_solve_many, as a multiple of the usual; 0 for that */

    /* Told of each new lower bound, and several times a second besides; or NULL. The plan that it
     * is shown has not been validated yet. */
    void (*report)(void *listener, const PlanResult *so_far);
    void *listener;
} PlannerOptions;

/* Reports names that are unknown or do not go together. Solving with such options gives
 * PLAN_UNSUPPORTED. */
bool planner_check_options(const PlannerOptions *options, Diagnostics *diag);

PlanResult planner_solve(Arena *arena, const PddlTask *task, const PlannerOptions *options,
                         Budget *budget);

/* A result for each goal, from one grounding. One cheapest-first exploration answers the shallow
 * goals; each of the rest gets heuristic search on its relevant part of the task, under a work
 * limit of its own; where that does not suffice for a proof, the plan is not `optimal`. */
PlanResult *planner_solve_many(Arena *arena, const PddlTask *task, const PddlGoal *goals,
                               size_t goal_count, const PlannerOptions *options, Budget *budget);

#endif
