/* prestate run: generates the suite and plays it against a live system. */
#include "base/command_line.h"
#include "base/output.h"
#include "testgen/conform/results.h"
#include "tools/cli/model_input.h"
#include "tools/cli/planner_input.h"
#include "tools/cli/suite_input.h"
#include "tools/commands/commands.h"

#include <string.h>

enum { HIGHEST_PORT = 65535 };

static const Option options[] = {
    {"connect", OPTION_TEXT, "HOST:PORT", .help = "talk over TCP, instead of starting a command"},
    {"reply-limit", OPTION_REAL, "SECONDS", "how long a reply may take", .fallback = "5",
     .most = INT32_MAX},
    {"test", OPTION_REPEATED, "NAME", .help = "run only this test"},
    {"junit-xml", OPTION_TEXT, "FILE", .help = "also write the results for a CI server"},
    {0},
};

/* HOST:PORT | [IPV6]:PORT */
static bool read_address(Invocation *cli, const char *address, SystemOptions *system)
{
    const char *colon = strrchr(address, ':');
    int64_t port = 0;
    if (!colon || colon == address || !string_to_integer(colon + 1, &port) || port < 1 ||
        port > HIGHEST_PORT) {
        diag_error(cli->diag, NOWHERE, "--connect takes HOST:PORT, not '%s'", address);
        diag_hint(cli->diag, "for example: --connect localhost:7000");
        return false;
    }
    const size_t brackets = address[0] == '[' && colon[-1] == ']';
    system->host =
        string_slice(cli->arena, address + brackets, (size_t)(colon - address) - 2 * brackets);
    system->port = colon + 1;
    return true;
}

static bool read_system(Invocation *cli, SystemOptions *system)
{
    *system = (SystemOptions){cli->program, .reply_seconds = cli_real(cli, "reply-limit"),
                              .budget = &cli->budget};
    if (cli_given(cli, "connect") != (cli->program.count > 0))
        return cli->program.count > 0 || read_address(cli, cli_text(cli, "connect"), system);
    diag_error(cli->diag, NOWHERE, "'run' needs either -- COMMAND... or --connect HOST:PORT");
    diag_hint(cli->diag, "for example: prestate %s", cli->command->example);
    return false;
}

/* The same command line, without what concerns the run as a whole. */
static const char *command_for_one(Invocation *cli, const char *name)
{
    static const char *const left_out[] = {"test", "junit-xml", "json", "fail-under"};
    StringVec words = {0};
    VEC_PUSH(cli->arena, &words, "prestate");
    VEC_PUSH(cli->arena, &words, "run");
    VEC_PUSH(cli->arena, &words, cli->operands.items[0]);
    for (size_t i = 0; i < cli->settings.count; i++) {
        const OptionSetting *setting = &cli->settings.items[i];
        size_t k = 0;
        while (k < COUNT_OF(left_out) && !string_equal(setting->option->name, left_out[k]))
            k++;
        if (k < COUNT_OF(left_out))
            continue;
        VEC_PUSH(cli->arena, &words, string_format(cli->arena, "--%s", setting->option->name));
        if (setting->option->kind != OPTION_FLAG)
            VEC_PUSH(cli->arena, &words, setting->value);
    }
    VEC_PUSH(cli->arena, &words, "--test");
    VEC_PUSH(cli->arena, &words, name);
    if (cli->program.count > 0)
        VEC_PUSH(cli->arena, &words, "--");
    VEC_APPEND(cli->arena, &words, &cli->program);
    return command_line_join(cli->arena, &words);
}

