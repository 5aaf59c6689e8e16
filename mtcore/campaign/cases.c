#include "mtcore/campaign/cases.h"

#include "base/tunables.h"

void cases_add(Arena *arena, CampaignCases *cases, const char *suite, const ConstraintSet *set,
               const char *label, const Index *row)
{
    const char *name = set->name ? string_format(arena, "%s/%s/%s", suite, set->name, label)
                                 : string_format(arena, "%s/%s", suite, label);
    VEC_PUSH(arena, cases, (CampaignCase){name, suite, set, row});
}

static CombineResult suite_rows(Arena *arena, const ConstraintSet *set, Index suite, uint64_t seed,
                                Budget *budget)
{
    const CombineOptions options = {suite, WORK_COMBINE / 10, seed};
    return suite == SUITE_ALL_VALUES
               ? combine_all_values(arena, &set->listed->core, set->baseline, budget)
               : combine_cover(arena, &set->listed->core, options, budget);
}

bool cases_generate(Arena *arena, const Campaign *campaign, uint64_t seed, CampaignCases *cases,
                    Budget *budget, Diagnostics *diag)
{
    for (size_t s = 0; s < campaign->suites.count; s++) {
        const Index suite = campaign->suites.items[s];
        for (size_t i = 0; i < campaign->sets.count; i++) {
            const ConstraintSet *set = &campaign->sets.items[i];
            const CombineResult result = suite_rows(arena, set, suite, seed, budget);
            pict_explain_status(set->listed, &result, budget->reached, diag);
            if (result.status != COMBINE_DONE)
                return false;
            for (size_t r = 0; r < result.rows.count; r++)
                cases_add(arena, cases, campaign_suite_name(suite), set,
                          string_format(arena, "%zu", r + 1), result.rows.items[r]);
        }
    }
    for (size_t i = 0; i < campaign->written.count; i++) {
        const WrittenCase *written = &campaign->written.items[i];
        cases_add(arena, cases, "cases", &campaign->sets.items[written->set], written->name,
                  written->row);
    }
    if (cases->count == 0)
        diag_error(diag, NOWHERE, "the campaign has neither suites nor cases");
    return cases->count > 0;
}
