/* The results as one HTML page that needs no other file. */
#include "base/html.h"
#include "mtcore/bench/export.h"
#include "mtcore/bench/plot.h"

/* A browser would crawl; the other formats have all rows. */
enum { PAGE_MAX_ROWS = 3000 };

static const char *tone_of(RunOutcome outcome)
{
    if (outcome == RUN_SOLVED || outcome == RUN_UNSOLVABLE)
        return "good";
    return outcome == RUN_CRASHED || outcome == RUN_INVALID_PLAN ? "bad" : "open";
}

static void add_output(Text *out, Arena *scratch, const BenchResults *results, size_t run)
{
    const RunRecord *record = &results->records[run];
    text_add(out, "<td>");
    html_add_text(out, record->message ? record->message : "");
    text_add(out, "<details><summary>output</summary>");
    html_add_element(out, "pre", record->output ? record->output : "");
    text_format(out, "<a href=\"%s\">all of it</a></details></td>",
                bench_run_log(scratch, results->bench, run));
}

static void add_row(Text *out, Arena *scratch, const Sheet *sheet, const ColumnSurvey *columns,
                    size_t index)
{
    const Doc *row = sheet_row(scratch, sheet, index);
    const Index subject = sheet->subjects.items[index];
    const bool is_run = sheet->kind == SHEET_TASKS;
    text_add(out, is_run ? "<tr class=\"item\">" : "<tr>");
    for (size_t c = 0; c < sheet->columns.count; c++) {
        const char *text = cell_text(scratch, doc_item(row, c));
        if (is_run && string_equal(sheet->columns.items[c], "outcome")) {
            text_add(out, "<td>");
            html_add_badge(out, text, tone_of(sheet->results->records[subject].outcome));
            text_add(out, "</td>");
        } else if (columns[c].is_telling) {
            html_add_element(out, columns[c].has_numbers ? "td class=\"number\"" : "td", text);
        }
    }
    if (is_run)
        add_output(out, scratch, sheet->results, subject);
    text_add(out, "</tr>\n");
}

static void add_sheet(Text *out, const BenchResults *results, SheetKind kind, const char *remark)
{
    Arena *arena = out->arena;
    const Sheet sheet = sheet_new(arena, results, kind);
    if (sheet.subjects.count == 0)
        return;
    html_add_element(out, "h2", sheet.title);
    html_add_element(out, "p class=\"quiet\"", remark);
    if (kind == SHEET_TASKS) {
        text_add(out, "<nav>");
        html_add_filter_box(out, "Filter by problem, planner or outcome");
        text_add(out, "</nav>");
    }
    const ColumnSurvey *columns = sheet_survey(arena, &sheet);
    text_add(out, "\n<table>\n<thead><tr>");
    for (size_t c = 0; c < sheet.columns.count; c++)
        if (columns[c].is_telling)
            html_add_element(out, columns[c].has_numbers ? "th class=\"number\"" : "th",
                             sheet_heading(arena, &sheet, c));
    text_add(out, kind == SHEET_TASKS ? "<th></th></tr></thead>\n" : "</tr></thead>\n");
    text_add(out, "<tbody>\n");
    Arena *scratch = arena_new(arena);
    for (size_t r = 0; r < sheet.subjects.count && r < PAGE_MAX_ROWS; r++) {
        add_row(out, scratch, &sheet, columns, r);
        arena_clear(scratch);
    }
    arena_destroy(scratch);
    html_end_table(out);
    if (sheet.subjects.count > PAGE_MAX_ROWS)
        text_format(out, "<p>These are the first %d of %zu rows. The workbook has them all.</p>\n",
                    PAGE_MAX_ROWS, sheet.subjects.count);
}

static void add_tiles(Text *out, const BenchResults *results)
{
    text_add(out, "<div class=\"tiles\">\n");
    for (size_t p = 0; p < results->bench->planners.count; p++) {
        const PlannerSummary *summary = &results->summaries[p];
        html_add_tile(
            out,
            string_format(out->arena, "%zu of %zu", summary->outcomes[RUN_SOLVED], summary->tasks),
            string_format(out->arena, "solved by %s", results->bench->planners.items[p].name),
            summary->flags > 0 ? "bad" : "");
    }
    text_add(out, "</div>\n");
}

static void add_plots(Text *out, const BenchResults *results)
{
    text_add(out, "<h2>Tasks solved within a time</h2>\n<figure>\n");
    plot_cactus(out, results);
    text_add(out, "</figure>\n");
    if (results->bench->planners.count == 1)
        return;
    text_add(out, "<h2>Task by task</h2>\n<p class=\"quiet\">Above the diagonal, ");
    html_add_text(out, results->bench->planners.items[0].name);
    text_add(out, " is faster. Point at a dot for its task.</p>\n<figure>\n");
    for (Index p = 1; p < results->bench->planners.count; p++)
        plot_scatter(out, results, p);
    text_add(out, "</figure>\n");
}

static void add_descriptions(Text *out, const Bench *bench)
{
    for (size_t p = 0; p < bench->problems.count; p++) {
        if (!bench->problems.items[p].description)
            continue;
        text_add(out, "<p>");
        html_add_element(out, "b", bench->problems.items[p].name);
        text_format(out, ": %s</p>\n",
                    html_escaped(out->arena, bench->problems.items[p].description));
    }
}

void bench_write_page(Text *out, const BenchResults *results)
{
    Arena *arena = out->arena;
    const Bench *bench = results->bench;
    html_begin_page(out, bench->name,
                    string_format(arena, "%s, %s, %s; at most %g s and %zu MB for each",
                                  string_counted(arena, bench->planners.count, "planner"),
                                  string_counted(arena, bench->tasks.count, "task"),
                                  string_counted(arena, results->finished.count, "run"),
                                  bench->limits.seconds, bench->limits.memory >> 20));
    add_tiles(out, results);
    add_sheet(out, results, SHEET_FLAGS, "Invalid plans, and claims that a valid plan refutes.");
    add_sheet(out, results, SHEET_SUMMARY,
              string_format(arena,
                            "A ratio is a geometric mean of the planner's figure over that of %s, "
                            "on the tasks that both solve.",
                            bench->planners.items[0].name));
    add_plots(out, results);
    add_sheet(out, results, SHEET_COVERAGE, "The tasks that a planner solved in every run.");
    add_descriptions(out, bench);
    add_sheet(out, results, SHEET_TASKS,
              "The run with the median time, or the first that did not solve the task.");
    html_end_page(out);
}
