/* Runs tests against a live system. Every step is checked, and the state after it. */
#ifndef TESTGEN_CONFORM_RUNNER_H
#define TESTGEN_CONFORM_RUNNER_H

#include "testgen/conform/observer.h"
#include "testgen/conform/recorder.h"
#include "testgen/conform/system.h"
#include "testgen/walk/novelty.h"

typedef struct {
    Arena *arena;
    LiveSystem *system;
    Budget *budget;
    Omissions omissions;
    Recorder *recorder; /* or NULL */

    FeatureCounts situations; /* of an open model: see situations.h */
    bool skips_time;          /* the system was seen to wait in next to no time */

    /* For a real clock, in milliseconds. */
    int64_t slack, longest_wait;
    int64_t slept, spare_sleep_used;
    const char *missing_output; /* while such a failure is shrunk: all that the last wait is for */
} Runner;

/* A reply's "fingerprint": any text by which the system tells its inner states apart. */
typedef struct {
    uint64_t hash;
    size_t step; /* after which it was given */
} Fingerprint;

typedef VEC(Fingerprint) Fingerprints;

typedef struct {
    Trouble trouble; /* of kind TROUBLE_NONE if the test passed */
    size_t step;     /* where it stopped, from 1; 0 before the first call */
    bool was_cut;    /* by the budget; it has neither passed nor failed */
    Fingerprints fingerprints;

    /* Of an open model. */
    const char *doubt; /* why it has neither passed nor failed, though it was not cut; or NULL */
    const Test
        *played; /* unless it passed: the calls and waits that were sent, which `step` counts */
    Calls sent;  /* the same, with the system's own values in the place of their stand-ins */
    StringVec not_seen; /* its targets that the system never chose */
} TestVerdict;

/* Checks the state only after every `period` steps, and after the last. Each look costs a round
 * trip. */
TestVerdict runner_play_sparsely(Runner *runner, Arena *arena, const Model *model, const Test *test,
                                 size_t period);

TestVerdict runner_play(Runner *runner, Arena *arena, const Model *model, const Test *test);

/* For the requests that a system may not refuse. If the reply is not in order, the system is
 * stopped. */
bool reply_is_proper(LiveSystem *system, Arena *arena, const Doc *request, const Doc *reply,
                     Trouble *trouble);

Trouble trouble_copy(Arena *arena, const Trouble *trouble);

#endif
