/* The results for programs: JSON, and JUnit XML. */
#include "base/junit.h"
#include "tools/campaign/present.h"

static Doc *values_doc(Arena *arena, const Campaign *campaign, const Index *row)
{
    const Combination values = campaign_differences(arena, campaign, row, NULL);
    return pict_combination_doc(campaign->names, &values);
}

static void put_finding(Doc *map, const TrialFinding *finding)
{
    doc_put_string(map, "check", trial_check_name(finding->check));
    doc_put_string(map, "title", finding->title);
    doc_put_string(map, "details", finding->details);
    Doc *steps = doc_put_list(map, "steps");
    for (size_t i = 0; i < finding->steps.count; i++)
        doc_push(steps, doc_integer(map->arena, finding->steps.items[i]));
}

static void put_trial(Doc *map, const Campaign *campaign, const Trial *trial)
{
    Arena *arena = map->arena;
    doc_put(map, "values", values_doc(arena, campaign, trial->row));
    doc_put_string(map, "verdict",
                   string_slug(arena, trial_verdict_name(trial_verdict(trial)), '-'));
    Doc *findings = doc_put_list(map, "findings");
    for (size_t i = 0; i < trial->findings.count; i++)
        put_finding(doc_push(findings, doc_map(arena)), &trial->findings.items[i]);
    if (trial->has_plan) {
        doc_put_integer(map, "cost", trial->cost);
        doc_put(map, "plan", doc_strings(arena, &trial->steps));
    }
    if (trial->conflict.count > 0)
        doc_put(map, "conflicting_goals", doc_strings(arena, &trial->conflict));
    if (trial->output)
        doc_put_string(map, "output", trial->output);
    doc_put_real(map, "seconds", trial->seconds);
    doc_put_bool(map, "reused", trial->was_stored);
}

static void put_counts(Doc *object, const CampaignResults *results)
{
    const CountsBySuite counts = campaign_count_cases(object->arena, results);
    Doc *suites = doc_put_map(object, "counts");
    for (size_t i = 0; i < counts.count; i++) {
        Doc *suite = doc_put_map(suites, counts.items[i].suite);
        doc_put_count(suite, "cases", counts.items[i].cases);
        for (TrialVerdict verdict = 0; verdict <= TRIAL_NOT_RUN; verdict++)
            doc_put_count(suite, string_slug(object->arena, trial_verdict_name(verdict), '_'),
                          counts.items[i].with_verdict[verdict]);
    }
}

static void put_span(Doc *map, const PictModel *names, ValueSpan span)
{
    doc_put_string(map, "parameter", names->parameters.items[span.parameter].name);
    doc_put_string(map, "first", pict_value_name(names, (Choice){span.parameter, span.first}, 0));
    doc_put_string(map, "last", pict_value_name(names, (Choice){span.parameter, span.last}, 0));
}

static Doc *group_doc(Arena *arena, const CampaignResults *results, const TriageGroup *group)
{
    Doc *map = doc_map(arena);
    put_finding(map, group->finding);
    doc_put(map, "cause", pict_combination_doc(results->campaign->names, &group->cause));
    if (group->span.parameter != NO_INDEX)
        put_span(doc_put_map(map, "span"), results->campaign->names, group->span);
    doc_put(map, "provided", pict_combination_doc(results->campaign->names, &group->provided));
    doc_put(map, "conflicting_goals",
            doc_strings(arena, &results->cases.items[group->cases.items[0]].trial->conflict));
    Doc *cases = doc_put_list(map, "cases");
    for (size_t i = 0; i < group->cases.count; i++)
        doc_push(cases, doc_string(arena, results->cases.items[group->cases.items[i]].name));
    Doc *example = doc_put_map(map, "example");
    put_trial(example, results->campaign, group->example);
    doc_put_string(example, "task",
                   campaign_task_text(arena, results->campaign, group->example->row, NULL));
    return map;
}

static void put_coverage(Doc *map, const CampaignResults *results)
{
    Arena *arena = map->arena;
    const DomainCoverage *coverage = &results->coverage;
    for (PartKind kind = 0; kind < PART_KIND_COUNT; kind++) {
        Doc *parts = doc_put_list(map, string_slug(arena, part_kind_name(kind), '_'));
        for (size_t i = 0; i < coverage->parts.count; i++) {
            const CoveredPart *part = &coverage->parts.items[i];
            if (part->kind != kind)
                continue;
            Doc *entry = doc_push(parts, doc_map(arena));
            doc_put_string(entry, "name", part->name);
            doc_put_count(entry, "cases", part->case_count);
            if (part->proposal != NO_INDEX)
                doc_put_count(entry, "proposal", part->proposal + 1);
        }
    }
    Doc *proposals = doc_put_list(map, "proposals");
    for (size_t i = 0; i < coverage->proposals.count; i++)
        doc_push(proposals, values_doc(arena, results->campaign, coverage->proposals.items[i].row));
}

