/* Lists of indices, one for each of many keys, laid end to end: the edges of a graph that is built
 * once and walked often. Collect the pairs in any order, then group them. */
#ifndef BASE_LISTS_H
#define BASE_LISTS_H

#include "base/vec.h"

typedef struct {
    Index key, item;
} ListEntry;

typedef VEC(ListEntry) ListEntries;

typedef struct {
    const Index *starts; /* one more than there are keys */
    const Index *items;
} Lists;

typedef struct {
    const Index *begin, *end;
} Span;

/* Each list keeps the order of its entries. */
Lists lists_group(Arena *arena, const ListEntries *entries, size_t key_count);

static inline Span lists_at(const Lists *lists, size_t key)
{
    return (Span){lists->items + lists->starts[key], lists->items + lists->starts[key + 1]};
}

static inline Index lists_length(const Lists *lists, size_t key)
{
    return lists->starts[key + 1] - lists->starts[key];
}

/* In an ascending array; `end` if all are less. */
static inline const Index *first_at_least(const Index *begin, const Index *end, Index wanted)
{
    BISECT(at, (size_t)(end - begin), begin[at] < wanted);
    return begin + at;
}

/* Runs the next statement with `item` pointing at each index of a key's list in turn. */
#define FOR_LIST(item, lists, key)                                                                 \
    for (const Index *(item) = lists_at(lists, key).begin, *item##_end = lists_at(lists, key).end; \
         (item) != item##_end; (item)++)

#endif
