/* A binary heap of numbered things. A zeroed one is empty, and items[0] is the least. */
#ifndef BASE_HEAP_H
#define BASE_HEAP_H

#include "base/vec.h"

typedef struct {
    int64_t rank, tie_break; /* lower first */
    Index item;
} HeapItem;

typedef VEC(HeapItem) Heap;

void heap_push(Arena *arena, Heap *heap, HeapItem added);
void heap_pop(Heap *heap);

#endif
