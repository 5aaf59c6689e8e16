/* One test's talk with a live system. Each exchange becomes a line of a trace and goes through the
 * checker that `replay` uses, so the two always agree. Where the model leaves the system no choice,
 * the checker has one state, and each line comes with its step of the test's script. */
#ifndef TESTGEN_CONFORM_WITNESS_H
#define TESTGEN_CONFORM_WITNESS_H

#include "testgen/conform/runner.h"
#include "testgen/conform/stand_ins.h"
#include "testgen/conform/trace/checker.h"

typedef struct {
    Runner *runner;
    Arena *arena;
    const Model *model;
    Checker *checker;
    const Script *script; /* NULL for an open model */
    Recorder *recorder;   /* or NULL */
    size_t step;          /* the calls and waits that were sent */
    Fingerprints fingerprints;

    /* Of an open model. */
    Interpreter *interp; /* within the bounds, which the checker's is not */
    TraceLines lines;
    StandIns *stand_ins;
    Steps played; /* with those */
    Calls sent;   /* the same, with the real values */
    bool has_real_clock;
    size_t *heard; /* by operation: outputs so far */

    Trouble trouble;
    const char *doubt; /* why no verdict can be given; or NULL */
} Witness;

Witness witness_new(Runner *runner, Arena *arena, const Model *model, const Targets *targets);
Witness witness_of_script(Runner *runner, Arena *arena, const Model *model, const Script *script);

/* These are false once the test is over: there is trouble or doubt, or the budget has run out. A
 * real clock may end a wait at any output. */
bool witness_reset(Witness *witness);
bool witness_take(Witness *witness, const ScriptStep *step, bool observes);
bool witness_call(Witness *witness, const Step *hoped);
bool witness_wait(Witness *witness, int64_t duration);

/* A copy of one of the states that the system may be in, as plans see it. */
State witness_state(const Witness *witness, Arena *arena, size_t which);

/* Whether the model says what the call does, within the bounds, wherever the system may be. */
bool witness_may_call(Witness *witness, const Call *call);

/* Adds to a mismatch what led up to it. */
void witness_explain(Witness *witness);

/* `is_well` is what the last of the requests returned. */
TestVerdict witness_verdict(const Witness *witness, Arena *arena, bool is_well);

#endif
