/* One test's talk with a live system of an open model. Each exchange becomes a line of a trace and
 * goes through the checker that `replay` uses, so the two always agree. */
#ifndef TESTGEN_CONFORM_WITNESS_H
#define TESTGEN_CONFORM_WITNESS_H

#include "testgen/conform/runner.h"
#include "testgen/conform/trace/checker.h"

typedef struct {
    Runner *runner;
    Arena *arena;
    const Model *model;
    Interpreter *interp; /* within the bounds, which the checker's is not */
    Checker *checker;
    TraceLines lines;
    bool has_real_clock;
    size_t *heard; /* by operation: outputs so far */

    Steps played;       /* the calls and waits that were sent */
    Interner numbers;   /* names that the system writes without quotes */
    const char **stale; /* by class: the name of the object that was deleted last */

    Trouble trouble;
    const char *doubt; /* why no verdict can be given; or NULL */
} Witness;

Witness witness_new(Runner *runner, Arena *arena, const Model *model, const Targets *targets);

/* These are false once the test is over: there is trouble or doubt, or the budget has run out. A
 * real clock may end a wait at any output. */
bool witness_reset(Witness *witness);
bool witness_call(Witness *witness, const Call *call);
bool witness_wait(Witness *witness, int64_t duration);

/* Whether the model says what the call does, within the bounds, wherever the system may be. */
bool witness_may_call(Witness *witness, const Call *call);

/* Adds to a mismatch what led up to it. */
void witness_explain(Witness *witness);

#endif
