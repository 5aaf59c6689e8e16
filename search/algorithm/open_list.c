#include "search/algorithm/open_list.h"

static Index bucket_for(OpenList *open, OpenKey key)
{
    Index *recent =
        &open->recent[((uint64_t)key.rank * 11 + (uint64_t)key.tie_break) % OPEN_RECENT_KEYS];
    if (*recent < open->buckets.count) {
        const OpenKey *known = &open->buckets.items[*recent].key;
        if (known->rank == key.rank && known->tie_break == key.tie_break)
            return *recent;
    }
    const Interned bucket = intern_bytes(open->arena, &open->keys, &key, sizeof key);
    if (bucket.is_new)
        VEC_PUSH(open->arena, &open->buckets, (OpenBucket){.key = key});
    return *recent = bucket.index;
}

void open_push(OpenList *open, OpenKey key, Index item)
{
    const Index index = bucket_for(open, key);
    OpenBucket *bucket = &open->buckets.items[index];
    if (bucket->items.count == 0)
        heap_push(open->arena, &open->heap, (HeapItem){key.rank, key.tie_break, index});
    VEC_PUSH(open->arena, &bucket->items, item);
}

static void retire_if_empty(OpenList *open, OpenBucket *bucket)
{
    enum { WORTH_RELEASING = 1 << 14 };
    if (bucket->taken < bucket->items.count)
        return;
    heap_pop(&open->heap);
    bucket->taken = bucket->items.count = 0;
    if (bucket->items.capacity >= WORTH_RELEASING) {
        arena_release(bucket->items.items, bucket->items.capacity, sizeof(Index));
        bucket->items = (IndexVec){0};
    }
}

Index open_pop_newest(OpenList *open)
{
    OpenBucket *bucket = &open->buckets.items[open->heap.items[0].item];
    const Index item = VEC_POP(&bucket->items);
    retire_if_empty(open, bucket);
    return item;
}

Index open_pop_oldest(OpenList *open)
{
    OpenBucket *bucket = &open->buckets.items[open->heap.items[0].item];
    const Index item = bucket->items.items[bucket->taken++];
    retire_if_empty(open, bucket);
    return item;
}
