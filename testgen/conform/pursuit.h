/* Playing a test of an open model. Its steps are only what is hoped for. The calls are made as long
 * as the model says what they do; the system's own steps are waited for; and when it leaves the way
 * to the test's purpose, another way is planned from where it is. If that fails too, the test
 * starts over, a limited number of times, and then its targets are *not seen*. */
#ifndef TESTGEN_CONFORM_PURSUIT_H
#define TESTGEN_CONFORM_PURSUIT_H

#include "testgen/conform/runner.h"

enum {
    PURSUIT_ATTEMPTS = 20,       /* at a walk or a named target; a fifth as many at others */
    PURSUIT_SLEEPY_ATTEMPTS = 2, /* at any that takes real time */
    PURSUIT_REPLANS = 8,         /* in one attempt */
    PURSUIT_SPARE_SLEEP = 10000, /* the real milliseconds that a run spends on bonus targets */
};

TestVerdict pursue(Runner *runner, Arena *arena, const Model *model, const Test *test);

#endif
