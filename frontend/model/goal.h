/* A Goal says where a preamble should lead: into a kind of state, or to where a kind of call can be
 * made. That call is not part of the preamble. The compiler turns a Goal into a PDDL goal, and the
 * interpreter finds a call that meets it. */
#ifndef FRONTEND_MODEL_GOAL_H
#define FRONTEND_MODEL_GOAL_H

#include "frontend/model/model.h"

typedef enum {
    GOAL_STATE,       /* `condition` holds */
    GOAL_ENABLED,     /* a call of `operation` is enabled, within the bounds and not ambiguous */
    GOAL_NOT_ENABLED, /* a call of `operation` is not enabled */
    GOAL_FAULT,       /* `condition` faults; or without one, some call does */
} GoalKind;

typedef struct {
    GoalKind kind;
    const char *name; /* for comments in the PDDL */

    /* Read before the call; NULL for none. With an operation it may read the parameters and the
     * inputs, and with `taken` also the objects of that case's match. */
    const Expr *condition;

    /* The rest is NO_INDEX where it does not matter. */
    Index operation; /* may be left open only with `fired` or `entered` */
    Index taken;     /* the case */
    Index fired;     /* a transition that fires before the call has run to completion */
    Index entered;   /* a state that is entered by then, if only in passing */

    bool matters_most; /* of many goals: worth more work before giving up */
    bool is_written;   /* by the user: if its condition faults, that is a fault of the model */
    bool
        ignores_loops; /* of GOAL_FAULT: an engine need not rule out that a machine never settles */

    /* These follow from the condition and are quicker to test, for those who have played the call
     * already: no case before this one is taken, and this holds (unless it is NULL). */
    Index least_case;
    const Expr *core;
} Goal;

typedef VEC(Goal) Goals;

static inline Goal goal_new(GoalKind kind, const char *name, Index operation, const Expr *condition)
{
    return (Goal){kind, name, condition, operation, NO_INDEX, NO_INDEX, NO_INDEX};
}

static inline bool goal_is_about_call(const Goal *goal)
{
    return goal->kind != GOAL_STATE && (goal->kind != GOAL_FAULT || !goal->condition);
}

#endif
