#include "mtcore/campaign/campaign.h"

#include "mtcore/campaign/reading.h"

const char *const campaign_suite_names[] = {"all-values", "all-pairs", "3-wise", "4-wise",
                                            "5-wise",     "6-wise",    NULL};

const char *campaign_suite_name(Index suite)
{
    return campaign_suite_names[suite - SUITE_ALL_VALUES];
}

Evaluation campaign_bind(const Campaign *campaign, const Index *row, Arena *arena, Budget *budget,
                         Diagnostics *diag)
{
    Evaluation evaluation = {arena, budget, diag};
    for (Index i = 0; i < campaign->parameters.count; i++) {
        const PhraseDatum value =
            datum_read(pict_value_name(campaign->names, (Choice){i, row[i]}, 0));
        VEC_PUSH(arena, &evaluation.names,
                 (NamedDatum){campaign->names->parameters.items[i].name, value});
    }
    for (size_t i = 0; i < campaign->definitions.count; i++) {
        const NamedPhrases *definition = &campaign->definitions.items[i];
        const PhraseDatum value = phrase_value(&evaluation, definition->phrases.items[0]);
        VEC_PUSH(arena, &evaluation.names, (NamedDatum){definition->name, value});
    }
    return evaluation;
}

Combination campaign_differences(Arena *arena, const Campaign *campaign, const Index *row,
                                 const Index *other)
{
    Combination differences = {0};
    for (Index i = 0; i < campaign->parameters.count; i++)
        if (!other || row[i] != other[i])
            VEC_PUSH(arena, &differences, (Choice){i, row[i]});
    return differences;
}
