/* Makes a race that has failed as small as it can be. Calls are left out by delta debugging, each
 * racer with its client. A race fails only now and then, so each candidate gets many times the
 * rounds that the failure took. */
#ifndef TESTGEN_CONFORM_RACE_FINDING_H
#define TESTGEN_CONFORM_RACE_FINDING_H

#include "testgen/conform/race/round.h"
#include "testgen/conform/shrink.h"

typedef struct {
    Race race;
    Pace pace;
    Round round; /* one that failed */
    Shrunk shrunk;
} RaceFinding;

/* What is new in the result lives in the runner's arena. */
RaceFinding race_finding_shrink(Track *track, RaceFinding finding, size_t rounds_taken);

#endif
