#include "base/vec.h"

#include <string.h>

enum { SMALLEST_CAPACITY = 4, LARGE_ITEM = 128, GROW_GENTLY_FROM = 1 << 22 };

void *vec_grow(Arena *arena, void *items, size_t *capacity, size_t wanted, size_t size)
{
    /* Unused capacity counts against the memory limit, so big vectors do not double. */
    size_t grown = *capacity + (*capacity * size < GROW_GENTLY_FROM ? *capacity : *capacity / 4);
    if (grown < wanted)
        grown = wanted;
    if (grown < SMALLEST_CAPACITY && size < LARGE_ITEM)
        grown = SMALLEST_CAPACITY;
    items = *capacity == 0 ? arena_alloc(arena, grown, size)
                           : arena_grow(arena, items, *capacity, grown, size);
    *capacity = grown;
    return items;
}

Index index_vec_find(const IndexVec *vec, Index wanted)
{
    for (Index i = 0; i < vec->count; i++)
        if (vec->items[i] == wanted)
            return i;
    return NO_INDEX;
}

Index string_vec_find(const StringVec *vec, const char *wanted)
{
    for (Index i = 0; i < vec->count; i++)
        if (strcmp(vec->items[i], wanted) == 0)
            return i;
    return NO_INDEX;
}

bool index_vec_equal(const IndexVec *a, const IndexVec *b)
{
    return a->count == b->count &&
           (a->count == 0 || memcmp(a->items, b->items, a->count * sizeof(Index)) == 0);
}

bool string_vec_equal(const StringVec *a, const StringVec *b)
{
    for (size_t i = 0; i < a->count && a->count == b->count; i++)
        if (strcmp(a->items[i], b->items[i]) != 0)
            return false;
    return a->count == b->count;
}

void index_vec_add_once(Arena *arena, IndexVec *vec, Index index)
{
    if (index_vec_find(vec, index) == NO_INDEX)
        VEC_PUSH(arena, vec, index);
}

void string_vec_add_once(Arena *arena, StringVec *vec, const char *string)
{
    if (string_vec_find(vec, string) == NO_INDEX)
        VEC_PUSH(arena, vec, string);
}

Index *no_indices(Arena *arena, size_t count)
{
    return memset(ARENA_ARRAY(arena, Index, count), 0xFF, count * sizeof(Index));
}

Index forest_root(Index *parents, Index member)
{
    while (parents[member] != member)
        member = parents[member] = parents[parents[member]];
    return member;
}
