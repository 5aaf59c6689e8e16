/* Where the system is free, a mistake shows only if it also chooses badly, so to have been there
 * once proves little. A *situation* is a step, with all the states that the system may be in, and
 * the same of the step before. A run counts them, to steer its walks and to know when they have
 * met each often enough. */
#ifndef TESTGEN_CONFORM_SITUATIONS_H
#define TESTGEN_CONFORM_SITUATIONS_H

#include "testgen/conform/runner.h"
#include "testgen/conform/trace/checker.h"

/* Those of one attempt. */
typedef struct {
    FeatureCounts *counts; /* the run's */
    const Checker *checker;
    const BitWord *times; /* clock_cells() */
    uint64_t last;
    size_t unknown, rare; /* met for the first time; met again, but not yet often */
} Situations;

Situations situations_new(Runner *runner, const Checker *checker, const BitWord *times);

/* Both are about the step that would come next. Rarity is above 0. */
uint64_t situations_rarity(const Situations *situations, const Call *call);
void situations_note(Situations *situations, const Call *call);

/* Not if most were new: there are then too many to meet each often. */
static inline bool situations_are_worth_repeating(const Situations *situations)
{
    return situations->rare > situations->unknown;
}

#endif
