/* Testing a planner's claim to be optimal, on one task. */
#ifndef MTCORE_METAMORPHIC_CHECK_H
#define MTCORE_METAMORPHIC_CHECK_H

#include "mtcore/metamorphic/follow_up.h"
#include "mtcore/metamorphic/select.h"
#include "mtcore/mutants/mutant.h"
#include "mtcore/queue/queue.h"

typedef uint32_t RelationSet; /* a bit for each MetamorphicRelation */

enum { ALL_RELATIONS = (1 << RELATION_VALID_PLAN) - 1, USUAL_EFFORT_SECONDS = 5 };

typedef struct {
    const PlannerSpec *planner;
    RunLimits limits; /* of each of its runs */
    RelationSet relations;
    Selection selection;
    size_t follow_up_count; /* from reachable states: the paper's N_max */
    size_t state_count;     /* generated, to select from */
    MutantSet guides;
    bool stable_only; /* for a compiled model: see select.h */
    uint64_t work;    /* for our own search */
    const char *cache_folder;
    uint64_t seed;
    size_t jobs;
    Queue *queue; /* that runs the planner; NULL for `jobs` threads here */
} CheckOptions;

/* Every relation, with the default selection and effort, on one thread. */
CheckOptions check_options_usual(const PlannerSpec *planner, RunLimits limits);

typedef VEC(Violation) Violations;

typedef struct {
    Verdict verdict;
    PlannerRun source;
    PlanResult reference; /* of our own search; PLAN_UNKNOWN if there was none */
    FollowUps follow_ups;
    const PlannerRun *runs; /* for each follow-up */
    Violations violations;  /* the first has the verdict */
} CheckResult;

/* A failure of the environment or of a self-check is reported. When the budget runs out, the
 * verdict is on what was done by then. */
CheckResult optimality_check(Arena *arena, const PlannerInput *input, const CheckOptions *options,
                             Budget *budget, Diagnostics *diag);

#endif
