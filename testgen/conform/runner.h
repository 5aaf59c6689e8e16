/* Runs tests against a live system. Every step is checked, and the state after it. */
#ifndef TESTGEN_CONFORM_RUNNER_H
#define TESTGEN_CONFORM_RUNNER_H

#include "testgen/conform/observer.h"
#include "testgen/conform/system.h"

typedef struct {
    Arena *arena;
    LiveSystem *system;
    Budget *budget;
    Omissions omissions;
    size_t shrunk_count;
} Runner;

typedef struct {
    Trouble trouble; /* of kind TROUBLE_NONE if the test passed */
    size_t step;     /* where it stopped, from 1; 0 before the first call */
    bool was_cut;    /* by the budget; it has neither passed nor failed */
    Steps shrunk;    /* fewer calls that fail alike in their last; none if there are no fewer */
} TestVerdict;

TestVerdict runner_play(Runner *runner, Arena *arena, const Model *model, const Test *test);

/* Fills in `shrunk`, with a limited number of tries. */
void runner_shrink(Runner *runner, const Model *model, const Test *test, TestVerdict *verdict);

#endif
