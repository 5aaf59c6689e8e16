/* Evaluating conditions in the validator's state. */
#ifndef PDDL_VALIDATE_QUERY_H
#define PDDL_VALIDATE_QUERY_H

#include "pddl/validate/condition.h"
#include "pddl/validate/state.h"

typedef struct Derivations Derivations;

typedef struct {
    Arena *arena;
    const PddlTask *task;
    const IndexVec *objects_by_type;
    AtomState *state;
    Derivations *derivations;
    Conditions agenda; /* a stack, shared by nested searches */
    IndexVec trail;    /* likewise: the variables that they have bound */
    IndexVec pattern;  /* scratch */
} ReplayWorld;

/* The atom with its variables replaced; good until the next call on the world. A binding has an
 * object or NO_INDEX for each variable. */
const Index *world_pattern(ReplayWorld *world, const PddlAtom *atom, const Index *binding);

/* The binding must cover the condition's free variables. */
bool query_holds(ReplayWorld *world, const Condition *condition, Index *binding);

/* Returns whether to stop. */
typedef bool QueryVisitor(void *context, const Index *binding);

/* Visits, perhaps more than once, each way to complete the binding so that all parts of `all` hold.
 * Returns whether it was stopped, which a NULL visitor does at once. */
bool query_search(ReplayWorld *world, const Condition *all, Index *binding, QueryVisitor *visit,
                  void *context);

#endif
