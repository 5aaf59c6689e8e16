/* Walks through an open model. Their steps are what is hoped for: the system's picks and its own
 * steps are among them. The system is taken to be prompt or slow by turns, and time is spent around
 * the deadlines that have come up, whether or not they still hold. */
#ifndef TESTGEN_WALK_ROAM_H
#define TESTGEN_WALK_ROAM_H

#include "base/bits.h"
#include "base/random.h"
#include "testgen/walk/novelty.h"

/* Steps that are being added to. */
typedef struct {
    Arena *arena;
    const Model *model;
    Interpreter *interp;
    Budget *budget;
    Random random;
    State state; /* after the last */
    Steps steps;
    int64_t now;
    Values deadlines;     /* on that clock, ascending */
    const BitWord *times; /* clock_cells(), once it wanders */
} Roamer;

void roamer_take(Roamer *roamer, const Step *step);

/* False, and no steps, if the system would do too much meanwhile, or leave the bounds. */
bool roamer_wait_until(Roamer *roamer, int64_t instant);

/* Lets the system give the outputs that it has ready; not without end. */
void roamer_hear_out(Roamer *roamer);

/* Makes some of the calls that have a result and change nothing. */
void roamer_ask(Roamer *roamer);

/* Adds those that lie ahead now to its deadlines. */
void roamer_note_deadlines(Roamer *roamer);

/* Asks just before each deadline, on it and just after; also of some that come up meanwhile. */
void roamer_outlast_deadlines(Roamer *roamer);

/* Adds up to so many steps, preferring those with rare features. */
void roamer_wander(Roamer *roamer, size_t length, FeatureCounts *counts);

/* A copy of the model whose wide parameters are tried with awkward values, drawn by the seed. */
const Model *model_with_awkward_arguments(Arena *arena, const Model *model, uint64_t seed);

/* Integers count from `origin`, and all large ones are alike. */
uint64_t value_timeless_hash(Value value, int64_t origin);

/* Its times count from `now`. `times` are the clock_cells(). */
uint64_t state_timeless_hash(const Model *model, const BitWord *times, int64_t now, State state);

#endif
