/* prestate campaign: tests a planner and its domain on a combinatorial suite of tasks. */
#include "base/doc_json.h"
#include "base/files.h"
#include "base/generated.h"
#include "tools/campaign/present.h"
#include "tools/cli/queue_input.h"
#include "tools/commands/commands.h"

static const Option options[] = {
    {"output", OPTION_TEXT, "DIR", "where the results go (default: NAME-results)", .letter = 'o'},
    {"force", OPTION_FLAG, .help = "overwrite files there that are not ours"},
    {"planner", OPTION_TEXT, "PLANNER",
     "test this one instead: builtin:NAME, a preset or a command"},
    {"domain", OPTION_TEXT, "FILE", "use this domain, or this model, instead"},
    {"suite", OPTION_REPEATED, "NAME", "run only these suites",
     .choices = "all-values|all-pairs|3-wise|4-wise|5-wise|6-wise"},
    {"optimal", OPTION_FLAG, .help = "also demand that every plan is optimal"},
    {"changed", OPTION_FLAG, .help = "plan only the cases that changes since the last run touch"},
    {"fresh", OPTION_FLAG, .help = "do not resume an interrupted run"},
    {"list", OPTION_FLAG, .help = "print the cases and their values, and run nothing"},
    {"show", OPTION_TEXT, "CASE", "print the task of a case, or of 'baseline', and run nothing"},
    {0},
};

static ExitCode stopped(Invocation *cli)
{
    if (cli->diag->error_count > 0)
        return cli_failed(cli);
    diag_warning(cli->diag, NOWHERE, "gave up at %s, before any case was run",
                 limit_name(cli->budget.reached));
    return EXIT_GAVE_UP;
}

static ExitCode list_cases(Invocation *cli, const Campaign *campaign)
{
    CampaignCases cases = {0};
    if (!cases_generate(cli->arena, campaign, cli->seed, &cases, &cli->budget, cli->diag))
        return stopped(cli);
    Doc *json = cli_json_new(cli);
    Doc *by_name = doc_put_map(json, "cases");
    Text table = text_new(cli->arena);
    text_add(&table, "case");
    for (size_t i = 0; i < campaign->parameters.count; i++)
        text_format(&table, "\t%s", campaign->names->parameters.items[i].name);
    for (size_t c = 0; c < cases.count; c++) {
        const Combination values =
            campaign_differences(cli->arena, campaign, cases.items[c].row, NULL);
        doc_put(by_name, cases.items[c].name, pict_combination_doc(campaign->names, &values));
        text_format(&table, "\n%s", cases.items[c].name);
        for (size_t i = 0; i < values.count; i++)
            text_format(&table, "\t%s", pict_value_name(campaign->names, values.items[i], 0));
    }
    if (cli->json)
        cli_print_json(cli, json);
    else
        cli_print(cli, "%s\n", text_string(&table));
    return EXIT_DONE;
}

static const Index *row_named(Invocation *cli, const Campaign *campaign, const char *name)
{
    if (string_equal(name, "baseline"))
        return campaign->sets.items[0].baseline;
    CampaignCases cases = {0};
    if (!cases_generate(cli->arena, campaign, cli->seed, &cases, &cli->budget, cli->diag))
        return NULL;
    boundaries_add_possible_cases(cli->arena, campaign, &cases);
    for (size_t i = 0; i < cases.count; i++)
        if (string_equal(cases.items[i].name, name))
            return cases.items[i].row;
    diag_error(cli->diag, NOWHERE, "there is no case '%s' in the suites", name);
    diag_hint(cli->diag, "--list names them; the first is '%s'", cases.items[0].name);
    return NULL;
}

static ExitCode show_case(Invocation *cli, const Campaign *campaign)
{
    const Index *row = row_named(cli, campaign, cli_text(cli, "show"));
    const char *text = row ? campaign_task_text(cli->arena, campaign, row, cli->diag) : NULL;
    if (!text)
        return stopped(cli);
    Text task = text_new(cli->arena);
    text_add(&task, text);
    cli_print_document(cli, &task);
    return EXIT_DONE;
}

static void show_progress(void *cli, const char *stage, size_t done, size_t total)
{
    cli_progress(cli, "%s: %zu of %zu", stage, done, total);
}

