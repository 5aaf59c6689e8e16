/* The targets and the tests: the items that the filter box searches. */
#include "tools/report/sections.h"

#include "frontend/semantics/describe.h"
#include "tools/draw/sequence.h"
#include "tools/draw/wording.h"

enum { UNKNOWN_LISTED = 5000 };

static void add_target(Text *out, const Suite *suite, const Target *target)
{
    const char *tone = target->status == TARGET_COVERED   ? "good"
                       : target->status == TARGET_UNKNOWN ? "open"
                       : target->is_declared              ? "bad"
                                                          : "quiet";
    text_add(out, "<tr class=\"item\">");
    html_add_element(out, "td", target->name);
    html_add_element(out, "td class=\"quiet\"", target->criterion);
    text_add(out, "<td>");
    html_add_badge(out, target_status_name(target->status), tone);
    text_add(out, "</td><td>");
    if (target->status == TARGET_COVERED)
        report_link_to_test(out, suite, target->test);
    else if (target->why.count > 0)
        report_lines(out, &target->why);
    else
        text_add(out, target->status == TARGET_UNREACHABLE
                          ? "No sequence of calls leads there, within the bounds and samples."
                          : "The search gave up at its limit.");
    text_add(out, "</td></tr>\n");
}

/* Those that need attention come first. */
void report_targets(Text *out, const Report *report)
{
    static const TargetStatus order[] = {TARGET_UNKNOWN, TARGET_UNREACHABLE, TARGET_COVERED};
    const Suite *suite = report->suite;
    html_begin_table(
        out, (const char *const[]){"Target", "Criterion", "Status", "Test or reason", NULL});
    size_t unknown = 0;
    for (size_t k = 0; k < COUNT_OF(order); k++)
        for (size_t i = 0; i < suite->targets.count; i++)
            if (suite->targets.items[i].status == order[k] &&
                (order[k] != TARGET_UNKNOWN || ++unknown <= UNKNOWN_LISTED))
                add_target(out, suite, &suite->targets.items[i]);
    html_end_table(out);
    if (unknown > UNKNOWN_LISTED)
        text_format(out, "<p class=\"quiet\">%zu more unknown targets are not listed.</p>\n",
                    unknown - UNKNOWN_LISTED);
}

static void add_step(Text *out, const Model *model, const Test *test, size_t at, bool has_failed)
{
    Arena *scratch = arena_new(out->arena);
    const Step *step = &test->steps.items[at];
    const StringVec changes = describe_changes(scratch, model, test_state_before(test, at),
                                               step->outcome.state, HIDDEN_INCLUDED);
    const bool is_last = at + 1 == test->steps.count;
    text_format(out, "<tr><td class=\"%s\">%s%zu</td><td>%s", has_failed ? "bad" : "quiet",
                has_failed ? "✗ " : "", at + 1, is_last ? "<b>" : "");
    html_add_element(out, "code",
                     wording_of_actor(scratch, &model->operations.items[step->call.operation],
                                      describe_call(scratch, model, &step->call)));
    text_add(out, is_last ? "</b></td>" : "</td>");
    html_add_element(out, "td", describe_outcome(scratch, model, &step->outcome));
    text_add(out, changes.count > 0 ? "<td>" : "<td class=\"quiet\">none");
    report_lines(out, &changes);
    text_add(out, "</td></tr>\n");
    arena_destroy(scratch);
}

static void add_test_heading(Text *out, const Test *test, const ReportedResult *result)
{
    static const struct {
        const char *word, *tone;
    } badges[] = {[RESULT_NOT_RUN] = {"not run", "open"},
                  [RESULT_PASSED] = {"passed", "good"},
                  [RESULT_FAILED] = {"failed", "bad"}};
    text_add(out, "<summary>");
    if (result)
        html_add_badge(out, badges[result->kind].word, badges[result->kind].tone);
    text_add_char(out, ' ');
    html_add_element(out, "code", test->name);
    text_format(out, " <span class=\"quiet\">%s%s</span></summary>\n",
                string_counted(out->arena, test->steps.count, "step"),
                test->shortest ? ", proved shortest" : "");
}

static void add_covered(Text *out, const Suite *suite, const Test *test)
{
    if (test->targets.count == 0)
        return;
    text_format(out, "<details class=\"quiet\"><summary>Covers %s</summary><ul>",
                string_counted(out->arena, test->targets.count, "target"));
    for (size_t i = 0; i < test->targets.count; i++)
        html_add_element(out, "li", suite->targets.items[test->targets.items[i]].name);
    text_add(out, "</ul></details>");
}

static void add_test(Text *out, const Suite *suite, size_t index, const ReportedResult *result)
{
    Arena *arena = out->arena;
    const Test *test = &suite->tests.items[index];
    const bool has_failed = result && result->kind == RESULT_FAILED;
    text_format(out, "<details class=\"item\"%s>", has_failed ? " open" : "");
    add_test_heading(out, test, result);
    /* A link into a closed <details> opens it. */
    text_format(out, "<div id=\"test-%zu\">", index + 1);
    if (has_failed && result->message)
        html_add_element(out, "pre class=\"bad\"",
                         string_format(arena, "%s\n%s", result->message,
                                       string_join(arena, &result->details, "\n")));
    if (test->is_artificial || test->steps.count == 0) {
        const StringVec facts = describe_state(arena, suite->model, test->start, HIDDEN_INCLUDED);
        html_add_element(out, "p",
                         string_format(arena, "%s: %s",
                                       test->is_artificial ? "The state is set" : "After the reset",
                                       string_join(arena, &facts, "; ")));
    }
    if (test_has_own_steps(suite->model, test)) {
        text_add(out, "<figure class=\"fit\">");
        draw_sequence(out, suite->model, test);
        text_add(out, "</figure>\n");
    }
    if (test->steps.count > 0) {
        html_begin_table(out, (const char *const[]){"Step", "Call", "Expected", "Changes", NULL});
        for (size_t i = 0; i < test->steps.count; i++)
            add_step(out, suite->model, test, i, has_failed && result->step == i + 1);
        html_end_table(out);
    }
    add_covered(out, suite, test);
    text_add(out, "</div></details>\n");
}

void report_tests(Text *out, const Report *report)
{
    for (size_t i = 0; i < report->suite->tests.count; i++)
        add_test(out, report->suite, i, report->results ? &report->results[i] : NULL);
}
