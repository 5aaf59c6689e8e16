/* Makes a failure as small and plain as it can be. Runs of calls are left out by delta debugging,
 * and arguments are made plainer, in turn, for as long as the rest still fails in a call of the
 * same operation and in the same way. The model replays each candidate, which gives its expected
 * values and drops the calls that can no longer be made. */
#ifndef TESTGEN_CONFORM_SHRINK_H
#define TESTGEN_CONFORM_SHRINK_H

#include "testgen/conform/runner.h"

typedef enum {
    SHRUNK_NOT_AT_ALL,
    SHRUNK_PARTLY,    /* until the effort or the time was spent */
    SHRUNK_FULLY,     /* no call can be left out */
    SHRUNK_NOT_ALIKE, /* the same calls did not fail in the same way again */
} Shrunk;

typedef struct {
    const Model *model;
    Test test; /* fails in its last step */
    Trouble trouble;
    Shrunk shrunk;
} Counterexample;

/* The test up to the step that failed. */
Counterexample counterexample_of(const Model *model, const Test *test, const TestVerdict *verdict);

/* What is new in the result lives in the runner's arena. */
Counterexample counterexample_shrink(Runner *runner, const Counterexample *example);

#endif
