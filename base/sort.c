#include "base/sort.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { STACK_SCRATCH = 1024, INSERTION_SORT_LIMIT = 24 };

typedef struct {
    size_t size;
    SortCompare *compare;
    const void *context;
    char *scratch; /* room for half of the items */
} Sorter;

static void merge_sort(const Sorter *sorter, char *items, size_t count)
{
    if (count < 2)
        return;
    const size_t size = sorter->size;
    char *right = items + count / 2 * size;
    merge_sort(sorter, items, count / 2);
    merge_sort(sorter, right, count - count / 2);
    if (sorter->compare(right - size, right, sorter->context) <= 0)
        return;

    const char *const right_end = items + count * size;
    char *left = memcpy(sorter->scratch, items, count / 2 * size);
    const char *const left_end = left + count / 2 * size;
    for (char *out = items; left < left_end; out += size) {
        char **from =
            right < right_end && sorter->compare(left, right, sorter->context) > 0 ? &right : &left;
        memcpy(out, *from, size);
        *from += size;
    }
}

void sort_stable(Arena *arena, void *items, size_t count, size_t size, SortCompare *compare,
                 const void *context)
{
    _Alignas(max_align_t) char on_stack[STACK_SCRATCH];
    Arena *scratch = count / 2 * size > sizeof on_stack ? arena_new(arena) : NULL;
    const Sorter sorter = {size, compare, context,
                           scratch ? arena_alloc(scratch, count / 2, size) : on_stack};
    merge_sort(&sorter, items, count);
    if (scratch)
        arena_destroy(scratch);
}

int sort_compare_strings(const void *a, const void *b, const void *context)
{
    (void)context;
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

int sort_compare_int64(const void *a, const void *b, const void *context)
{
    (void)context;
    return COMPARE(*(const int64_t *)a, *(const int64_t *)b);
}

int sort_compare_uint64(const void *a, const void *b, const void *context)
{
    (void)context;
    return COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

static int compare_indices(const void *a, const void *b)
{
    return COMPARE(*(const Index *)a, *(const Index *)b);
}

static void insertion_sort(Index *items, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const Index item = items[i];
        size_t at = i;
        for (; at > 0 && items[at - 1] > item; at--)
            items[at] = items[at - 1];
        items[at] = item;
    }
}

static bool is_ascending(const Index *items, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (items[i - 1] > items[i])
            return false;
    return true;
}

size_t sort_unique_indices(Index *items, size_t count)
{
    if (count <= INSERTION_SORT_LIMIT || is_ascending(items, count))
        insertion_sort(items, count);
    else
        qsort(items, count, sizeof *items, compare_indices);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (kept == 0 || items[kept - 1] != items[i])
            items[kept++] = items[i];
    return kept;
}
