/* What a hunt has learnt about which tasks are worth sending. A task has at most one feature that
 * the planner has yet to accept, so a refusal mostly has one suspect. Some features are refused
 * only in some uses, and those are sent the less often the more they are. */
#ifndef MTCORE_HUNT_REPERTOIRE_H
#define MTCORE_HUNT_REPERTOIRE_H

#include "base/random.h"
#include "mtcore/hunt/feature.h"

typedef struct {
    uint64_t accepted;           /* tasks with the feature */
    uint64_t refused, timed_out; /* those that it was blamed for */
} FeatureRecord;

/* Zeroed at first. */
typedef struct {
    FeatureRecord records[FEATURE_COUNT];
    VEC(FeatureSet) avoided; /* together they bring out a fault that is known already */
} Repertoire;

void repertoire_accept(Repertoire *repertoire, FeatureSet features);

/* The record of the likeliest reason why a task was declined, or NULL if it has no features. */
FeatureRecord *repertoire_suspect(Repertoire *repertoire, FeatureSet features);

/* Those that are no longer sent. */
FeatureSet repertoire_dropped(const Repertoire *repertoire);

/* Those neither accepted nor dropped so far. */
FeatureSet repertoire_untried(const Repertoire *repertoire);

bool repertoire_admits(const Repertoire *repertoire, FeatureSet features);

/* Switches for the grammar. */
FeatureSet repertoire_draw(const Repertoire *repertoire, Random *random);

#endif
