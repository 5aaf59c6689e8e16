#include "base/index_set.h"

#include <string.h>

size_t index_set_rank(const IndexVec *set, Index index)
{
    BISECT(rank, set->count, set->items[rank] < index);
    return rank;
}

bool index_set_has(const IndexVec *set, Index index)
{
    const size_t at = index_set_rank(set, index);
    return at < set->count && set->items[at] == index;
}

void index_set_add(Arena *arena, IndexVec *set, Index index)
{
    if (index_set_has(set, index))
        return;
    const size_t at = index_set_rank(set, index);
    VEC_PUSH(arena, set, index);
    memmove(set->items + at + 1, set->items + at, (set->count - 1 - at) * sizeof(Index));
    set->items[at] = index;
}

void index_set_remove(IndexVec *set, Index index)
{
    const size_t at = index_set_rank(set, index);
    set->count--;
    memmove(set->items + at, set->items + at + 1, (set->count - at) * sizeof(Index));
}
