/* What a rule and its sub-rules ask for, before conflicts between the changes are settled. */
#ifndef FRONTEND_EXPORT_PDDL_MOVES_CHANGES_H
#define FRONTEND_EXPORT_PDDL_MOVES_CHANGES_H

#include "frontend/export/pddl/moves/world.h"

/* For all `locals` where `condition` holds, something happens to `object`. */
typedef struct {
    Nodes locals;
    Node *condition;
    Node *object;
    Index class; /* the object is of it */
    Index field; /* with `value`, for a set or an unlink */
    Node *value;
} Change;

typedef VEC(Change) Changes;

typedef struct {
    Changes creations, unlinks, sets, deletions;
    Node **created_count; /* for each class */
} RuleChanges;

/* Adds to the move a parameter for each object that the rule itself creates, and to its guard that
 * there are free slots. */
RuleChanges changes_of_rule(World *world, const Rule *rule, Move *move);

#endif
