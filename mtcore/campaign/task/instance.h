/* The planning task of one case, made from PDDL templates or from a model. */
#ifndef MTCORE_CAMPAIGN_TASK_INSTANCE_H
#define MTCORE_CAMPAIGN_TASK_INSTANCE_H

#include "mtcore/campaign/campaign.h"

typedef enum {
    PART_ACTION,
    PART_EFFECT,    /* a conditional effect, or a model's case or transition */
    PART_CONDITION, /* of a precondition */
    PART_GOALS,     /* two kinds of goal that interact */
    PART_KIND_COUNT,
} PartKind;

/* Something in the domain that a plan may exercise. */
typedef struct {
    PartKind kind;
    const char *name; /* the same in every case */
    bool is_exercised;
} Part;

typedef VEC(Part) Parts;

typedef struct Instance Instance;

typedef struct {
    /* The task with only some of its goals; its `task` is NULL if it cannot be made. */
    PlannerInput (*with_goals)(Instance *instance, Arena *arena, const IndexVec *goals);

    /* For a valid plan, or an empty one. NULL after reporting a plan that cannot be replayed. */
    Trace *(*trace)(Instance *instance, const Plan *plan, Diagnostics *diag);

    /* All parts but PART_GOALS, and whether the traced plan exercises each. */
    Parts (*parts)(Instance *instance, Trace *trace);
} InstanceMethods;

/* Embedded as the first member of what the methods need. */
struct Instance {
    const InstanceMethods *methods;
    Arena *arena;
    PlannerInput input;
    StringVec goals;      /* as people read them */
    StringVec goal_kinds; /* see interaction.h */
};

/* Both give NULL after reporting malformed input, or if the budget has run out. They work in the
 * evaluation's arena. */
Instance *instance_from_pddl(const Campaign *campaign, Evaluation *evaluation);
Instance *instance_from_model(const Campaign *campaign, Evaluation *evaluation);

Instance *instance_new(const Campaign *campaign, Evaluation *evaluation);

/* NULL if the evaluation fails. */
const Source *instance_fill(const TemplateFile *file, Evaluation *evaluation);

/* What differs between cases, filled in: the problem, or the model followed by its goals. */
const char *instance_text(const Campaign *campaign, Evaluation *evaluation);

#endif