static Doc *boundary_doc(Arena *arena, const PictModel *names, const Boundary *boundary)
{
    Doc *map = doc_map(arena);
    doc_put_string(map, "set", boundary->set->name);
    doc_put_string(map, "parameter", names->parameters.items[boundary->parameter].name);
    doc_put_string(map, "below",
                   pict_value_name(names, (Choice){boundary->parameter, boundary->below}, 0));
    doc_put_string(map, "above",
                   pict_value_name(names, (Choice){boundary->parameter, boundary->above}, 0));
    doc_put_string(map, "change", boundary->change);
    return map;
}

void campaign_add_json(Doc *object, const CampaignResults *results)
{
    Arena *arena = object->arena;
    const Campaign *campaign = results->campaign;
    doc_put_string(object, "campaign", campaign->name);
    doc_put_string(object, "planner", campaign->planner_text);
    doc_put_bool(object, "complete", results->limit == LIMIT_NONE);
    put_counts(object, results);
    doc_put_count(object, "planned", results->planned);
    doc_put_count(object, "reused", results->reused);
    const StringVec caveats = campaign_caveats(arena, results);
    doc_put(object, "caveats", doc_strings(arena, &caveats));
    Doc *failures = doc_put_list(object, "failures");
    Doc *set_aside = doc_put_list(object, "set_aside");
    for (size_t i = 0; i < results->groups.count; i++) {
        const TriageGroup *group = &results->groups.items[i];
        doc_push(campaign_group_is_set_aside(group) ? set_aside : failures,
                 group_doc(arena, results, group));
    }
    put_coverage(doc_put_map(object, "coverage"), results);
    Doc *boundaries = doc_put_list(object, "boundaries");
    for (size_t i = 0; i < results->boundaries.count; i++)
        doc_push(boundaries, boundary_doc(arena, campaign->names, &results->boundaries.items[i]));
    Doc *cases = doc_put_list(object, "cases");
    for (size_t i = 0; i < results->cases.count; i++) {
        const CampaignCase *one = &results->cases.items[i];
        Doc *map = doc_push(cases, doc_map(arena));
        doc_put_string(map, "name", one->name);
        doc_put_string(map, "suite", one->suite);
        doc_put_string(map, "set", one->set->name);
        put_trial(map, campaign, one->trial);
    }
}

static JunitCase junit_case(Arena *arena, const Campaign *campaign, const CampaignCase *one)
{
    static const JunitStatus statuses[] = {[TRIAL_PASSED] = JUNIT_PASSED,
                                           [TRIAL_FAILED] = JUNIT_FAILED,
                                           [TRIAL_SET_ASIDE] = JUNIT_SKIPPED,
                                           [TRIAL_NOT_RUN] = JUNIT_SKIPPED};
    const Trial *trial = one->trial;
    const Combination values = campaign_differences(arena, campaign, one->row, NULL);
    Text details = text_new(arena);
    for (size_t i = 0; i < trial->findings.count; i++)
        text_format(&details, "%s: %s\n", trial->findings.items[i].title,
                    trial->findings.items[i].details);
    text_format(&details, "%s\n", pict_describe(campaign->names, &values));
    for (size_t i = 0; i < trial->steps.count; i++)
        text_format(&details, "%3zu. %s\n", i + 1, trial->steps.items[i]);
    return (JunitCase){one->name,
                       string_format(arena, "%s.%s", campaign->name, one->suite),
                       statuses[trial_verdict(trial)],
                       trial->findings.count > 0 ? trial->findings.items[0].title : "not run",
                       text_string(&details),
                       trial->seconds};
}

void campaign_write_junit(Text *out, const CampaignResults *results)
{
    JunitCases cases = {0};
    for (size_t i = 0; i < results->cases.count; i++)
        VEC_PUSH(out->arena, &cases,
                 junit_case(out->arena, results->campaign, &results->cases.items[i]));
    junit_write(out, results->campaign->name, &cases);
}
