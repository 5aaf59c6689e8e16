#include "base/doc_yaml.h"
#include "tools/campaign/present.h"

CountsBySuite campaign_count_cases(Arena *arena, const CampaignResults *results)
{
    CountsBySuite counts = {0};
    CaseCounts total = {"total", results->cases.count};
    for (size_t i = 0; i < results->cases.count; i++) {
        const CampaignCase *one = &results->cases.items[i];
        if (counts.count == 0 || !string_equal(VEC_LAST(&counts).suite, one->suite))
            VEC_PUSH(arena, &counts, (CaseCounts){one->suite});
        VEC_LAST(&counts).cases++;
        VEC_LAST(&counts).with_verdict[trial_verdict(one->trial)]++;
        total.with_verdict[trial_verdict(one->trial)]++;
    }
    VEC_PUSH(arena, &counts, total);
    return counts;
}

PartCounts campaign_count_parts(const CampaignResults *results, PartKind kind)
{
    PartCounts counts = {0};
    for (size_t i = 0; i < results->coverage.parts.count; i++) {
        const CoveredPart *part = &results->coverage.parts.items[i];
        counts.total += part->kind == kind;
        counts.exercised += part->kind == kind && part->case_count > 0;
    }
    return counts;
}

static bool was_ever_triggered(const CampaignResults *results, size_t requirement)
{
    for (size_t i = 0; i < results->cases.count; i++) {
        const Trial *trial = results->cases.items[i].trial;
        if (trial->has_plan && bits_has(trial->triggered, requirement))
            return true;
    }
    return false;
}

StringVec campaign_caveats(Arena *arena, const CampaignResults *results)
{
    const Campaign *campaign = results->campaign;
    StringVec caveats = {0};
    if (results->limit != LIMIT_NONE)
        VEC_PUSH(arena, &caveats,
                 string_format(arena, "The run was cut short by %s; the same command resumes it.",
                               limit_name(results->limit)));
    for (size_t i = 0; i < campaign->requirements.count; i++)
        if (!was_ever_triggered(results, i))
            VEC_PUSH(arena, &caveats,
                     string_format(arena, "No plan gave '%s' anything to check.",
                                   campaign->requirements.items[i].name));
    size_t open = 0;
    for (size_t i = 0; i < results->cases.count; i++)
        open += results->cases.items[i].trial->optimality_is_open;
    if (open > 0)
        VEC_PUSH(arena, &caveats,
                 string_format(arena, "Optimality is not settled in %s; raise 'proof' in 'limits'.",
                               string_counted(arena, open, "case")));
    return caveats;
}

/* "a = 1, load = 451..600". */
static const char *describe_cause(Arena *arena, const PictModel *names, const TriageGroup *group)
{
    const ValueSpan span = group->span;
    StringVec parts = {0};
    for (size_t i = 0; i < group->cause.count; i++) {
        Choice choice = group->cause.items[i];
        const char *rest = "";
        if (choice.parameter == span.parameter) {
            choice.value = span.first;
            rest = string_format(arena, "..%s",
                                 pict_value_name(names, (Choice){span.parameter, span.last}, 0));
        }
        VEC_PUSH(
            arena, &parts,
            string_format(arena, "%s%s", pict_describe(names, &(Combination){&choice, 1}), rest));
    }
    return string_join(arena, &parts, ", ");
}

const char *campaign_group_heading(Arena *arena, const CampaignResults *results,
                                   const TriageGroup *group)
{
    if (group->cause.count == 0)
        return string_format(arena, "%s, whatever the values", group->finding->title);
    const PictModel *names = results->campaign->names;
    const char *heading = string_format(arena, "%s when %s", group->finding->title,
                                        describe_cause(arena, names, group));
    if (group->provided.count == 0)
        return heading;
    return string_format(arena, "%s (and the baseline's %s)", heading,
                         pict_describe(names, &group->provided));
}

bool campaign_group_is_set_aside(const TriageGroup *group)
{
    return group->finding->check <= CHECK_LEGALITY;
}

const char *campaign_changes(Arena *arena, const Campaign *campaign, const ConstraintSet *set,
                             const Index *row)
{
    const Combination changes = campaign_differences(arena, campaign, row, set->baseline);
    return changes.count > 0 ? pict_describe(campaign->names, &changes) : "the baseline";
}

/* It gives every value that the baseline of its set, or of one before, would fill in wrongly. */
const char *campaign_proposal_line(Arena *arena, const CampaignResults *results, Index proposal)
{
    const Campaign *campaign = results->campaign;
    const Proposal *proposed = &results->coverage.proposals.items[proposal];
    Combination values = {0};
    for (Index i = 0; i < campaign->parameters.count; i++) {
        const ConstraintSet *set = campaign->sets.items;
        while (set <= proposed->set && set->baseline[i] == proposed->row[i])
            set++;
        if (set <= proposed->set)
            VEC_PUSH(arena, &values, (Choice){i, proposed->row[i]});
    }
    Text line = text_new(arena);
    text_format(&line, "proposal-%u: {", proposal + 1);
    for (size_t i = 0; i < values.count; i++) {
        Text value = text_new(arena);
        doc_to_yaml(&value,
                    doc_string(arena, pict_value_name(campaign->names, values.items[i], 0)));
        text_format(&line, "%s%s: %s", i > 0 ? ", " : "",
                    campaign->names->parameters.items[values.items[i].parameter].name,
                    string_trim(arena, text_string(&value)));
    }
    text_add_char(&line, '}');
    return text_string(&line);
}

const char *campaign_boundary_place(Arena *arena, const Campaign *campaign,
                                    const Boundary *boundary)
{
    const Index parameter = boundary->parameter;
    return string_format(arena, "%s from %s to %s",
                         campaign->names->parameters.items[parameter].name,
                         pict_value_name(campaign->names, (Choice){parameter, boundary->below}, 0),
                         pict_value_name(campaign->names, (Choice){parameter, boundary->above}, 0));
}

const char *campaign_task_text(Arena *arena, const Campaign *campaign, const Index *row,
                               Diagnostics *diag)
{
    Budget budget = budget_unlimited(arena_runtime(arena));
    Diagnostics ignored = diag_new(arena);
    Evaluation evaluation = campaign_bind(campaign, row, arena, &budget, diag ? diag : &ignored);
    const char *text = instance_text(campaign, &evaluation);
    return evaluation_goes_on(&evaluation) ? text : NULL;
}
