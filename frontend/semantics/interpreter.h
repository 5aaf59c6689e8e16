/* The inside of an Interpreter, for the files of this folder. */
#ifndef FRONTEND_SEMANTICS_INTERPRETER_H
#define FRONTEND_SEMANTICS_INTERPRETER_H

#include "frontend/semantics/machine.h"

/* The cases and values that a call lets the system pick from, so that they are not listed anew for
 * each outcome. It begins empty. */
typedef struct {
    const struct Alternative *items;
    size_t count;
    Guess guess;
} KeptWays;

struct Interpreter {
    const Model *model;
    Evaluator *evaluator;
    Arena *scratch;     /* cleared by each call */
    IndexVec contracts; /* the operations that can be called, and are no transition's event */
    MachineSetup machine;
    bool has_inputs;
    KeptWays *kept; /* for the call that is about to be played; or NULL */

    /* With time. The timers are set anew in the middle of a rehearsal, so each has its own. */
    Drift *drift, *spare_drift;
    Arena *clock_scratch, *rehearsal_scratch;
};

/* Binds the arguments, and makes the evaluator's state the given one with the inputs set. */
void interp_prepare(Interpreter *interp, State state, const Call *call);

/* inputs.c. One that the inputs which have been read contradict, or NULL. */
const Expr *interp_broken_assumption(Interpreter *interp, State with_inputs);

/* interp_call() for a call whose arguments are known to be in order. */
void interp_play(Interpreter *interp, Arena *arena, State state, const Call *call,
                 Outcome *outcome);

/* For each further outcome of one call in one state. */
void interp_play_again(Interpreter *interp, Arena *arena, State state, const Call *call,
                       KeptWays *kept, Outcome *outcome);

/* interp_play() without regard to time: neither what is due nor the timers are looked at. */
void interp_play_untimed(Interpreter *interp, Arena *arena, State state, const Call *call,
                         Outcome *outcome);

/* Whether interp_play_untimed() would find it enabled, or else a fault. */
bool interp_is_enabled(Interpreter *interp, State state, const Call *call);

/* calls.c. Whether that holds for any arguments. */
bool interp_has_enabled_call(Interpreter *interp, Arena *arena, State state, Index operation);

/* clock.c: interp_play() for a model with time, and the timers of the initial state. */
void clock_play(Interpreter *interp, Arena *arena, State state, const Call *call, Outcome *outcome);
void clock_start(Interpreter *interp, Outcome *reset);

#endif