static bool choose_tests(Invocation *cli, const Suites *suites, TestResults *results)
{
    const StringVec wanted = cli_repeated(cli, "test");
    StringVec names = {0};
    for (size_t s = 0; s < suites->count; s++) {
        const Suite *suite = suites->items[s];
        for (size_t i = 0; i < suite->tests.count; i++) {
            const Test *test = &suite->tests.items[i];
            const char *name = name_among(cli->arena, suites, suite, test->name);
            VEC_PUSH(cli->arena, &names, name);
            if (wanted.count == 0 || string_vec_find(&wanted, name) != NO_INDEX)
                VEC_PUSH(cli->arena, results, (TestResult){name, suite->model, test});
        }
    }
    for (size_t i = 0; i < wanted.count; i++) {
        if (string_vec_find(&names, wanted.items[i]) == NO_INDEX) {
            diag_error(cli->diag, NOWHERE, "the suite has no test '%s'", wanted.items[i]);
            diag_suggest(cli->diag, wanted.items[i], names.items, names.count);
        }
    }
    return cli->diag->error_count == 0;
}

/* False if there is no system to test. */
static bool play_all(Invocation *cli, Runner *runner, TestResults *results)
{
    for (size_t i = 0; i < results->count; i++) {
        TestResult *result = &results->items[i];
        cli_progress(cli, "test %zu of %zu", i + 1, results->count);
        const double start = clock_seconds();
        result->verdict = runner_play(runner, cli->arena, result->model, result->test);
        result->seconds = clock_seconds() - start;
        if (i == 0 && result->verdict.trouble.kind == TROUBLE_UNAVAILABLE) {
            diag_failure(cli->diag, "%s", result->verdict.trouble.message);
            return false;
        }
        if (!result_has_failed(result))
            continue;
        runner_shrink(runner, result->model, result->test, &result->verdict);
        result->repeat = command_for_one(cli, result->name);
        Text text = text_new(cli->arena);
        result_describe_failure(&text, result);
        if (!cli->json)
            cli_print(cli, "%s\n", text_string(&text));
    }
    return true;
}

static void report(Invocation *cli, const Suites *suites, const Runner *runner,
                   const TestResults *results)
{
    if (cli->json) {
        Doc *doc = cli_json_new(cli);
        results_to_doc(doc, results, &runner->omissions);
        cli_print_json(cli, doc);
    } else {
        const SuiteCounts counts = suites_count(suites);
        Text text = text_new(cli->arena);
        if (counts.unknown > 0)
            text_format(&text, "No test was found for %s; 'prestate generate' names them.\n",
                        string_counted(cli->arena, counts.unknown, "target"));
        results_summarise(&text, results, &runner->omissions);
        cli_print_text(cli, &text);
    }
    if (cli_given(cli, "junit-xml")) {
        OutputFile file = {cli_text(cli, "junit-xml"), text_new(cli->arena)};
        results_to_junit(&file.contents, suites->items[0]->model->name, results);
        output_write(cli->arena, &file, 1, cli->diag);
    }
}

static ExitCode run(Invocation *cli)
{
    SystemOptions system;
    if (!read_system(cli, &system))
        return cli_failed(cli);
    const Suites suites = cli_suites(cli, cli->operands.items[0]);
    TestResults results = {0};
    if (suites.count == 0 || !choose_tests(cli, &suites, &results))
        return cli_failed(cli);
    cli_print_messages(cli);
    Runner runner = {cli->arena, live_system_new(cli->arena, &system), &cli->budget, {cli->arena}};
    const bool has_run = play_all(cli, &runner, &results);
    live_system_stop(runner.system);
    if (!has_run)
        return cli_failed(cli);
    report(cli, &suites, &runner, &results);
    const ExitCode coverage = cli_judge_coverage(cli, &suites);
    return results_count_failed(&results) > 0 ? EXIT_FINDING : coverage;
}

const Command run_tests_command = {
    "run",
    "MODEL",
    .least_operands = 1,
    .most_operands = 1,
    .takes_command = true,
    .summary = "generate the tests, and play them against a live system",
    .example = "run models/shop.yaml -- python3 models/shop/adapter.py",
    .options = {options, suite_options, model_options, planner_options},
    .run = run,
};
