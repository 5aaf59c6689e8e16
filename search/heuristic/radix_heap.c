#include "search/heuristic/radix_heap.h"

static HeapBucket *take_lowest_bucket(RadixHeap *heap)
{
    HeapBucket *bucket = &heap->buckets[__builtin_ctzll(heap->occupied)];
    heap->occupied &= heap->occupied - 1;
    return bucket;
}

void radix_heap_reset(RadixHeap *heap)
{
    while (heap->occupied != 0)
        take_lowest_bucket(heap)->count = 0;
    heap->floor = 0;
}

bool radix_heap_advance(RadixHeap *heap)
{
    heap->occupied &= ~UINT64_C(1);
    if (heap->occupied == 0)
        return false;
    HeapBucket *bucket = take_lowest_bucket(heap);
    uint32_t least = UINT32_MAX, greatest = 0;
    for (size_t i = 0; i < bucket->count; i++) {
        const uint32_t key = bucket->items[i].key;
        least = MIN(key, least);
        greatest = MAX(key, greatest);
    }
    heap->floor = least;
    if (least == greatest) { /* the rule with unit costs */
        const HeapBucket empty = heap->buckets[0];
        heap->buckets[0] = *bucket;
        *bucket = empty;
        heap->occupied |= 1;
        return true;
    }
    for (size_t i = 0; i < bucket->count; i++)
        radix_heap_push(heap, bucket->items[i].key, bucket->items[i].item);
    bucket->count = 0;
    return true;
}
