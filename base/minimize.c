#include "base/minimize.h"

static size_t try_runs(size_t count, size_t length, size_t stride, RunRemoval *try_without,
                       void *context)
{
    for (size_t first = 0; first < count && (stride == length || first + length <= count);) {
        const size_t left =
            try_without(context, first, first + length < count ? first + length : count);
        first += left < count ? 0 : stride;
        count = left;
    }
    return count;
}

void minimize(size_t count, size_t short_run, RunRemoval *try_without, void *context)
{
    const bool overlaps = short_run > 0;
    for (size_t length = overlaps ? count : (count + 1) / 2, before = count; count > 0;) {
        const size_t stride = length <= short_run ? 1 : overlaps ? length / 2 : length;
        before = overlaps ? before : count;
        count = try_runs(count, length, stride, try_without, context);
        if (length > 1)
            length = length > 2 * short_run ? (length + !overlaps) / 2 : length - 1;
        else if (count == before)
            break;
        else if (overlaps)
            length = before = count;
    }
}

typedef struct {
    Arena *arena;
    IndexVec kept;
    SubsetTest *has_property;
    void *context;
} Subset;

static size_t try_subset_without(void *context, size_t first, size_t end)
{
    Subset *subset = context;
    IndexVec rest = {0};
    for (size_t i = 0; i < subset->kept.count; i++)
        if (i < first || i >= end)
            VEC_PUSH(subset->arena, &rest, subset->kept.items[i]);
    if (subset->has_property(subset->context, &rest))
        subset->kept = rest;
    return subset->kept.count;
}

IndexVec minimize_subset(Arena *arena, size_t count, SubsetTest *has_property, void *context)
{
    Subset subset = {arena, {0}, has_property, context};
    for (Index i = 0; i < count; i++)
        VEC_PUSH(arena, &subset.kept, i);
    minimize(count, 0, try_subset_without, &subset);
    return subset.kept;
}
