/* The HTML page: figures, then findings, coverage, boundaries and every case. */
#include "base/doc_read.h"
#include "base/html.h"
#include "tools/campaign/present.h"

#include <inttypes.h>

static const char *tone_of(TrialVerdict verdict)
{
    return verdict == TRIAL_PASSED ? "good" : verdict == TRIAL_FAILED ? "bad" : "open";
}

static void add_number_cell(Text *out, size_t number)
{
    text_format(out, "<td class=\"number\">%zu</td>", number);
}

static void write_figures(Text *out, const CampaignResults *results)
{
    Arena *arena = out->arena;
    const CountsBySuite counts = campaign_count_cases(arena, results);
    text_add(out, "<div class=\"tiles\">\n");
    for (TrialVerdict verdict = 0; verdict <= TRIAL_NOT_RUN; verdict++) {
        const size_t count = VEC_LAST(&counts).with_verdict[verdict];
        if (count > 0 || verdict != TRIAL_NOT_RUN)
            html_add_tile(out, string_format(arena, "%zu", count), trial_verdict_name(verdict),
                          count > 0 ? tone_of(verdict) : "");
    }
    for (PartKind kind = 0; kind < PART_KIND_COUNT; kind++) {
        const PartCounts parts = campaign_count_parts(results, kind);
        if (parts.total > 0)
            html_add_tile(out, string_format(arena, "%zu/%zu", parts.exercised, parts.total),
                          part_kind_name(kind), "");
    }
    text_add(out, "</div>\n");
    const StringVec caveats = campaign_caveats(arena, results);
    for (size_t i = 0; i < caveats.count; i++)
        html_add_element(out, "p class=\"open\"", caveats.items[i]);
    html_begin_table(out, WORDS("Suite", "Cases", "Passed", "Failed", "Set aside", "Not run"));
    for (size_t i = 0; i < counts.count; i++) {
        text_format(out, "<tr><td>%s</td><td>%zu</td>", counts.items[i].suite,
                    counts.items[i].cases);
        for (TrialVerdict verdict = 0; verdict <= TRIAL_NOT_RUN; verdict++)
            text_format(out, "<td>%zu</td>", counts.items[i].with_verdict[verdict]);
        text_add(out, "</tr>\n");
    }
    html_end_table(out);
}

static void add_folded(Text *out, const char *summary, const char *text)
{
    if (!text)
        return;
    text_format(out, "<details><summary>%s</summary>", summary);
    html_add_element(out, "pre", text);
    text_add(out, "</details>\n");
}

static bool is_named_by_a_finding(const Trial *trial, Index step)
{
    for (size_t i = 0; i < trial->findings.count; i++)
        if (index_vec_find(&trial->findings.items[i].steps, step) != NO_INDEX)
            return true;
    return false;
}

static void write_plan(Text *out, const Trial *trial)
{
    if (trial->has_plan) {
        text_format(out, "<p class=\"quiet\">The plan, of cost %" PRId64 ":</p><ol>", trial->cost);
        for (Index i = 0; i < trial->steps.count; i++) {
            const bool is_named = is_named_by_a_finding(trial, i + 1);
            text_add(out, "<li>");
            html_add_element(out, "code", trial->steps.items[i]);
            text_add(out, is_named ? " <span class=\"badge bad\">here</span></li>" : "</li>");
        }
        text_add(out, "</ol>\n");
    }
    add_folded(out, "The planner's last output", trial->output);
}

static void write_group(Text *out, const CampaignResults *results, const TriageGroup *group)
{
    Arena *arena = out->arena;
    const Campaign *campaign = results->campaign;
    text_add(out, "<div class=\"item\">");
    html_add_element(out, "h3", campaign_group_heading(arena, results, group));
    html_add_element(out, "pre", group->finding->details);
    text_format(out, "<p>%s:", string_counted(arena, group->cases.count, "case"));
    for (size_t i = 0; i < group->cases.count; i++)
        text_format(out, "%s <a href=\"#case-%u\">%s</a>", i > 0 ? "," : "", group->cases.items[i],
                    html_escaped(arena, results->cases.items[group->cases.items[i]].name));
    const char *set =
        group->set->name ? string_format(arena, ", in the set %s", group->set->name) : "";
    text_format(
        out, "</p><details><summary>The simplest example%s: %s</summary>", html_escaped(arena, set),
        html_escaped(arena, campaign_changes(arena, campaign, group->set, group->example->row)));
    write_plan(out, group->example);
    add_folded(out, "The task", campaign_task_text(arena, campaign, group->example->row, NULL));
    text_add(out, "</details></div>\n");
}

static void write_groups(Text *out, const CampaignResults *results, bool set_aside)
{
    text_add(out, set_aside ? "<h2 id=\"set-aside\">Set aside</h2>\n"
                            : "<h2 id=\"failures\">Failures</h2>\n");
    const size_t before = out->length;
    for (size_t i = 0; i < results->groups.count; i++)
        if (campaign_group_is_set_aside(&results->groups.items[i]) == set_aside)
            write_group(out, results, &results->groups.items[i]);
    if (out->length == before)
        text_add(out, "<p class=\"quiet\">None.</p>\n");
}

