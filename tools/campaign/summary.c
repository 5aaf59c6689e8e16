/* The summary for the terminal. Long lists are cut; the page and the JSON have them whole. */
#include "tools/campaign/present.h"

#include <string.h>

enum { GROUPS_SHOWN = 10, CASES_SHOWN = 3, LINES_SHOWN = 15 };

static void add_indented(Text *out, const char *text)
{
    while (*text) {
        const size_t length = strcspn(text, "\n");
        text_format(out, "     %.*s\n", (int)length, text);
        text += length + (text[length] == '\n');
    }
}

static void add_rest(Text *out, size_t count, size_t shown)
{
    if (count > shown)
        text_format(out, "  and %zu more\n", count - shown);
}

static void write_counts(Text *out, const CampaignResults *results)
{
    const CountsBySuite counts = campaign_count_cases(out->arena, results);
    const TrialVerdict last = results->limit == LIMIT_NONE ? TRIAL_SET_ASIDE : TRIAL_NOT_RUN;
    text_format(out, "%-12s%7s", "suite", "cases");
    for (TrialVerdict verdict = 0; verdict <= last; verdict++)
        text_format(out, "%11s", trial_verdict_name(verdict));
    for (size_t i = 0; i < counts.count; i++) {
        text_format(out, "\n%-12s%7zu", counts.items[i].suite, counts.items[i].cases);
        for (TrialVerdict verdict = 0; verdict <= last; verdict++)
            text_format(out, "%11zu", counts.items[i].with_verdict[verdict]);
    }
    text_add_char(out, '\n');
    if (results->reused > 0)
        text_format(out, "\nPlanned %s; took %s from the journal.\n",
                    string_counted(out->arena, results->planned, "task"),
                    string_counted(out->arena, results->reused, "answer"));
}

static void write_group(Text *out, const CampaignResults *results, const TriageGroup *group,
                        size_t number)
{
    text_format(out, "%3zu. %s\n", number, campaign_group_heading(out->arena, results, group));
    add_indented(out, group->finding->details);
    text_format(out, "     %s:", string_counted(out->arena, group->cases.count, "case"));
    for (size_t i = 0; i < group->cases.count && i < CASES_SHOWN; i++)
        text_format(out, "%s %s", i > 0 ? "," : "",
                    results->cases.items[group->cases.items[i]].name);
    text_add(out, group->cases.count > CASES_SHOWN ? ", ...\n" : "\n");
}

static void write_groups(Text *out, const CampaignResults *results, bool set_aside)
{
    size_t count = 0;
    for (size_t i = 0; i < results->groups.count; i++) {
        const TriageGroup *group = &results->groups.items[i];
        if (campaign_group_is_set_aside(group) != set_aside)
            continue;
        if (count == 0)
            text_add(out, set_aside ? "\nSet aside, and not held against the planner\n"
                                    : "\nFailures\n");
        if (++count <= GROUPS_SHOWN)
            write_group(out, results, group, count);
    }
    add_rest(out, count, GROUPS_SHOWN);
}

static void write_coverage(Text *out, const CampaignResults *results)
{
    const DomainCoverage *coverage = &results->coverage;
    text_add(out, "\nCoverage of the domain\n");
    for (PartKind kind = 0; kind < PART_KIND_COUNT; kind++) {
        const PartCounts counts = campaign_count_parts(results, kind);
        if (counts.total > 0)
            text_format(out, "  %-12s%4zu of %zu\n", part_kind_name(kind), counts.exercised,
                        counts.total);
    }
    size_t gaps = 0;
    for (size_t i = 0; i < coverage->parts.count; i++) {
        const CoveredPart *part = &coverage->parts.items[i];
        if (part->case_count > 0 || ++gaps > LINES_SHOWN)
            continue;
        text_format(out, "%s  %s%s", gaps == 1 ? "\nGaps\n" : "",
                    part->kind == PART_GOALS ? "the goals " : "", part->name);
        if (part->proposal != NO_INDEX)
            text_format(out, "  (see proposal-%u)", part->proposal + 1);
        text_add_char(out, '\n');
    }
    add_rest(out, gaps, LINES_SHOWN);
    if (coverage->proposals.count > 0)
        text_add(out, "\nProposed, to be added under 'cases'\n");
    else if (coverage->tries > 0)
        text_format(out, "  None of %s fills a gap.\n",
                    string_counted(out->arena, coverage->tries, "random case"));
    for (Index i = 0; i < coverage->proposals.count; i++)
        text_format(out, "  %s\n", campaign_proposal_line(out->arena, results, i));
}

static void write_boundaries(Text *out, const CampaignResults *results)
{
    const Boundaries *boundaries = &results->boundaries;
    if (boundaries->count > 0)
        text_add(out, "\nWhere the plan changes its shape\n");
    for (size_t i = 0; i < boundaries->count && i < LINES_SHOWN; i++) {
        const Boundary *boundary = &boundaries->items[i];
        const char *set = boundary->set->name;
        text_format(out, "  %s%s%s: %s\n", set ? set : "", set ? ", " : "",
                    campaign_boundary_place(out->arena, results->campaign, boundary),
                    boundary->change);
    }
    add_rest(out, boundaries->count, LINES_SHOWN);
}

void campaign_write_summary(Text *out, const CampaignResults *results)
{
    text_format(out, "Campaign %s, planner %s\n\n", results->campaign->name,
                results->campaign->planner_text);
    write_counts(out, results);
    write_groups(out, results, false);
    write_groups(out, results, true);
    write_coverage(out, results);
    write_boundaries(out, results);
    const StringVec caveats = campaign_caveats(out->arena, results);
    for (size_t i = 0; i < caveats.count; i++)
        text_format(out, "%s%s\n", i == 0 ? "\n" : "", caveats.items[i]);
}
