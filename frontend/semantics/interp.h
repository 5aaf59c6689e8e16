/* The reference interpreter: the plain meaning of a model. Every plan is replayed here, and the
 * replay supplies a test's expected values. States are never changed once made. */
#ifndef FRONTEND_SEMANTICS_INTERP_H
#define FRONTEND_SEMANTICS_INTERP_H

#include "base/budget.h"
#include "frontend/model/goal.h"
#include "frontend/semantics/eval.h"

typedef struct {
    Index operation;
    const Value *arguments;
    IndexVec inputs; /* the input variables that are true */
    /* Which way the system takes at each fork, as they come up; the first where this ends. So a
     * call with its picks has one outcome, and a plan says what it hopes for. */
    IndexVec picks;
} Call;

typedef VEC(Call) Calls;

Call call_copy(Arena *arena, const Model *model, const Call *call);
bool call_passes(const Model *model, const Call *call, ValueKind kind); /* as an argument */

static inline const Locals *call_params(const Model *model, const Call *call)
{
    return &model->operations.items[call->operation].params;
}

typedef enum {
    OUTCOME_TAKEN, /* enabled; refused all the same if its case has an `error` */
    OUTCOME_NOT_ENABLED,
    OUTCOME_OUT_OF_BOUNDS,
    OUTCOME_AMBIGUOUS,
    OUTCOME_FAULT,
    OUTCOME_OVERDUE, /* the system must take a step of its own first */
} OutcomeKind;

/* Two transitions of one state that were enabled together. */
typedef struct {
    Index winner, loser;
} Overlap;

typedef VEC(Overlap) Overlaps;

typedef struct {
    const Local *name;
    Value value;
} Chosen;

typedef VEC(Chosen) ChosenValues;

/* Of a type with too many values, only the samples and the clues were tried for a choice. That is
 * enough if the system has told the value in the place named. */
typedef enum { GUESS_NONE, GUESS_IN_RESULT, GUESS_IN_STATE, GUESS_UNTOLD } Guess;

typedef struct {
    OutcomeKind kind;
    State state; /* the one before, unless the call was taken */
    Index taken; /* the case */
    int64_t cost;
    bool refused;
    bool is_undefined; /* not enabled, and the model does not say what happens then */
    const char *code;
    const Results *returns;    /* NULL if there is no result to compare */
    const Value *results;      /* one for each of them */
    IndexVec created, deleted; /* slots */
    IndexVec fired, entered;   /* transitions and states, in order */
    IndexVec inputs_read;
    StringVec actions;
    Overlaps overlaps; /* only after interp_watch_overlaps() */
    Fault why; /* for the last four kinds: the bound, the two matches, the fault, the step */
    const StringVec *codes; /* if the system may give any of several; `code` is the first */
    IndexVec picks, forks;  /* at each fork the way that was taken, and how many there were */
    ChosenValues chosen;
    Guess guess;
} Outcome;

/* `code` may be NULL. */
bool outcome_allows_code(const Outcome *outcome, const char *code);

/* A machine that is not stable after so many microsteps is taken never to be. */
enum { MACHINE_MICROSTEP_LIMIT = 100000 };

typedef struct Interpreter Interpreter;

Interpreter *interp_new(Arena *arena, const Model *model);
void interp_watch_overlaps(Interpreter *interp);

/* The initial state, with the machine entered and run to completion. */
Outcome interp_reset(Interpreter *interp, Arena *arena);

/* The same, but false after reporting that there is no initial state. */
bool interp_start(Interpreter *interp, Arena *arena, Outcome *reset, Diagnostics *diag);

typedef VEC(Outcome) Outcomes;

/* More ways than these, at one fork or for one call, are outside the bounds. */
enum { INTERP_MAX_OUTCOMES = 10000 };

/* The meaning of a model: all that a call may do in a state, whatever its picks. A step of the
 * system's own is made like a call, and so is `wait`: see clock.h. */
Outcomes interp_step(Interpreter *interp, Arena *arena, State state, const Call *call);

/* The one that the call's picks lead to. Unless the model is open, there is no other. */
Outcome interp_call(Interpreter *interp, Arena *arena, State state, const Call *call);

/* Until it is called again, a choice from a type with too many values is also tried with each value
 * that stands anywhere in these. They must live that long. */
void interp_take_clues(Interpreter *interp, const Doc *const *docs, size_t count);

typedef struct {
    Call call;
    Outcome outcome;
} Step;

typedef VEC(Step) Steps;

Steps interp_replay(Interpreter *interp, Arena *arena, State start, const Calls *calls);

/* Every call of the operation that can be made in the state, in a fixed order, with its outcome.
 * Objects range over the live ones, and inputs over those combinations that the call can tell
 * apart. There is a step for each outcome. */
Steps interp_try_all(Interpreter *interp, Arena *arena, State state, Index operation);

/* Appends those of the same steps whose calls are enabled. False if the budget ran out first;
 * to hold more than INTERP_MAX_STEPS counts as too much work for any budget. */
enum { INTERP_MAX_STEPS = 1000000 };
bool interp_try_enabled(Interpreter *interp, Arena *arena, State state, Index operation,
                        Budget *budget, Steps *steps);

/* How many combinations of data it is tried with. */
double calls_to_try(const Model *model, Index operation);

/* Whether those are few enough for interp_try_all(). */
bool calls_can_be_listed(const Model *model, Index operation);

/* Whether a test may make the call at all. */
bool step_is_playable(const Model *model, const Step *step);

/* As interp_try_enabled(), for all operations in their order. */
bool interp_enabled_steps(Interpreter *interp, Arena *arena, State state, Budget *budget,
                          Steps *steps);

/* The operations that may be enabled in the state, ascending: all that can be called, but events
 * that no active state has a transition for. */
IndexVec interp_candidates(Interpreter *interp, Arena *arena, State state);

/* Whether the state meets the goal; if that takes a call, `*step` is the first such. */
bool interp_meets(Interpreter *interp, Arena *arena, State state, const Goal *goal, Step *step);

/* The same, but quicker, given what interp_enabled_steps() found. */
bool interp_meets_among(Interpreter *interp, Arena *arena, State state, const Steps *enabled,
                        const Goal *goal, Step *step);

/* Whether the goal's condition is about the arguments alone, and none that are tried meet it. */
bool interp_arguments_rule_out(Interpreter *interp, Arena *arena, const Goal *goal);

/* False if the case, by itself, has no match for the call and does not fault. */
bool interp_case_may_match(Interpreter *interp, State state, const Call *call, const Case *body);

/* Whether the condition of a goal about the state faults there. */
bool interp_goal_faults(Interpreter *interp, Arena *arena, State state, const Goal *goal,
                        Fault *fault);

/* What it has evaluated since it was last asked, in the units of a Budget. */
uint64_t interp_take_work(Interpreter *interp);

/* That of very long comprehensions alone, for those who charge each call a flat amount. */
uint64_t interp_take_long_work(Interpreter *interp);

/* Whether the step, made in `before`, is one that the goal is about, or leads to such a state. */
bool interp_step_meets(Interpreter *interp, State before, const Step *step, const Goal *goal);

/* Bytes that are equal exactly for states that differ only in the names of their objects. */
InternKey interp_state_key(Interpreter *interp, Arena *arena, State state);

#endif
