/* The figures, and what needs attention first: failed tests and the findings of a check. */
#include "tools/report/sections.h"

#include "frontend/semantics/bounds.h"
#include "frontend/semantics/describe.h"

#include <math.h>

static void add_count_tile(Text *out, size_t count, const char *caption, const char *tone)
{
    html_add_tile(out, string_format(out->arena, "%zu", count), caption, count > 0 ? tone : "");
}

static void add_tiles(Text *out, const Report *report)
{
    const Suite *suite = report->suite;
    const SuiteCounts counts = suite_count(suite);
    const double percent = suite_percent_covered(counts);
    text_add(out, "<div class=\"tiles\">\n");
    html_add_tile(out, string_format(out->arena, "%.0f%%", floor(percent)), "coverage",
                  percent < 100 ? "open" : "good");
    add_count_tile(out, counts.covered, "targets covered", "");
    add_count_tile(out, counts.unreachable, "proved unreachable", "");
    add_count_tile(out, counts.unknown, "unknown", "open");
    if (suite->undecided.count > 0)
        add_count_tile(out, suite->undecided.count, "mutants undecided", "open");
    add_count_tile(out, suite->tests.count,
                   string_format(out->arena, "tests, with %s",
                                 string_counted(out->arena, counts.steps, "step")),
                   "");
    if (report->results) {
        size_t by_kind[RESULT_FAILED + 1] = {0};
        for (size_t i = 0; i < suite->tests.count; i++)
            by_kind[report->results[i].kind]++;
        add_count_tile(out, by_kind[RESULT_PASSED], "passed", "good");
        add_count_tile(out, by_kind[RESULT_FAILED], "failed", "bad");
        if (by_kind[RESULT_NOT_RUN] > 0)
            add_count_tile(out, by_kind[RESULT_NOT_RUN], "not run", "open");
    }
    text_add(out, "</div>\n<p class=\"quiet\">Coverage leaves out the derived targets that are "
                  "proved unreachable, but not those that the model declares.</p>\n");
}

static void add_failures(Text *out, const Report *report)
{
    size_t listed = 0;
    for (size_t i = 0; report->results && i < report->suite->tests.count; i++) {
        const ReportedResult *result = &report->results[i];
        if (result->kind != RESULT_FAILED)
            continue;
        if (listed++ == 0) {
            text_add(out, "<h3>Failed tests</h3>\n");
            html_begin_table(out, (const char *const[]){"Test", "What went wrong", NULL});
        }
        text_add(out, "<tr><td>");
        report_link_to_test(out, report->suite, i);
        text_add(out, "</td>");
        text_add(out, "<td>");
        html_add_text(out, result->message ? result->message : "");
        report_lines(out, &result->details);
        text_add(out, "</td></tr>\n");
    }
    if (listed > 0)
        html_end_table(out);
}

static void add_criteria(Text *out, const Suite *suite)
{
    typedef struct {
        size_t by_status[TARGET_UNREACHABLE + 1];
    } Tally;
    Interner criteria = {0};
    VEC(Tally) tallies = {0};
    for (size_t i = 0; i < suite->targets.count; i++) {
        const Target *target = &suite->targets.items[i];
        const Index row = intern_string(out->arena, &criteria, target->criterion).index;
        while (tallies.count <= row)
            VEC_PUSH(out->arena, &tallies, (Tally){{0}});
        tallies.items[row].by_status[target->status]++;
    }
    text_add(out, "<h3>Targets by criterion</h3>\n");
    html_begin_table(out,
                     (const char *const[]){"Criterion", "Covered", "Unreachable", "Unknown", NULL});
    for (Index i = 0; i < tallies.count; i++) {
        const size_t *counts = tallies.items[i].by_status;
        text_add(out, "<tr>");
        html_add_element(out, "td", intern_string_at(&criteria, i));
        text_format(out, "<td>%zu</td><td>%zu</td><td>%zu</td></tr>\n", counts[TARGET_COVERED],
                    counts[TARGET_UNREACHABLE], counts[TARGET_UNKNOWN]);
    }
    html_end_table(out);
}

static void add_finding(Text *out, const Check *check, const Finding *finding)
{
    const bool has_steps = finding->way.count > 0 || finding->call;
    text_add(out, has_steps ? "<details><summary>" : "<p>");
    html_add_badge(out, finding_is_error(finding) ? "error" : "warning",
                   finding_is_error(finding) ? "bad" : "open");
    text_add_char(out, ' ');
    html_add_text(out, finding->message);
    if (has_steps) {
        Text way = text_new(out->arena);
        describe_steps(&way, check->model, check->reset.state, &finding->way, HIDDEN_INCLUDED);
        if (finding->call)
            text_format(&way, "  on the call %s",
                        describe_call(out->arena, check->model, finding->call));
        text_add(out, "</summary>");
        html_add_element(out, "pre", text_string(&way));
    }
    text_add(out, has_steps ? "</details>\n" : "</p>\n");
}

static void add_check(Text *out, const Check *check)
{
    Arena *arena = out->arena;
    const StringVec bounds = describe_bounds(arena, check->model);
    text_format(out, "<h3>The model</h3>\n<p>%s %s can be reached",
                check->is_complete ? "Exactly" : "More than",
                string_counted(arena, check->explored, "state"));
    if (bounds.count > 0)
        text_format(out, " within the bounds <span class=\"quiet\">(%s)</span>",
                    html_escaped(arena, string_join(arena, &bounds, "; ")));
    text_add(out, ".</p>\n");
    for (size_t i = 0; i < check->holding.count + check->open_invariants.count; i++) {
        const bool holds = i < check->holding.count;
        text_add(out, "<p>");
        html_add_badge(out, holds ? "holds" : "not decided", holds ? "good" : "open");
        text_format(
            out, " the invariant '%s'</p>\n",
            html_escaped(arena, holds ? check->holding.items[i]
                                      : check->open_invariants.items[i - check->holding.count]));
    }
    for (size_t i = 0; i < check->findings.count; i++)
        add_finding(out, check, &check->findings.items[i]);
}

void report_summary(Text *out, const Report *report)
{
    add_tiles(out, report);
    add_failures(out, report);
    add_criteria(out, report->suite);
    add_check(out, report->check);
}
