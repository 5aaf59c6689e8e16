/* prestate report: one page for reviewing a model and its tests. */
#include "tools/report/report.h"

#include "base/output.h"
#include "base/tunables.h"
#include "tools/cli/model_input.h"
#include "tools/cli/planner_input.h"
#include "tools/cli/suite_input.h"
#include "tools/commands/commands.h"

static const Option options[] = {
    {"output", OPTION_TEXT, "FILE", "write the page here, not to standard output", .letter = 'o'},
    {"results", OPTION_TEXT, "FILE", "add what 'run --json' printed for the same options"},
    {"by", OPTION_REPEATED, "EXPR,...", "fold the state graph by these, as 'graph' does"},
    {0},
};

static bool gather(Invocation *cli, const Model *model, Report *report)
{
    const StringVec by = cli_repeated(cli, "by");
    const char *results_path = cli_text(cli, "results");
    const Source *results =
        results_path ? source_read(cli->arena, results_path, NOWHERE, cli->diag) : NULL;
    if (!facets_read(cli->arena, model, &by, &report->facets, cli->diag) ||
        (results_path && !results))
        return false;
    report->suite = cli_suite(cli, model);
    if (!report->suite)
        return false;
    if (results)
        report->results = test_results_read(cli->arena, report->suite, results, cli->diag);
    return !results || report->results;
}

static void print_json(Invocation *cli, const Suite *suite)
{
    const SuiteCounts counts = suite_count(suite);
    Doc *result = cli_json_new(cli);
    doc_put_string(result, "file", cli_text(cli, "output"));
    doc_put_count(result, "tests", suite->tests.count);
    doc_put_count(result, "covered", counts.covered);
    doc_put_count(result, "unreachable", counts.unreachable);
    doc_put_count(result, "unknown", counts.unknown);
    cli_print_json(cli, result);
}

static ExitCode run(Invocation *cli)
{
    OutputFile page = {cli_text(cli, "output"), text_new(cli->arena)};
    if (cli->json && !page.path) {
        diag_error(cli->diag, NOWHERE, "with --json, the page needs a file");
        diag_hint(cli->diag, "add -o report.html");
        return cli_failed(cli);
    }
    const Model *model = cli_model(cli, cli->operands.items[0]);
    Report report = {0};
    cli->budget.memory_held_back = budget_memory_left(&cli->budget) / 2; /* for the page */
    if (!model || !gather(cli, model, &report))
        return cli_failed(cli);
    const Check check = check_model(cli->arena, model, WORK_CHECK, &cli->budget, cli->diag);
    report.check = &check;
    cli->budget.memory_held_back /= 2;
    cli_progress(cli, "drawing");
    report_write(&page.contents, &report, &cli->budget, cli->diag);
    if (!page.path)
        cli_print_text(cli, &page.contents);
    else if (output_write(cli->arena, &page, 1, cli->diag) && cli->json)
        print_json(cli, report.suite);
    return cli->budget.reached != LIMIT_NONE ? EXIT_GAVE_UP : cli_failed(cli);
}

const Command report_command = {
    "report",
    "MODEL",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "write one HTML page with the diagrams, the targets and the tests",
    .example = "report models/atm.yaml -o atm.html",
    .options = {options, model_options, suite_options, planner_options},
    .run = run,
};
