/* A planner's answer to a specimen, held against the truth. */
#ifndef MTCORE_HUNT_ANSWER_H
#define MTCORE_HUNT_ANSWER_H

#include "mtcore/hunt/specimen.h"

typedef enum {
    ANSWER_NONE, /* it was not run, or was cut short by the hunt's own limit */
    ANSWER_RIGHT,
    ANSWER_GAVE_UP,
    ANSWER_TIMED_OUT, /* or ran out of memory */
    ANSWER_REFUSED,
    ANSWER_IMPOSSIBLE, /* the planner cannot be started, or a self-check of ours failed */

    ANSWER_NOT_OPTIMAL, /* this and the next are faults */
    ANSWER_INCOMPLETE,
    ANSWER_INVALID_PLAN,
    ANSWER_WRONG_COST,
    ANSWER_CRASH,
    ANSWER_KIND_COUNT
} AnswerKind;

typedef struct {
    AnswerKind kind;
    const char *message;            /* unless it is right */
    const char *plan_text, *output; /* of a fault; the first may be NULL */
    bool was_killed;                /* by a signal */
} Answer;

typedef struct {
    const PlannerSpec *planner;
    RunLimits limits;
    bool is_satisficing; /* a dearer plan is no fault */
} Quarry;

/* The answer keeps nothing of the run. */
Answer answer_judge(Arena *arena, const Quarry *quarry, const Specimen *specimen,
                    const PlannerRun *run);

static inline bool answer_is_fault(AnswerKind kind)
{
    return kind >= ANSWER_NOT_OPTIMAL;
}

/* "right", "not-optimal", ... */
const char *answer_name(AnswerKind kind);

#endif
