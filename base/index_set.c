#include "base/index_set.h"

#include <string.h>

size_t index_set_rank(const IndexVec *set, Index index)
{
    size_t low = 0, high = set->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (set->items[middle] < index)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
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
