/* Walks without end against a live system, in sizes that grow. The model is never compiled.
 *
 * The walks are those of walker.h, with one count of features for all, so that each tries what none
 * before it has. If the system's replies carry fingerprints, the way to each new one is kept, and
 * later walks go on from there, as a fuzzer does with inputs that reach new code.
 *
 * Memory stays level: the counts and the kept ways have a fixed size, and the model, whose store
 * grows with every value, is built afresh now and then. */
#ifndef TESTGEN_CONFORM_SOAK_H
#define TESTGEN_CONFORM_SOAK_H

#include "testgen/conform/runner.h"

typedef struct Soak Soak;

/* With `may_grow`, the bounds are doubled again and again, by model_grown(). */
Soak *soak_new(Arena *arena, const Model *model, uint64_t seed, bool may_grow);

/* It holds until the next walk, unless soak_keep() is called first. */
typedef struct {
    const Model *model;
    const Test *test;
    TestVerdict verdict;
} SoakWalk;

/* Makes the next walk and plays it. The model must have an initial state. */
SoakWalk soak_walk(Soak *soak, Runner *runner);

void soak_keep(Soak *soak);

typedef struct {
    size_t walks, calls;
    size_t fingerprints; /* about how many different ones */
    size_t size;         /* of the collections that walks now fill */
} SoakCounts;

SoakCounts soak_counts(const Soak *soak);

#endif
