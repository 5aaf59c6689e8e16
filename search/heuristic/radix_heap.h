/* The priority queue of Dijkstra's algorithm, whose keys never fall below the last one taken out.
 * An entry waits in the bucket of the highest bit in which its key differs from that one. */
#ifndef SEARCH_HEURISTIC_RADIX_HEAP_H
#define SEARCH_HEURISTIC_RADIX_HEAP_H

#include "base/vec.h"

#include <stdbool.h>

typedef struct {
    uint32_t key;
    Index item;
} HeapEntry;

enum { RADIX_KEY_BITS = 32 };

typedef VEC(HeapEntry) HeapBucket;

/* Zero all but the arena to start. */
typedef struct {
    Arena *arena;
    uint32_t floor;
    uint64_t occupied; /* a bit for each bucket that may hold something */
    HeapBucket buckets[RADIX_KEY_BITS + 1];
} RadixHeap;

/* Empties it, and allows any key again. */
void radix_heap_reset(RadixHeap *heap);

/* Moves the entries with the least key into bucket 0. False if there are none. */
bool radix_heap_advance(RadixHeap *heap);

static inline void radix_heap_push(RadixHeap *heap, uint32_t key, Index item)
{
    const uint64_t differing = key ^ heap->floor;
    const int bucket = 63 - __builtin_clzll(2 * differing + 1);
    heap->occupied |= UINT64_C(1) << bucket;
    VEC_PUSH(heap->arena, &heap->buckets[bucket], (HeapEntry){key, item});
}

static inline bool radix_heap_pop(RadixHeap *heap, HeapEntry *least)
{
    if (heap->buckets[0].count == 0 && !radix_heap_advance(heap))
        return false;
    *least = VEC_POP(&heap->buckets[0]);
    return true;
}

#endif
