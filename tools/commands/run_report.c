#include "tools/commands/run_report.h"

#include "base/command_line.h"
#include "base/doc_read.h"
#include "base/output.h"
#include "testgen/conform/http/secrets.h"
#include "testgen/suite/regressions.h"
#include "tools/cli/suite_input.h"

const char *run_command_for_one(Invocation *cli, const char *name)
{
    const char *const *left_out = WORDS("test", "junit-xml", "json", "fail-under", "fail-fast",
                                        "for", "grow", "header", "record");
    StringVec words = {0};
    VEC_PUSH(cli->arena, &words, "prestate");
    VEC_PUSH(cli->arena, &words, "run");
    VEC_PUSH(cli->arena, &words, cli->operands.items[0]);
    for (size_t i = 0; i < cli->settings.count; i++) {
        const OptionSetting *setting = &cli->settings.items[i];
        if (words_find(left_out, setting->option->name) != NO_INDEX)
            continue;
        VEC_PUSH(cli->arena, &words, string_format(cli->arena, "--%s", setting->option->name));
        if (setting->option->kind != OPTION_FLAG)
            VEC_PUSH(cli->arena, &words, setting->value);
    }
    if (cli_given(cli, "for")) {
        VEC_PUSH(cli->arena, &words, "--cover");
        VEC_PUSH(cli->arena, &words, "none");
    }
    if (name) {
        VEC_PUSH(cli->arena, &words, "--test");
        VEC_PUSH(cli->arena, &words, name);
    } else {
        VEC_PUSH(cli->arena, &words, "--random");
        VEC_PUSH(cli->arena, &words, "1");
    }
    if (cli->program.count > 0)
        VEC_PUSH(cli->arena, &words, "--");
    VEC_APPEND(cli->arena, &words, &cli->program);
    const StringVec headers = cli_repeated(cli, "header");
    const char *line = command_line_join(cli->arena, &words);
    for (size_t i = 0; i < headers.count; i++)
        line = string_format(cli->arena, "%s --header %s", line,
                             secret_header_for_shell(cli->arena, headers.items[i]));
    return line;
}

/* Its name in the file, or NULL if it is not stored. */
static const char *store(Invocation *cli, const TestResult *result)
{
    const Counterexample *example = &result->cause->example;
    const bool is_wanted = cli_given(cli, "for") || cli_given(cli, "failures");
    if (!is_wanted || result->test->stored_in || example->test.is_artificial ||
        example->test.steps.count == 0)
        return NULL;
    const StringVec ranges = cli_repeated(cli, "range");
    return regressions_add(cli->arena, cli_failures_path(cli, cli->operands.items[0]),
                           example->model, &example->test.steps, &ranges, cli->diag);
}

Attribution run_note_failure(LiveRun *run, TestResult *result)
{
    Invocation *cli = run->cli;
    const Counterexample failure = counterexample_of(result->model, result->test, &result->verdict);
    Recorder *recorder = run->runner.recorder;
    run->runner.recorder = NULL; /* shrinking would bury the run in its tries */
    const Attribution attribution = causes_add(&run->causes, &run->runner, &failure);
    run->runner.recorder = recorder;
    /* A walk of --for is in no suite, so only its stored form can be repeated. */
    const bool is_fleeting = cli_given(cli, "for") && !result->test->stored_in;
    result->cause = attribution.cause;
    result->test = result->verdict.played ? result->verdict.played : result->test;
    if (is_fleeting && !attribution.is_new)
        return attribution;
    const char *stored = attribution.is_new ? store(cli, result) : NULL;
    result->repeat = run_command_for_one(cli, is_fleeting ? stored : result->name);
    if (!attribution.is_new || cli->json)
        return attribution;
    Text text = text_new(cli->arena);
    result_describe_failure(&text, result);
    if (stored)
        text_format(&text, "  stored in %s\n", cli_failures_path(cli, cli->operands.items[0]));
    cli_print(cli, "%s\n", text_string(&text));
    cli_flush();
    return attribution;
}

bool run_has_seen_enough(const LiveRun *run)
{
    return run->causes.list.count > 0 && cli_given(run->cli, "fail-fast");
}

bool run_play_tests(LiveRun *run)
{
    Invocation *cli = run->cli;
    for (size_t i = 0; i < run->results.count; i++) {
        TestResult *result = &run->results.items[i];
        result->verdict.was_cut = run_has_seen_enough(run);
        if (result->verdict.was_cut || result->test->racers > 0)
            continue;
        cli_progress(cli, "test %zu of %zu", i + 1, run->results.count);
        const double start = clock_seconds();
        result->verdict = runner_play(&run->runner, cli->arena, result->model, result->test);
        result->seconds = clock_seconds() - start;
        run->calls += result->verdict.step;
        if (i == 0 && result->verdict.trouble.kind == TROUBLE_UNAVAILABLE) {
            diag_failure(cli->diag, "%s", result->verdict.trouble.message);
            return false;
        }
        if (result_has_failed(result))
            run_note_failure(run, result);
    }
    return true;
}

void run_report(LiveRun *run, const char *name, const char *preface, Doc *doc)
{
    Invocation *cli = run->cli;
    if (cli->json) {
        doc_put_count(doc, "calls", run->calls);
        if (run->rounds > 0)
            doc_put_count(doc, "rounds", run->rounds);
        results_to_doc(doc, &run->results, &run->runner.omissions);
        causes_to_doc(doc, &run->results, &run->causes);
        cli_print_json(cli, doc);
    } else {
        Text text = text_new(cli->arena);
        results_list_causes(&text, &run->results, &run->causes);
        text_add(&text, preface);
        if (run->rounds > 0)
            text_format(&text, "%s of races.\n", string_counted(cli->arena, run->rounds, "round"));
        results_summarise(&text, &run->results, &run->runner.omissions);
        cli_print_text(cli, &text);
    }
    if (cli_given(cli, "junit-xml")) {
        OutputFile file = {cli_text(cli, "junit-xml"), text_new(cli->arena)};
        results_to_junit(&file.contents, name, &run->results);
        output_write(cli->arena, &file, 1, cli->diag);
    }
}
