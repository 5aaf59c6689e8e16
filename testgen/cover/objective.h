/* An Objective is a target together with what a test must do to cover it. Criteria make them. */
#ifndef TESTGEN_COVER_OBJECTIVE_H
#define TESTGEN_COVER_OBJECTIVE_H

#include "testgen/suite/suite.h"

typedef struct Mutant Mutant;

typedef struct {
    Target target;

    /* A step must meet the first of these that can be reached. Where one of the next two is set,
     * the aims only say where to look: if none can be reached, neither can the target. */
    Aims aims;
    const Aim *then;      /* the very next step must meet this */
    const Mutant *mutant; /* the test must tell it from the model */

    /* For a call that changes nothing: the title of one test that all with this title share. */
    const char *company;

    Calls calls; /* if there are any, the test must make just these, and the aims do not matter */
    bool is_scenario;      /* each of the calls is under test, and it stands in for no other test */
    bool is_opportunistic; /* it is a target only if a short search finds a test for it */
} Objective;

typedef struct {
    Arena *arena;
    const Model *model;
    Store *store;
    uint64_t seed;
    const bool *is_raised; /* for each operation: the machine itself may put it on the queue */
    Budget *budget;

    /* Of the criterion at work. */
    const char *criterion;
    bool is_opportunistic;
    size_t first_of_criterion;

    Interner names;
    VEC(Objective) list;
} Objectives;

Objectives objectives_new(Arena *arena, const Model *model, uint64_t seed, Budget *budget);

/* Leaves out the aims whose condition is plainly false, and adds nothing if none is left. The
 * pointer holds until the next call, and is never NULL. */
Objective *objective_add(Objectives *all, Position position, Aims aims, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* A further aim for the objective of that name, which is added if it is new. */
void objective_add_way(Objectives *all, Position position, Aim aim, const char *name);

static inline bool objective_is_plain(const Objective *objective)
{
    return !objective->then && !objective->mutant && objective->calls.count == 0;
}

Aims aims_of(Arena *arena, Aim aim);

/* Aims without a condition. A call that is taken by a case; one that fires a transition; one that
 * the operation does not enable, if such a call may be made at all. */
Aim aim_of_case(Index operation, Index taken);
Aim aim_of_transition(const Objectives *all, Index transition);
Aims aims_of_refusal(const Objectives *all, Index operation, const Expr *condition);

/* A call that is accepted if possible, else one that ends in an error, else one not enabled. */
Aims aims_of_any_call(const Objectives *all, Index operation, const Expr *condition);

Aim aim_with(Aim aim, const Expr *condition);

/* The units of a Budget's work that playing a call takes. */
uint64_t work_of_call(const Model *model);

/* "reserve", or with cases "open/missing". */
const char *case_title(const Objectives *all, Index operation, Index taken);

/* The expression in the model's words. */
const char *in_words(const Objectives *all, const Expr *expr);

/* Whether a test makes the transition's event itself. */
bool transition_is_called(const Model *model, const Transition *transition);

#endif
