/* prestate run: generates the suite and plays it against a live system. */
#include "base/output.h"
#include "tools/cli/model_input.h"
#include "tools/cli/planner_input.h"
#include "tools/cli/suite_input.h"
#include "tools/cli/system_input.h"
#include "tools/commands/commands.h"
#include "tools/commands/run_report.h"

enum { LAST_TURN = 3 };

static const Option options[] = {
    {"test", OPTION_REPEATED, "NAME", .help = "run only this test"},
    {"for", OPTION_TEXT, "DURATION", .help = "make no suite, but walk for so long: 10s, 5min"},
    {"grow", OPTION_FLAG, .help = "with --for, let classes and collections grow past their bounds"},
    {"fail-fast", OPTION_FLAG, .help = "stop at the first failure"},
    {"slack", OPTION_INTEGER, "MS", "what a real clock may be off by at each deadline",
     .fallback = "50", .most = INT32_MAX},
    {"longest-wait", OPTION_INTEGER, "SECONDS", "on a real clock, leave out waits that are longer",
     .fallback = "60", .most = INT32_MAX},
    {"no-shrink", OPTION_FLAG, .help = "show failures as they were found, to spare a slow system"},
    {"junit-xml", OPTION_TEXT, "FILE", .help = "also write the results for a CI server"},
    {"record", OPTION_TEXT, "FILE", .help = "write what the system did, as a trace for replay"},
    {0},
};

/* Stored failures come first, and then what finds the most for each call. */
static int turn_of(const Suite *suite, const Test *test)
{
    const Target *purpose = test->purpose == NO_INDEX ? NULL : &suite->targets.items[test->purpose];
    if (test->stored_in)
        return 0;
    if (purpose && string_equal(purpose->criterion, "awkward"))
        return 1;
    return purpose && purpose->is_scenario ? 2 : LAST_TURN;
}

static void add_turn(LiveRun *run, const Suites *suites, int turn, const StringVec *wanted,
                     StringVec *names)
{
    Arena *arena = run->cli->arena;
    for (size_t s = 0; s < suites->count; s++) {
        const Suite *suite = suites->items[s];
        for (size_t i = 0; i < suite->tests.count; i++) {
            const Test *test = &suite->tests.items[i];
            if (turn_of(suite, test) != turn)
                continue;
            const char *name = name_among(arena, suites, suite, test->name);
            VEC_PUSH(arena, names, name);
            if (wanted->count == 0 || string_vec_find(wanted, name) != NO_INDEX)
                VEC_PUSH(arena, &run->results,
                         (TestResult){name, test_model(test, suite->model), test});
        }
    }
}

static bool choose_tests(LiveRun *run, const Suites *suites)
{
    Invocation *cli = run->cli;
    const StringVec wanted = cli_repeated(cli, "test");
    StringVec names = {0};
    for (int turn = 0; turn <= LAST_TURN; turn++)
        add_turn(run, suites, turn, &wanted, &names);
    for (size_t i = 0; i < wanted.count; i++) {
        if (string_vec_find(&names, wanted.items[i]) == NO_INDEX) {
            diag_error(cli->diag, NOWHERE, "the suite has no test '%s'", wanted.items[i]);
            diag_suggest(cli->diag, wanted.items[i], names.items, names.count);
        }
    }
    return cli->diag->error_count == 0;
}

static ExitCode run_suite(LiveRun *run)
{
    Invocation *cli = run->cli;
    if (cli_given(cli, "grow")) {
        diag_error(cli->diag, NOWHERE, "--grow goes with --for; a suite stays within the bounds");
        diag_hint(cli->diag, "add --for 10s, or widen a bound with --max or --range");
        return cli_failed(cli);
    }
    const Suites suites = cli_suites(cli, cli->operands.items[0]);
    if (suites.count == 0 || !choose_tests(run, &suites) ||
        !live_system_prepare(run->runner.system, suites.items[0]->model, cli->diag))
        return cli_failed(cli);
    cli_print_messages(cli);
    if (!run_play_tests(run) || !run_play_races(run))
        return cli_failed(cli);
    const size_t unknown = suites_count(&suites).unknown;
    const char *preface =
        string_format(cli->arena, "No test was found for %s; 'prestate generate' names them.\n",
                      string_counted(cli->arena, unknown, "target"));
    run_report(run, suites.items[0]->model->name, unknown > 0 ? preface : "", cli_json_new(cli));
    const ExitCode coverage = cli_judge_coverage(cli, &suites);
    const bool is_undecided = run->has_undecided_race || results_count_unknown(&run->results) > 0;
    if (results_count_failed(&run->results) > 0)
        return EXIT_FINDING;
    return coverage == EXIT_DONE && is_undecided ? EXIT_GAVE_UP : coverage;
}

static bool start_recording(Invocation *cli, Runner *runner)
{
    const char *path = cli_text(cli, "record");
    if (!path)
        return true;
    Runtime *runtime = arena_runtime(cli->arena);
    output_protect(runtime, cli->operands.items[0]);
    output_protect(runtime, cli_failures_path(cli, cli->operands.items[0]));
    for (size_t i = 0; i < cli->program.count; i++)
        output_protect(runtime, cli->program.items[i]);
    runner->recorder = recorder_new(cli->arena, path);
    return output_spares_inputs(runtime, path, cli->diag);
}

static ExitCode run(Invocation *cli)
{
    SystemOptions system;
    if (!cli_system(cli, &system))
        return cli_failed(cli);
    LiveRun live = {cli,
                    {cli->arena, live_system_new(cli->arena, &system), &cli->budget, {cli->arena}}};
    live.runner.slack = cli_integer(cli, "slack");
    live.runner.longest_wait = 1000 * cli_integer(cli, "longest-wait");
    live.causes.leaves_unshrunk = cli_given(cli, "no-shrink");
    if (!run_settle_race_options(cli) || !start_recording(cli, &live.runner))
        return cli_failed(cli);
    const ExitCode code = cli_given(cli, "for") ? run_for_a_time(&live) : run_suite(&live);
    live_system_stop(live.runner.system);
    const bool is_recorded =
        !live.runner.recorder || recorder_close(live.runner.recorder, cli->diag);
    return is_recorded ? code : cli_failed(cli);
}

const Command run_tests_command = {
    "run",
    "MODEL",
    .least_operands = 1,
    .most_operands = 1,
    .takes_command = true,
    .summary = "generate the tests, and play them against a live system",
    .example = "run models/shop.yaml -- python3 models/shop/adapter.py",
    .options = {system_options, options, race_options, suite_options, model_options,
                planner_options},
    .run = run,
};
