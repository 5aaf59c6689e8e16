#include "search/algorithm/open_list.h"

static bool comes_first(const OpenList *open, Index a, Index b)
{
    const OpenKey *left = &open->buckets.items[a].key, *right = &open->buckets.items[b].key;
    return left->rank != right->rank ? left->rank < right->rank
                                     : left->tie_break < right->tie_break;
}

static void heap_add(OpenList *open, Index bucket)
{
    size_t at = open->heap.count;
    VEC_PUSH(open->arena, &open->heap, bucket);
    Index *heap = open->heap.items;
    for (; at > 0 && comes_first(open, bucket, heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = bucket;
}

static void heap_remove_first(OpenList *open)
{
    const Index sinking = VEC_POP(&open->heap);
    Index *heap = open->heap.items;
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < open->heap.count; at = child) {
        if (child + 1 < open->heap.count && comes_first(open, heap[child + 1], heap[child]))
            child++;
        if (!comes_first(open, heap[child], sinking))
            break;
        heap[at] = heap[child];
    }
    heap[at] = sinking;
}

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
        heap_add(open, index);
    VEC_PUSH(open->arena, &bucket->items, item);
}

static void retire_if_empty(OpenList *open, OpenBucket *bucket)
{
    enum { WORTH_RELEASING = 1 << 14 };
    if (bucket->taken < bucket->items.count)
        return;
    heap_remove_first(open);
    bucket->taken = bucket->items.count = 0;
    if (bucket->items.capacity >= WORTH_RELEASING) {
        arena_release(bucket->items.items, bucket->items.capacity, sizeof(Index));
        bucket->items = (IndexVec){0};
    }
}

Index open_pop_newest(OpenList *open)
{
    OpenBucket *bucket = &open->buckets.items[open->heap.items[0]];
    const Index item = VEC_POP(&bucket->items);
    retire_if_empty(open, bucket);
    return item;
}

Index open_pop_oldest(OpenList *open)
{
    OpenBucket *bucket = &open->buckets.items[open->heap.items[0]];
    const Index item = bucket->items.items[bucket->taken++];
    retire_if_empty(open, bucket);
    return item;
}
