/* One row, run and judged. */
#ifndef MTCORE_CAMPAIGN_TRIAL_H
#define MTCORE_CAMPAIGN_TRIAL_H

#include "mtcore/campaign/store.h"
#include "mtcore/queue/queue.h"

/* The checks in their order. A trial ends at the first that it fails, except that the last two are
 * both made of every valid plan. */
typedef enum {
    CHECK_NONE,
    CHECK_INPUT,       /* the task can be read */
    CHECK_LEGALITY,    /* its goals are not provably impossible */
    CHECK_CONVERGENCE, /* the planner gives a plan within the limits */
    CHECK_VALIDITY,
    CHECK_REQUIREMENT,
    CHECK_OPTIMALITY,
} TrialCheck;

typedef struct {
    TrialCheck check;
    const char *title; /* the same wherever the same thing is wrong */
    const char *details;
    IndexVec steps; /* those that the details name, from 1 */
} TrialFinding;

typedef enum { TRIAL_PASSED, TRIAL_FAILED, TRIAL_SET_ASIDE, TRIAL_NOT_RUN } TrialVerdict;

typedef struct {
    Arena *arena;
    const Index *row;
    Limit limit;        /* that cut it short */
    TrialCheck reached; /* the last check made; CHECK_NONE if the trial was cut short */
    VEC(TrialFinding) findings;
    Diagnostics trouble; /* what is wrong with the campaign itself, or with the machine */

    bool was_stored; /* the answer comes from an earlier run */
    double seconds;
    const char *output;
    StringVec conflict;
    bool optimality_is_open;

    bool has_plan; /* a valid one; then */
    Cost cost;
    StringVec steps, actions;
    BitWord *triggered; /* requirements that had something to check */
    Parts exercised;
    StringVec goal_kinds; /* one that several goals have is there twice */
} Trial;

typedef struct {
    const Campaign *campaign;
    AnswerStore *store;         /* or NULL */
    const PlannerSpec *planner; /* instead of the campaign's, or NULL */
    bool wants_conflict;
} TrialSetup;

/* A trial that waits for its planner. */
typedef struct Judging Judging;

/* Makes the task, in `scratch`. If no planner need be run, it judges the trial at once and returns
 * NULL; otherwise it fills in the job, whose run trial_finish() must get. Both are thread-safe. */
Judging *trial_begin(Arena *scratch, const TrialSetup *setup, Trial *trial, const Budget *budget,
                     Job *job);
void trial_finish(Judging *judging, const PlannerRun *run);

TrialVerdict trial_verdict(const Trial *trial);
const char *trial_verdict_name(TrialVerdict verdict);
const char *trial_check_name(TrialCheck check);

/* NULL if it has no finding with that title. */
const TrialFinding *trial_finding(const Trial *trial, const char *title);

/* The planner's command with the case's values in it. NULL after errors. */
const PlannerSpec *trial_planner(const Campaign *campaign, Evaluation *evaluation);

#endif