static void write_part(Text *out, const CoveredPart *part)
{
    text_add(out, "<tr class=\"item\"><td>");
    html_add_badge(out, part->case_count > 0 ? "exercised" : "gap",
                   part->case_count > 0 ? "good" : "open");
    text_format(out, "</td><td>%s</td>", part_kind_name(part->kind));
    html_add_element(out, "td", part->name);
    if (part->proposal != NO_INDEX)
        text_format(out, "<td class=\"number\">proposal-%u</td>", part->proposal + 1);
    else
        add_number_cell(out, part->case_count);
    text_add(out, "</tr>\n");
}

static void write_coverage(Text *out, const CampaignResults *results)
{
    const DomainCoverage *coverage = &results->coverage;
    text_add(out, "<h2 id=\"coverage\">Coverage of the domain</h2>\n");
    if (coverage->proposals.count > 0)
        text_add(out, "<p>Add these under <code>cases</code> to fill gaps:</p>\n");
    for (Index i = 0; i < coverage->proposals.count; i++)
        html_add_element(out, "pre", campaign_proposal_line(out->arena, results, i));
    html_begin_table(out, WORDS("", "Among the", "Part", "Cases"));
    for (size_t i = 0; i < coverage->parts.count; i++)
        if (coverage->parts.items[i].case_count == 0)
            write_part(out, &coverage->parts.items[i]);
    for (size_t i = 0; i < coverage->parts.count; i++)
        if (coverage->parts.items[i].case_count > 0)
            write_part(out, &coverage->parts.items[i]);
    html_end_table(out);
}

static void write_boundaries(Text *out, const CampaignResults *results)
{
    text_add(out, "<h2 id=\"boundaries\">Where the plan changes its shape</h2>\n");
    if (results->boundaries.count == 0) {
        text_add(out, "<p class=\"quiet\">At no value of an ordered parameter.</p>\n");
        return;
    }
    html_begin_table(out, WORDS("Set", "Boundary", "Change"));
    for (size_t i = 0; i < results->boundaries.count; i++) {
        const Boundary *boundary = &results->boundaries.items[i];
        text_add(out, "<tr class=\"item\">");
        html_add_element(out, "td", boundary->set->name ? boundary->set->name : "");
        html_add_element(out, "td",
                         campaign_boundary_place(out->arena, results->campaign, boundary));
        html_add_element(out, "td", boundary->change);
        text_add(out, "</tr>\n");
    }
    html_end_table(out);
}

static void write_case(Text *out, const Campaign *campaign, const CampaignCase *one, size_t number)
{
    Arena *arena = out->arena;
    const Trial *trial = one->trial;
    const Combination values = campaign_differences(arena, campaign, one->row, NULL);
    text_format(out, "<details class=\"item\" id=\"case-%zu\"><summary>", number);
    html_add_badge(out, trial_verdict_name(trial_verdict(trial)), tone_of(trial_verdict(trial)));
    text_format(out, " %s ", html_escaped(arena, one->name));
    html_add_element(out, "span class=\"quiet\"",
                     campaign_changes(arena, campaign, one->set, one->row));
    text_add(out, "</summary>");
    html_add_element(out, "p", pict_describe(campaign->names, &values));
    for (size_t i = 0; i < trial->findings.count; i++) {
        const TrialFinding *finding = &trial->findings.items[i];
        html_add_element(out, "pre",
                         string_format(arena, "%s\n%s", finding->title, finding->details));
    }
    write_plan(out, trial);
    text_add(out, "</details>\n");
}

void campaign_write_page(Text *out, const CampaignResults *results)
{
    const Campaign *campaign = results->campaign;
    html_begin_page(out, campaign->name,
                    string_format(out->arena, "A campaign of %s for the planner %s",
                                  string_counted(out->arena, results->cases.count, "case"),
                                  campaign->planner_text));
    text_add(out, "<nav><a href=\"#failures\">Failures</a> <a href=\"#set-aside\">Set aside</a>\n"
                  "<a href=\"#coverage\">Coverage</a> <a href=\"#boundaries\">Boundaries</a>\n"
                  "<a href=\"#cases\">Cases</a>\n");
    html_add_filter_box(out, "Filter by any words");
    text_add(out, "</nav>\n");
    write_figures(out, results);
    write_groups(out, results, false);
    write_groups(out, results, true);
    write_coverage(out, results);
    write_boundaries(out, results);
    text_add(out, "<h2 id=\"cases\">Cases</h2>\n");
    for (size_t i = 0; i < results->cases.count; i++)
        write_case(out, campaign, &results->cases.items[i], i);
    html_end_page(out);
}
