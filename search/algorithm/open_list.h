/* A priority queue for very many items under few distinct keys: a heap of buckets, so that an item
 * takes four bytes. */
#ifndef SEARCH_ALGORITHM_OPEN_LIST_H
#define SEARCH_ALGORITHM_OPEN_LIST_H

#include "base/heap.h"
#include "base/intern.h"
#include "pddl/task.h"

typedef struct {
    Cost rank, tie_break; /* lower first */
} OpenKey;

typedef struct {
    OpenKey key;
    IndexVec items;
    size_t taken; /* from the front */
} OpenBucket;

enum { OPEN_RECENT_KEYS = 64 };

/* Zero all but the arena to start. */
typedef struct {
    Arena *arena;
    Interner keys;
    VEC(OpenBucket) buckets;
    Heap heap;                      /* of the buckets that are not empty */
    Index recent[OPEN_RECENT_KEYS]; /* buckets, by a cheap hash of their key */
} OpenList;

void open_push(OpenList *open, OpenKey key, Index item);

static inline bool open_is_empty(const OpenList *open)
{
    return open->heap.count == 0;
}

/* These need a list that is not empty. Each takes an item of the least key. */
Index open_pop_newest(OpenList *open);
Index open_pop_oldest(OpenList *open);

static inline Index open_oldest(const OpenList *open)
{
    const OpenBucket *bucket = &open->buckets.items[open->heap.items[0].item];
    return bucket->items.items[bucket->taken];
}

static inline OpenKey open_least_key(const OpenList *open)
{
    return open->buckets.items[open->heap.items[0].item].key;
}

#endif
