#include "base/heap.h"

#include <stdbool.h>

static bool precedes(HeapItem a, HeapItem b)
{
    return a.rank != b.rank ? a.rank < b.rank : a.tie_break < b.tie_break;
}

void heap_push(Arena *arena, Heap *heap, HeapItem added)
{
    size_t at = heap->count;
    VEC_PUSH(arena, heap, added);
    for (; at > 0 && precedes(added, heap->items[(at - 1) / 2]); at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = added;
}

void heap_pop(Heap *heap)
{
    const HeapItem sinking = VEC_POP(heap);
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < heap->count; at = child) {
        child += child + 1 < heap->count && precedes(heap->items[child + 1], heap->items[child]);
        if (!precedes(heap->items[child], sinking))
            break;
        heap->items[at] = heap->items[child];
    }
    heap->items[at] = sinking;
}
