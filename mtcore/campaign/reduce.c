#include "mtcore/campaign/reduce.h"

#include "base/minimize.h"
#include "testgen/combine/baseline.h"

typedef struct {
    Trials *trials;
    const CombineModel *model;
    const Index *towards;
    TrialTest *has_property;
    const void *context;
    Combination differences;
    const Trial *best;
} Reduction;

static bool suffice(void *context, const IndexVec *kept)
{
    Reduction *reduction = context;
    Trials *trials = reduction->trials;
    Index *given = combine_open_row(trials->arena, reduction->model);
    for (size_t i = 0; i < kept->count; i++) {
        const Choice choice = reduction->differences.items[kept->items[i]];
        given[choice.parameter] = choice.value;
    }
    const Index *row = baseline_nearest(trials->arena, reduction->model, given, reduction->towards,
                                        trials->budget);
    const Trial *trial = row ? trials_try(trials, row) : NULL;
    if (!trial || !reduction->has_property(trial, reduction->context))
        return false;
    reduction->best = trial;
    return true;
}

Reduced trials_reduce(Trials *trials, const ConstraintSet *set, const Trial *from,
                      const Index *towards, TrialTest *has_property, const void *context)
{
    const Combination differences =
        campaign_differences(trials->arena, trials->setup.campaign, from->row, towards);
    Reduction reduction = {trials,  &set->whole->core, towards, has_property,
                           context, differences,       from};
    const IndexVec kept = minimize_subset(trials->arena, differences.count, suffice, &reduction);
    Reduced reduced = {reduction.best};
    for (size_t i = 0; i < kept.count; i++)
        VEC_PUSH(trials->arena, &reduced.values, differences.items[kept.items[i]]);
    return reduced;
}
