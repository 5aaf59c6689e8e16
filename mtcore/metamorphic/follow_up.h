/* Follow-up problems, and what a planner's answer to one says about it.
 *
 * No relation is taken on trust. A follow-up only says how plans carry over between it and the
 * source problem; a violation is a carried-over plan that the validator accepts, and that costs
 * less than the planner's own plan for that problem. */
#ifndef MTCORE_METAMORPHIC_FOLLOW_UP_H
#define MTCORE_METAMORPHIC_FOLLOW_UP_H

#include "base/random.h"
#include "mtcore/planners/runner.h"

typedef enum {
    RELATION_CHEAPER_PLAN,    /* no follow-up: the source answer against our own search */
    RELATION_REACHABLE_STATE, /* the paper's: cost(source) <= k + cost(from a state reached at k) */
    RELATION_SUFFIX,          /* from a state of its own plan, just the rest is needed */
    RELATION_RENAMING,
    RELATION_IRRELEVANT_OBJECTS,
    RELATION_SCALED_COSTS,
    RELATION_WEAKENED_GOAL,
    RELATION_ADDED_ACTION,
    RELATION_VALID_PLAN, /* no follow-up, and always checked: the source plan is valid */
} MetamorphicRelation;

/* All but the last, in order. */
#define RELATION_CHOICES                                                                           \
    "cheaper-plan|reachable-state|suffix|renaming|irrelevant-objects|scaled-costs|weakened-goal|"  \
    "added-action"

const char *relation_name(Arena *arena, MetamorphicRelation relation);

typedef struct {
    MetamorphicRelation relation;
    const char *description; /* "from a state reached at cost 3" */
    const PddlTask *task;
    const Plan *known; /* a valid plan for it, or NULL */

    /* A plan for it becomes one for the source problem when `prefix` is put before it, and its
     * actions and objects are looked up in these tables (NULL where they are the same). */
    Plan prefix;
    const Index *source_action, *source_object;
} FollowUp;

typedef VEC(FollowUp) FollowUps;

/* From where a prefix leads. */
FollowUp follow_up_after(Arena *arena, const PddlTask *task, const Plan *prefix);

/* From where the first `cut` steps of a valid plan lead; the rest of it is known. */
FollowUp follow_up_along(Arena *arena, const PddlTask *task, const Plan *plan, size_t cut,
                         MetamorphicRelation relation);

/* Sets `known` to the plan, with its cost in the follow-up, if it is valid there. */
void follow_up_know(Arena *arena, FollowUp *follow_up, const Plan *plan);

/* Adds the follow-ups of one of the relations from RELATION_RENAMING to RELATION_ADDED_ACTION,
 * unless it does not suit the task. `plan` is valid. */
void follow_ups_add_variants(Arena *arena, FollowUps *follow_ups, MetamorphicRelation relation,
                             const PddlTask *task, const Plan *plan, Random *random);

typedef enum {
    VERDICT_OPTIMAL, /* proved */
    VERDICT_NO_VIOLATION_FOUND,
    VERDICT_NO_ANSWER,
    VERDICT_NOT_OPTIMAL, /* this and the next are findings */
    VERDICT_INCOMPLETE,
    VERDICT_INVALID_PLAN,
} Verdict;

const char *verdict_name(Verdict verdict);

static inline bool verdict_is_finding(Verdict verdict)
{
    return verdict >= VERDICT_NOT_OPTIMAL;
}

typedef struct {
    Verdict verdict; /* VERDICT_NO_VIOLATION_FOUND if it is none */
    MetamorphicRelation relation;
    const char *message;
    const FollowUp *follow_up; /* NULL if the source answer is enough */
    const PlannerRun *run;     /* on the follow-up */
    const Plan *witness;       /* the cheaper plan, or the one that exists after all */
    bool blames_source;        /* and so the witness is for the source problem */
} Violation;

/* The planner's answer to the source problem, against the result of our own search. */
Violation source_judge(Arena *arena, const PlannerRun *run, const PlanResult *reference);

/* `source` is the planner's valid plan for `task`. */
Violation follow_up_judge(Arena *arena, const PddlTask *task, const Plan *source,
                          const FollowUp *follow_up, const PlannerRun *run);

#endif