static void write_results(Invocation *cli, const char *folder, const CampaignResults *results)
{
    Arena *arena = cli->arena;
    OutputFile files[] = {{path_join(arena, folder, "results.json"), text_new(arena)},
                          {path_join(arena, folder, "junit.xml"), text_new(arena)},
                          {path_join(arena, folder, "report.html"), text_new(arena)}};
    Doc *json = cli_json_new(cli);
    campaign_add_json(json, results);
    doc_to_json(&files[0].contents, json, JSON_INDENTED);
    text_add_char(&files[0].contents, '\n');
    campaign_write_junit(&files[1].contents, results);
    campaign_write_page(&files[2].contents, results);
    const bool is_written = output_write(arena, files, COUNT_OF(files), cli->diag);
    if (cli->json) {
        cli_print_json(cli, json);
        return;
    }
    Text summary = text_new(arena);
    campaign_write_summary(&summary, results);
    if (is_written)
        text_format(&summary, "\nAll of it is in %s\n", files[2].path);
    cli_print_text(cli, &summary);
}

static ExitCode exit_code(Invocation *cli, const CampaignResults *results)
{
    const CountsBySuite counts = campaign_count_cases(cli->arena, results);
    const CaseCounts total = VEC_LAST(&counts);
    if (total.with_verdict[TRIAL_FAILED] > 0)
        return EXIT_FINDING;
    if (results->limit != LIMIT_NONE)
        return EXIT_GAVE_UP;
    if (total.with_verdict[TRIAL_PASSED] == 0)
        diag_finding(cli->diag, NOWHERE, "every case was set aside, so the planner was not tested");
    return cli_failed(cli);
}

static ExitCode run_cases(Invocation *cli, const Campaign *campaign)
{
    const char *slug = string_slug(cli->arena, campaign->name, '-');
    const char *folder = cli_given(cli, "output")
                             ? cli_text(cli, "output")
                             : string_format(cli->arena, "%s-results", *slug ? slug : "campaign");
    if (!cli_given(cli, "force") &&
        !generated_results_fit(cli->arena, folder, "results.json|junit.xml|report.html", cli->diag))
        return cli_failed(cli);
    CampaignOptions wanted = {path_join(cli->arena, folder, "journal.jsonl"),
                              STORE_RESUME,
                              cli_queue(cli),
                              cli->seed,
                              {show_progress, cli}};
    if (cli_given(cli, "fresh") || cli_given(cli, "changed"))
        wanted.store_mode = cli_given(cli, "fresh") ? STORE_FRESH : STORE_CHANGED;
    if (!wanted.queue)
        return cli_failed(cli);
    CampaignResults results;
    cli_print_messages(cli);
    const bool has_results =
        campaign_run(cli->arena, campaign, &wanted, &results, &cli->budget, cli->diag);
    if (cli_queue_close(cli, wanted.queue) && cli->diag->error_count == 0)
        return EXIT_GAVE_UP;
    if (!has_results)
        return stopped(cli);
    write_results(cli, folder, &results);
    return exit_code(cli, &results);
}

static ExitCode run(Invocation *cli)
{
    if (cli_given(cli, "fresh") && cli_given(cli, "changed")) {
        diag_error(cli->diag, NOWHERE, "--fresh does not go with --changed");
        return cli_failed(cli);
    }
    const CampaignOverrides overrides = {cli_text(cli, "domain"), cli_text(cli, "planner"),
                                         cli_repeated(cli, "suite"), cli_given(cli, "optimal")};
    const Source *source = source_read(cli->arena, cli->operands.items[0], NOWHERE, cli->diag);
    const Campaign *campaign =
        source ? campaign_read(cli->arena, source, &overrides, cli->diag) : NULL;
    if (!campaign)
        return EXIT_BAD_INPUT;
    if (cli_given(cli, "list"))
        return list_cases(cli, campaign);
    return cli_given(cli, "show") ? show_case(cli, campaign) : run_cases(cli, campaign);
}

const Command campaign_command = {
    "campaign",
    "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "test a planner and its domain on a combinatorial suite of tasks",
    .example = "campaign models/spacecraft/campaign.yaml -o build/spacecraft",
    .options = {options, queue_options},
    .run = run,
};
