/* What other programs say. "command" is a planner's command template and "output" what it prints;
 * "replies" are a live system's to the first test of "model", "responses" a web service's, and
 * "results" is a run's JSON. */
#include "frontend/load.h"
#include "mtcore/planners/runner.h"
#include "testgen/conform/results.h"
#include "testgen/suite/generate.h"
#include "tests/fuzz/harness.h"
#include "tools/report/results.h"

enum { EXIT_CODES = 37 }; /* those that any known planner gives a meaning */

static void ask_planner(Fuzzing *fuzzing, const Source *command, const Source *output)
{
    Arena *arena = fuzzing->arena;
    const PlannerSpec *planner = planner_spec_parse(arena, string_trim(arena, command->text),
                                                    fuzzing->folder, NOWHERE, fuzzing->diag);
    if (!planner || !output)
        return;
    const PlannerInput input = {fuzz_task(fuzzing)};
    fuzz_mock_children(output->path, output->length % 2 ? (int)(output->length % EXIT_CODES) : 0);
    const PlannerRun run = planner_run(arena, planner, &input, (RunLimits){0});
    fuzz_demand(fuzzing, run.outcome == RUN_SOLVED || run.message, "a failed run has a message");
}

static void play(Fuzzing *fuzzing, const Model *model, const Test *test,
                 const SystemOptions *options)
{
    Arena *arena = fuzzing->arena;
    Runner runner = {arena, live_system_new(arena, options), fuzzing->budget, {arena}};
    if (!live_system_prepare(runner.system, model, fuzzing->diag))
        return;
    TestResult result = {"test", model, test, runner_play(&runner, arena, model, test),
                         .repeat = "again"};
    if (result_has_failed(&result)) {
        const Counterexample failure = counterexample_of(model, test, &result.verdict);
        result.cause = causes_add(&(Causes){.leaves_unshrunk = true}, &runner, &failure).cause;
    }
    const TestResults results = {&result, 1, 1};
    live_system_stop(runner.system);
    Text text = text_new(arena);
    results_summarise(&text, &results, &runner.omissions);
    results_to_junit(&text, "suite", &results);
}

static void play_with_mocks(Fuzzing *fuzzing, const Model *model, const Test *test)
{
    SystemOptions child = {.reply_seconds = 60}, server = {.reply_seconds = 60, .url = "mock:"};
    const char *replies = fuzz_path(fuzzing, "replies");
    if (replies) {
        VEC_PUSH(fuzzing->arena, &child.command, "mock");
        fuzz_mock_children(replies, 0);
        play(fuzzing, model, test, &child);
    }
    const Source *responses = fuzz_source(fuzzing, "responses");
    if (responses && !model_has_time(model)) { /* over HTTP, a wait really sleeps */
        VEC_PUSH(fuzzing->arena, &server.headers, "Authorization: Bearer s3cret");
        fuzz_mock_server(responses->text);
        play(fuzzing, model, test, &server);
    }
}

static void test_system(Fuzzing *fuzzing, const Source *source)
{
    Arena *arena = fuzzing->arena;
    const ModelFile *file = model_file_read(arena, source, NULL, fuzzing->diag);
    if (!file)
        return;
    const Model *model = file->models.items[0];
    const SuiteOptions options = {criteria_named(arena, "none", false, fuzzing->diag),
                                  .walk_count = 1, .walk_length = 6, .seed = 1,
                                  .reach = reach_defaults(arena)};
    const Suite *suite = suite_generate(arena, model, &options, fuzzing->budget, fuzzing->diag);
    if (suite && suite->tests.count > 0)
        play_with_mocks(fuzzing, model, &suite->tests.items[0]);
    const Source *results = fuzz_source(fuzzing, "results");
    if (suite && results)
        test_results_read(arena, suite, results, fuzzing->diag);
}

void fuzz_replies(Fuzzing *fuzzing)
{
    const Source *command = fuzz_source(fuzzing, "command");
    if (command)
        ask_planner(fuzzing, command, fuzz_source(fuzzing, "output"));
    const Source *model = fuzz_source(fuzzing, "model");
    if (model)
        test_system(fuzzing, model);
}
