/* The seeded generator: the same numbers on every machine. Parallel work gives each job its own
 * stream, so that the result does not depend on which thread takes it. */
#ifndef BASE_RANDOM_H
#define BASE_RANDOM_H

#include "base/hash.h"
#include "base/vec.h"

#include <stdbool.h>

typedef struct {
    uint64_t key, counter;
} Random;

static inline Random random_new(uint64_t seed, uint64_t stream)
{
    return (Random){.key = hash_mix(hash_mix(0, seed), stream)};
}

static inline uint64_t random_next(Random *random)
{
    return hash_mix(++random->counter, random->key);
}

/* 0 to bound - 1. The bias is below bound / 2^64. */
static inline Index random_below(Random *random, size_t bound)
{
    return bound > 1 ? (Index)(random_next(random) % bound) : 0;
}

static inline bool random_chance(Random *random, unsigned percent)
{
    return random_below(random, 100) < percent;
}

static inline void random_shuffle(Random *random, Index *items, size_t count)
{
    for (size_t left = count; left > 1; left--) {
        const Index chosen = random_below(random, left);
        const Index item = items[chosen];
        items[chosen] = items[left - 1];
        items[left - 1] = item;
    }
}

#endif
