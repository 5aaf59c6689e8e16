#include "base/lists.h"

Lists lists_group(Arena *arena, const ListEntries *entries, size_t key_count)
{
    Index *starts = ARENA_ARRAY(arena, Index, key_count + 1);
    Index *items = ARENA_ARRAY(arena, Index, entries->count);
    for (size_t i = 0; i < entries->count; i++)
        starts[entries->items[i].key]++;
    for (size_t key = 0; key < key_count; key++)
        starts[key + 1] += starts[key];
    /* Each start now marks the end of its list, and comes down to its place as the list fills. */
    for (size_t i = entries->count; i-- > 0;)
        items[--starts[entries->items[i].key]] = entries->items[i].item;
    return (Lists){starts, items};
}
