/* Plays a race once against a live system, and has the checker judge all that it did. The first
 * client resets, makes the preamble and the postamble, and observes. */
#ifndef TESTGEN_CONFORM_RACE_ROUND_H
#define TESTGEN_CONFORM_RACE_ROUND_H

#include "base/random.h"
#include "testgen/conform/runner.h"
#include "testgen/conform/trace/history.h"
#include "testgen/suite/race/race.h"

/* What the rounds of one model share. */
typedef struct {
    Runner *runner;
    const Model *model;
    Interpreter *interp;
    Checker *checker;
    Random random;
} Track;

Track *track_new(Runner *runner, const Model *model, uint64_t seed);

typedef enum {
    PACE_AT_ONCE,
    PACE_IN_TURN, /* each racer has its own client still, but waits for the one before */
} Pace;

typedef enum {
    ROUND_PASSED,
    ROUND_FAILED,
    ROUND_STRAYED, /* the system made other choices than the preamble needs */
    ROUND_UNKNOWN, /* a limit was reached */
} RoundEnd;

typedef struct {
    RoundEnd end;
    size_t calls;
    Trouble trouble;      /* if it failed */
    const Breach *breach; /* if it did so for want of an order */
} Round;

/* The race must be playable. Its racers lead in turn, by the round's number, which counts from 0.
 */
Round round_play(Track *track, Arena *arena, const Race *race, Pace pace, size_t number);

#endif
