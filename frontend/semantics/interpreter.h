/* The inside of an Interpreter, for the files of this folder. */
#ifndef FRONTEND_SEMANTICS_INTERPRETER_H
#define FRONTEND_SEMANTICS_INTERPRETER_H

#include "frontend/semantics/machine.h"

struct Interpreter {
    const Model *model;
    Evaluator *evaluator;
    Arena *scratch;     /* cleared by each call */
    IndexVec contracts; /* the operations that can be called, and are no transition's event */
    MachineSetup machine;
    bool has_inputs;
};

/* Binds the arguments, and makes the evaluator's state the given one with the inputs set. */
void interp_prepare(Interpreter *interp, State state, const Call *call);

/* inputs.c. One that the inputs which have been read contradict, or NULL. */
const Expr *interp_broken_assumption(Interpreter *interp, State with_inputs);

/* interp_call() for a call whose arguments are known to be in order. */
void interp_play(Interpreter *interp, Arena *arena, State state, const Call *call,
                 Outcome *outcome);

#endif
