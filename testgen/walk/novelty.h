/* How new a step is. A system keeps more than its model says: a ring's offset, a tree's shape, a
 * flag that a refused call clears. All of that is a trace of the calls before, so a step is
 * described by features that join it with the state and with its history, and a table counts how
 * often each was met. Steps with rare features spread a few calls far more evenly than chance. */
#ifndef TESTGEN_WALK_NOVELTY_H
#define TESTGEN_WALK_NOVELTY_H

#include "testgen/walk/outline.h"

/* How often each feature was met. Its size is fixed; a rare collision does no harm. */
typedef struct {
    uint8_t *counts;
    size_t size;
    size_t used;
    /* Walks that must not know of each other can still divide the work: each takes another share
     * of the features to be rarer than the rest. 0 for none. */
    size_t share;
} FeatureCounts;

FeatureCounts feature_counts_new(Arena *arena, unsigned size_bits);

/* Counts the feature, and tells whether it is new. When the table fills up, the rarest are
 * forgotten. */
bool feature_counts_add(FeatureCounts *table, uint64_t feature);

static inline unsigned feature_counts_get(const FeatureCounts *table, uint64_t feature)
{
    return table->counts[feature & (table->size - 1)];
}

enum { CHANGES_RECALLED = 4 };

/* What the calls so far may have left behind. */
typedef struct {
    uint64_t last_kind;               /* of the call before, even if it changed nothing */
    uint64_t kinds[CHANGES_RECALLED]; /* of those that changed the state, the latest first */
    uint64_t last_shape;
    Call last_change; /* the last of those with arguments; without any if there was none */
    int64_t offset;   /* where the front would lie in a ring */
    size_t peak;      /* the largest size of a collection */
} History;

/* A step that could be made next. */
typedef struct {
    Step step;
    uint64_t kind;
    StateChange change;
} Move;

/* `move` must live as long as the history. */
void history_add(History *history, const Model *model, const Move *move);

typedef VEC(uint64_t) Features;

/* `parts` are those of the state before, and then those of the objects among the arguments. */
Features move_features(Arena *arena, const Model *model, const History *history,
                       const StateParts *parts, const Move *move);

/* The mean rarity, from 0 to NOVELTY_HIGHEST. */
enum { NOVELTY_HIGHEST = 1 << 16 };
uint64_t feature_counts_rarity(const FeatureCounts *table, const Features *features);

#endif
