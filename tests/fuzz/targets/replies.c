/* What other programs say. "command" is a planner's command template and "output" what it prints;
 * "replies" are a live system's to the first test of "model", and "results" is a run's JSON. */
#include "frontend/load.h"
#include "mtcore/planners/runner.h"
#include "pddl/read.h"
#include "testgen/conform/results.h"
#include "testgen/suite/generate.h"
#include "tests/fuzz/harness.h"
#include "tools/report/results.h"

static const char domain[] = "(define (domain d) (:predicates (at ?p))"
                             " (:action go :parameters (?a ?b) :precondition (at ?a)"
                             "  :effect (and (not (at ?a)) (at ?b))))";
static const char problem[] =
    "(define (problem p) (:domain d) (:objects a b c) (:init (at a)) (:goal (at c)))";

enum { EXIT_CODES = 37 }; /* those that any known planner gives a meaning */

static void ask_planner(Fuzzing *fuzzing, const Source *command, const Source *output)
{
    Arena *arena = fuzzing->arena;
    const PlannerSpec *planner = planner_spec_parse(arena, string_trim(arena, command->text),
                                                    fuzzing->folder, NOWHERE, fuzzing->diag);
    if (!planner || !output)
        return;
    const PlannerInput input = {pddl_read(arena, source_from_string(arena, "domain", domain),
                                          source_from_string(arena, "problem", problem),
                                          fuzzing->diag)};
    fuzz_mock_children(output->path, output->length % 2 ? (int)(output->length % EXIT_CODES) : 0);
    const PlannerRun run = planner_run(arena, planner, &input, (RunLimits){0});
    fuzz_demand(fuzzing, run.outcome == RUN_SOLVED || run.message, "a failed run has a message");
}

static void play(Fuzzing *fuzzing, const Model *model, const Test *test, const char *replies)
{
    Arena *arena = fuzzing->arena;
    SystemOptions options = {.reply_seconds = 60};
    VEC_PUSH(arena, &options.command, "mock");
    fuzz_mock_children(replies, 0);
    Runner runner = {arena, live_system_new(arena, &options), fuzzing->budget, {arena}};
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
    const char *replies = fuzz_path(fuzzing, "replies");
    if (suite && replies && suite->tests.count > 0)
        play(fuzzing, model, &suite->tests.items[0], replies);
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
