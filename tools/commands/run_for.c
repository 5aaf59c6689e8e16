/* prestate run --for: the stored failures, and then walks until the time is up. */
#include "testgen/conform/soak.h"
#include "testgen/suite/regressions.h"
#include "tools/cli/model_input.h"
#include "tools/cli/suite_input.h"
#include "tools/commands/run_report.h"

#include <math.h>

#define SECONDS_BETWEEN_UPDATES 0.25
#define SECONDS_TO_FIRST_LINE 1.0

static bool refuse_suite_options(Invocation *cli)
{
    for (size_t i = 0; i < cli->settings.count; i++) {
        const char *name = cli->settings.items[i].option->name;
        bool is_for_suites = string_equal(name, "test");
        for (const Option *option = suite_options; option->name; option++)
            is_for_suites |= string_equal(option->name, name) && !string_equal(name, "failures");
        if (is_for_suites) {
            diag_error(cli->diag, NOWHERE, "--for makes no suite, so --%s does not go with it",
                       name);
            return false;
        }
    }
    return true;
}

static bool add_stored_failures(LiveRun *run, const Model *model)
{
    Invocation *cli = run->cli;
    const Doc *stored =
        regressions_read(cli->arena, cli_failures_path(cli, cli->operands.items[0]), cli->diag);
    if (!stored)
        return false;
    const Suite *suite = suite_with_regressions(cli->arena, &(Suite){model}, stored, cli->diag);
    for (size_t i = 0; i < suite->tests.count; i++) {
        const Test *test = &suite->tests.items[i];
        VEC_PUSH(cli->arena, &run->results, (TestResult){test->name, test->stored_in, test});
    }
    return true;
}

typedef struct {
    LiveRun *run;
    Soak *soak;
    double start, seconds, next_update, next_line;
} TimedRun;

static const char *progress_words(Arena *arena, const TimedRun *timed)
{
    const SoakCounts counts = soak_counts(timed->soak);
    Text text = text_new(arena);
    text_format(&text, "%.1f s: %s in %s", clock_seconds() - timed->start,
                string_counted(arena, counts.calls, "call"),
                string_counted(arena, counts.walks, "walk"));
    if (counts.size > 1)
        text_format(&text, ", sizes up to %zu", counts.size);
    if (counts.fingerprints > 0)
        text_format(&text, ", %s", string_counted(arena, counts.fingerprints, "fingerprint"));
    return text_string(&text);
}

/* A terminal has a line that is kept up to date; a log gets lines ever further apart. */
static void show_progress(TimedRun *timed)
{
    Invocation *cli = timed->run->cli;
    const double elapsed = clock_seconds() - timed->start;
    if (elapsed < timed->next_update || run_has_seen_enough(timed->run))
        return;
    Arena *scratch = arena_new(cli->arena);
    if (elapsed >= timed->next_line && elapsed < timed->seconds && !cli->json) {
        cli_print(cli, "%s\n", progress_words(scratch, timed));
        cli_flush();
        timed->next_line *= 2;
    }
    cli_progress(cli, "%s", progress_words(scratch, timed));
    timed->next_update = elapsed + SECONDS_BETWEEN_UPDATES;
    arena_destroy(scratch);
}

/* False if the walks cannot go on. */
static bool take_walk(TimedRun *timed, Budget *until_the_end)
{
    LiveRun *run = timed->run;
    Budget *whole = run->runner.budget;
    run->runner.budget = until_the_end;
    const SoakWalk walk = soak_walk(timed->soak, &run->runner);
    run->runner.budget = whole; /* a failure is shrunk even if the time is up */
    if (walk.verdict.trouble.kind == TROUBLE_UNAVAILABLE && run->calls == 0) {
        diag_failure(run->cli->diag, "%s", walk.verdict.trouble.message);
        return false;
    }
    run->calls += walk.verdict.step;
    if (walk.verdict.doubt && results_count_unknown(&run->results) == 0) {
        soak_keep(timed->soak);
        VEC_PUSH(run->cli->arena, &run->results,
                 (TestResult){walk.test->name, walk.model, walk.test, walk.verdict});
    }
    if (walk.verdict.trouble.kind == TROUBLE_NONE)
        return true;
    TestResult result = {walk.test->name, walk.model, walk.test, walk.verdict};
    const Attribution attribution = run_note_failure(run, &result);
    if (attribution.is_example)
        soak_keep(timed->soak);
    if (attribution.is_new)
        VEC_PUSH(run->cli->arena, &run->results, result);
    return walk.verdict.step > 0;
}

static void report(const TimedRun *timed, const Model *model)
{
    static const Test all_walks = {"walks"};
    LiveRun *run = timed->run;
    Invocation *cli = run->cli;
    const SoakCounts counts = soak_counts(timed->soak);
    const double seconds = clock_seconds() - timed->start;
    if (run->causes.list.count == 0)
        VEC_PUSH(cli->arena, &run->results,
                 (TestResult){all_walks.name,
                              model,
                              &all_walks,
                              {.was_cut = counts.calls == 0},
                              .seconds = seconds});
    Doc *doc = cli_json_new(cli);
    doc_put_real(doc, "seconds", seconds);
    doc_put_count(doc, "walks", counts.walks);
    doc_put_count(doc, "size", counts.size);
    doc_put_count(doc, "fingerprints", counts.fingerprints);
    run_report(run, model->name,
               string_format(cli->arena, "%s.\n", progress_words(cli->arena, timed)), doc);
}

ExitCode run_for_a_time(LiveRun *run)
{
    Invocation *cli = run->cli;
    double seconds = 0;
    if (!cli_duration(cli, "for", &seconds) || !refuse_suite_options(cli))
        return cli_failed(cli);
    const Model *model = cli_model(cli, cli->operands.items[0]);
    Outcome reset;
    if (!model || !interp_start(interp_new(cli->arena, model), cli->arena, &reset, cli->diag) ||
        !add_stored_failures(run, model) ||
        !live_system_prepare(run->runner.system, model, cli->diag))
        return cli_failed(cli);
    cli_print_messages(cli);
    TimedRun timed = {run, soak_new(cli->arena, model, cli->seed, cli_given(cli, "grow")),
                      clock_seconds(), seconds, .next_line = SECONDS_TO_FIRST_LINE};
    Budget until_the_end = budget_part(&cli->budget, WORK_UNLIMITED);
    until_the_end.deadline = fmin(until_the_end.deadline, timed.start + seconds);
    if (!run_play_tests(run))
        return cli_failed(cli);
    while (!run_has_seen_enough(run) && budget_check(&until_the_end) &&
           take_walk(&timed, &until_the_end))
        show_progress(&timed);
    budget_settle(&cli->budget, &until_the_end);
    if (run->calls == 0 && cli->diag->error_count > 0)
        return cli_failed(cli);
    report(&timed, model);
    if (run->causes.list.count > 0)
        return EXIT_FINDING;
    return run->calls > 0 && results_count_unknown(&run->results) == 0 && budget_check(&cli->budget)
               ? EXIT_DONE
               : EXIT_GAVE_UP;
}
