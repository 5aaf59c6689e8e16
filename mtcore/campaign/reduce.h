/* Moves a trial's row towards another row, for as long as it keeps a property. */
#ifndef MTCORE_CAMPAIGN_REDUCE_H
#define MTCORE_CAMPAIGN_REDUCE_H

#include "mtcore/campaign/trials.h"

typedef bool TrialTest(const Trial *trial, const void *context);

typedef struct {
    const Trial *trial;
    Combination values; /* those that had to stay; the set's constraints may have kept others */
} Reduced;

Reduced trials_reduce(Trials *trials, const ConstraintSet *set, const Trial *from,
                      const Index *towards, TrialTest *has_property, const void *context);

#endif
