/* The compiler from a model to PDDL, in three stages:
 *
 *   moves/   spell the model out as guarded simultaneous writes, in the small logic of logic/
 *   logic/   find the values that each variable and term can take
 *   emit/    write moves as actions, arithmetic as tables, and the rest as derived predicates
 *
 * The task agrees with the interpreter wherever the model has no fault; a call that faults may or
 * may not apply, but a goal can ask for such a call. Ambiguity cannot be decided in PDDL, so either
 * every match may be taken, which allows too much, or a guard asks that all matches plainly do the
 * same, which allows too little. */
#ifndef FRONTEND_EXPORT_PDDL_COMPILE_H
#define FRONTEND_EXPORT_PDDL_COMPILE_H

#include "base/budget.h"
#include "frontend/semantics/reach_graph.h"
#include "pddl/plan.h"

typedef enum {
    ACTION_CALL,  /* its first parameters are the operation's */
    ACTION_INPUT, /* makes an input true for the next call */
    ACTION_MICROSTEP,
} ActionRole;

typedef struct {
    ActionRole role;
    Index subject; /* the operation, or the input variable */
    Index taken;   /* the case of a call */
    bool fires_one;
    Index transition;
    size_t choice_count; /* so many parameters follow the arguments, for what the system picks */
} ActionMeaning;

/* A PDDL goal does not ask whether the call that its goal is about will stay within the bounds
 * while the machine runs to completion. A goal has one of them, or two if it can be met both by a
 * call itself and in the microsteps after one, or none if it is too large to compile. */
typedef struct {
    Index goal;
    bool includes_call; /* its plans end in the middle of the call that the goal is about */
} GoalMeaning;

typedef struct Emitter Emitter;

typedef struct {
    const Model *model;
    PddlTask *task; /* with the first of `pddl_goals` */
    const PddlGoal *pddl_goals;
    const GoalMeaning *goal_meanings;
    size_t goal_count;
    const ActionMeaning *actions; /* for each action */
    Emitter *emitter;
} Compiled;

typedef struct {
    State start;
    const Goal *goals;
    size_t goal_count;
    const bool *guarded; /* for each operation, whether to guard it against ambiguity; or NULL */
    ReachGraph *graph;   /* from the same start, if somebody has one; or NULL */
} CompileRequest;

/* NULL if the budget ran out, or after reporting what is too large. Of several goals, one that is
 * too large is left out with a warning. */
const Compiled *compile_model(Arena *arena, const Model *model, const CompileRequest *request,
                              Budget *budget, Diagnostics *diag);

/* False if it is plain that no call can fault, in whatever state. */
bool calls_may_fault(Arena *arena, const Model *model);

/* The calls that a plan stands for. */
Calls compiled_calls(Arena *arena, const Compiled *compiled, const Plan *plan);

/* The atoms, tables aside, that stand for a reachable state of the model. */
PddlFacts compiled_state(Arena *arena, const Compiled *compiled, State state);

#endif
