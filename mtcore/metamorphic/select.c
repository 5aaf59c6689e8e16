#include "mtcore/metamorphic/select.h"

const char *selection_name(Arena *arena, Selection selection)
{
    return string_split(arena, SELECTION_CHOICES, '|').items[selection];
}

IndexVec select_cuts(Arena *arena, const PddlTask *task, const Plan *plan, size_t count,
                     bool stable_only)
{
    IndexVec places = {0};
    for (Index cut = 1; cut < plan->steps.count; cut++)
        if (!stable_only || !task->minimizes_cost ||
            task->actions.items[plan->steps.items[cut].action].cost > 0)
            VEC_PUSH(arena, &places, cut);
    IndexVec cuts = {0};
    bool *is_taken = ARENA_ARRAY(arena, bool, places.count);
    for (size_t parts = 1; cuts.count < count && cuts.count < places.count; parts *= 2) {
        for (size_t part = parts; part > 0 && cuts.count < count; part--) {
            const size_t place = (places.count * part - 1) / parts;
            if (!is_taken[place])
                VEC_PUSH(arena, &cuts, places.items[place]);
            is_taken[place] = true;
        }
    }
    return cuts;
}
