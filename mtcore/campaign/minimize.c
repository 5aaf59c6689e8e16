/* Tries to leave out halves, then quarters and so on, which takes few tests when few members
 * matter. Single members are tried until a whole round leaves out none. */
#include "mtcore/campaign/minimize.h"

IndexVec minimize_subset(Arena *arena, size_t count, SubsetTest *has_property, void *context)
{
    IndexVec kept = {0};
    for (Index i = 0; i < count; i++)
        VEC_PUSH(arena, &kept, i);
    for (size_t chunk = (count + 1) / 2; kept.count > 0; chunk = (chunk + 1) / 2) {
        const size_t before = kept.count;
        for (size_t start = 0; start < kept.count;) {
            IndexVec rest = {0};
            for (size_t i = 0; i < kept.count; i++)
                if (i < start || i >= start + chunk)
                    VEC_PUSH(arena, &rest, kept.items[i]);
            if (has_property(context, &rest))
                kept = rest;
            else
                start += chunk;
        }
        if (chunk == 1 && kept.count == before)
            break;
    }
    return kept;
}
