#include "frontend/interp/state_set.h"

#include <string.h>

size_t state_set_rank(const IndexVec *set, Index state)
{
    size_t low = 0, high = set->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (set->items[middle] < state)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool state_set_has(const IndexVec *set, Index state)
{
    const size_t at = state_set_rank(set, state);
    return at < set->count && set->items[at] == state;
}

void state_set_add(Arena *arena, IndexVec *set, Index state)
{
    if (state_set_has(set, state))
        return;
    const size_t at = state_set_rank(set, state);
    VEC_PUSH(arena, set, state);
    memmove(set->items + at + 1, set->items + at, (set->count - 1 - at) * sizeof(Index));
    set->items[at] = state;
}

void state_set_remove(IndexVec *set, Index member)
{
    const size_t at = state_set_rank(set, member);
    set->count--;
    memmove(set->items + at, set->items + at + 1, (set->count - at) * sizeof(Index));
}

IndexVec indices_from_value(Arena *arena, Value sequence)
{
    IndexVec indices = {0};
    for (size_t i = 0; sequence.kind == VALUE_SEQUENCE && i < sequence.sequence->count; i++)
        VEC_PUSH(arena, &indices, (Index)sequence.sequence->items[i].integer);
    return indices;
}

Value indices_to_value(Arena *scratch, Store *store, const IndexVec *indices)
{
    Value *items = ARENA_ARRAY(scratch, Value, indices->count);
    for (size_t i = 0; i < indices->count; i++)
        items[i] = value_integer(indices->items[i]);
    return value_sequence(store, items, indices->count);
}
