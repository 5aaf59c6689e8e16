/* A Target is something that a test should show, with what the test must do to cover it. Criteria
 * make them. */
#ifndef TESTGEN_COVER_TARGET_H
#define TESTGEN_COVER_TARGET_H

#include "frontend/semantics/reach_graph.h"

typedef struct Mutant Mutant;

typedef enum { TARGET_UNKNOWN, TARGET_COVERED, TARGET_UNREACHABLE } TargetStatus;

typedef struct {
    const char *name;      /* unique, and made of the model's own words: "goal empty" */
    const char *criterion; /* as in --cover */
    Position position;
    /* The model names it: an operation, case, state, transition, goal or tag. For the derived
     * targets, to be unreachable is common and no defect of the model. */
    bool is_declared;
    Index operation, transition, state; /* what it is about; each may be NO_INDEX */

    /* A step must meet the first of these that can be reached. Where one of the next two is set,
     * the goals only say where to look: if none can be reached, neither can the target. */
    Goals goals;
    const Goal *then;     /* the very next step must meet this */
    const Mutant *mutant; /* the test must tell it from the model */

    /* Calls that change nothing and have the same title here are made in one test. */
    const char *shared_title;

    bool is_about_frame; /* that its operation keeps a variable that it does not assign */

    Calls calls; /* if there are any, the test must make just these, and the goals do not matter */
    bool is_scenario;      /* each of the calls is under test, and it stands in for no other test */
    bool is_opportunistic; /* it is a target only if a short search finds a test for it */

    TargetStatus status;
    Index test;              /* one that covers it */
    StringVec why;           /* sentences on why it is not covered; may be none */
    const char *why_unknown; /* what the engines say, if they gave up on it */
} Target;

typedef struct {
    Arena *arena;
    const Model *model;
    Store *store;
    uint64_t seed;
    const bool *is_raised; /* for each operation: the machine itself may put it on the queue */
    ReachGraph *graph;     /* from the reset */
    Budget *budget;

    /* Of the criterion at work. */
    const char *criterion;
    bool is_opportunistic;
    size_t first_of_criterion;

    Exprs *case_matches; /* by operation: that each case has a match, once it was asked for */
    Budget deriving;     /* a share of `budget`, so that some is left to cover the targets with */
    Interner names;
    VEC(Target) list;
} Targets;

Targets targets_new(Arena *arena, const Model *model, uint64_t seed, ReachGraph *graph,
                    Budget *budget);

/* False once there are many targets and their share is used up. No more are then added. */
bool targets_have_room(Targets *all);

/* Leaves out the goals whose condition is plainly false, and adds nothing if none is left. The
 * pointer holds until the next call, and is never NULL. */
Target *target_add(Targets *all, Position position, Goals goals, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* A further goal for the target of that name, which is added if it is new. */
void target_add_way(Targets *all, Position position, Goal goal, const char *name);

static inline bool target_is_plain(const Target *target)
{
    return !target->then && !target->mutant && target->calls.count == 0;
}

Goals goals_of(Arena *arena, Goal goal);

/* Goals without a condition. A call that is taken by a case; one that fires a transition; one that
 * the operation does not enable, if such a call may be made at all. */
Goal goal_of_case(Index operation, Index taken);
Goal goal_of_transition(const Targets *all, Index transition);
Goals goals_of_refusal(const Targets *all, Index operation, const Expr *condition);

/* A call that is accepted if possible, else one that ends in an error, else one not enabled. */
Goals goals_of_any_call(const Targets *all, Index operation, const Expr *condition);

Goal goal_with(Goal goal, const Expr *condition);

/* The units of a Budget's work that playing a call takes. */
uint64_t work_of_call(const Model *model);

/* "reserve", or with cases "open/missing". */
const char *case_title(const Targets *all, Index operation, Index taken);

/* The expression in the model's words. */
const char *in_words(const Targets *all, const Expr *expr);

/* Whether a test makes the transition's event itself. */
bool transition_is_called(const Model *model, const Transition *transition);

#endif
