/* A stable sort whose comparison has a context: qsort offers neither, and equal items in an order
 * that depends on the C library would make output differ between machines. */
#ifndef BASE_SORT_H
#define BASE_SORT_H

#include "base/vec.h"

typedef int SortCompare(const void *a, const void *b, const void *context);

/* The arena only lends scratch space. */
void sort_stable(Arena *arena, void *items, size_t count, size_t size, SortCompare *compare,
                 const void *context);

#define VEC_SORT(arena, vec, compare, context)                                                     \
    sort_stable(arena, (vec)->items, (vec)->count, sizeof *(vec)->items, compare, context)

SortCompare sort_compare_strings; /* for a StringVec, byte by byte */
SortCompare sort_compare_int64, sort_compare_uint64;

/* -1, 0 or 1, for any two numbers. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* Sorts ascending and drops repeats; returns how many are left. */
size_t sort_unique_indices(Index *items, size_t count);

#endif
