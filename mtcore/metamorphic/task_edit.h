/* Variants of a lifted task. Each shares what it does not change with the original. */
#ifndef MTCORE_METAMORPHIC_TASK_EDIT_H
#define MTCORE_METAMORPHIC_TASK_EDIT_H

#include "pddl/plan.h"

/* A copy whose vectors may be changed, and without the model compiler's promises, which a change
 * may break. */
PddlTask *task_editable(Arena *arena, const PddlTask *task);

/* The same problem, from where the steps of a prefix lead. They must apply. */
PddlTask *task_after(Arena *arena, const PddlTask *task, const Plan *prefix);

/* With just these objects, in this order, and without the facts about any other. NULL if an action,
 * a rule or the goal names another. */
PddlTask *task_with_objects(Arena *arena, const PddlTask *task, const IndexVec *kept);

#endif
