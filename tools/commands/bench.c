/* prestate bench: runs planners on a suite of problems, and compares them. */
#include "base/files.h"
#include "base/generated.h"
#include "mtcore/bench/execute.h"
#include "mtcore/bench/export.h"
#include "tools/cli/queue_input.h"
#include "tools/commands/commands.h"

static const Option bench_options[] = {
    {"output", OPTION_TEXT, "DIR", "where the results go, instead of where the file says",
     .letter = 'o'},
    {"force", OPTION_FLAG, .help = "overwrite files there that are not ours"},
    {"planner", OPTION_REPEATED, "NAME", "run only this planner for now"},
    {"problem", OPTION_REPEATED, "NAME", "run only this problem for now"},
    {"restart", OPTION_FLAG, .help = "forget the finished runs, instead of resuming"},
    {0},
};

static const bool *choose(Invocation *cli, const char *option, const StringVec *names)
{
    const StringVec wanted = cli_repeated(cli, option);
    bool *chosen = ARENA_ARRAY(cli->arena, bool, names->count);
    for (size_t i = 0; i < names->count; i++)
        chosen[i] = wanted.count == 0 || string_vec_find(&wanted, names->items[i]) != NO_INDEX;
    for (size_t i = 0; i < wanted.count; i++)
        if (string_vec_find(names, wanted.items[i]) == NO_INDEX) {
            diag_error(cli->diag, NOWHERE, "the benchmark has no %s '%s'", option, wanted.items[i]);
            diag_suggest(cli->diag, wanted.items[i], names->items, names->count);
        }
    return chosen;
}

static void show_progress(void *listener, BenchProgress progress)
{
    const unsigned long seconds = (unsigned long)(progress.seconds_left + 0.5);
    cli_progress(listener, "%zu of %zu runs, about %lu:%02lu:%02lu left", progress.done,
                 progress.due, seconds / 3600, seconds / 60 % 60, seconds % 60);
}

static BenchOptions options_for(Invocation *cli, const Bench *bench)
{
    StringVec planners = {0}, problems = {0};
    for (size_t i = 0; i < bench->planners.count; i++)
        VEC_PUSH(cli->arena, &planners, bench->planners.items[i].name);
    for (size_t i = 0; i < bench->problems.count; i++)
        VEC_PUSH(cli->arena, &problems, bench->problems.items[i].name);
    BenchOptions options = {
        .queue = cli_queue(cli),
        .restart = cli_given(cli, "restart"),
        .report = show_progress,
        .listener = cli,
    };
    if (options.queue && bench->jobs > 0 && !cli_given(cli, "jobs"))
        options.queue->threads = bench->jobs;
    options.planners = choose(cli, "planner", &planners);
    options.problems = choose(cli, "problem", &problems);
    return options;
}

static Doc *json_head(Invocation *cli, const Bench *bench, const BenchSession *session)
{
    size_t missing = 0;
    for (size_t run = 0; run < bench_run_count(bench); run++)
        missing += !session->records[run].is_finished && bench_run_key(bench, run) != 0;
    Doc *head = cli_json_new(cli);
    doc_put_string(head, "name", bench->name);
    doc_put_bool(head, "complete", missing == 0);
    doc_put_count(head, "missing", missing);
    Doc *limits = doc_put_map(head, "limits");
    doc_put_real(limits, "seconds", bench->limits.seconds);
    doc_put_count(limits, "megabytes", bench->limits.memory >> 20);
    return head;
}

static void print_results(Invocation *cli, const BenchResults *results, const BenchSession *session,
                          Doc *head)
{
    const Bench *bench = results->bench;
    Text text = text_new(cli->arena);
    if (cli->json) {
        doc_put_string(head, "results", bench->results);
        doc_put_count(head, "performed", session->performed);
        doc_put_count(head, "resumed", session->resumed);
        bench_write_json(&text, results, head);
        cli->printed_json = true;
    } else {
        bench_write_tables(&text, results);
        text_format(&text, "%s performed, %zu resumed; results in %s\n",
                    string_counted(cli->arena, session->performed, "run"), session->resumed,
                    bench->results);
    }
    cli_print_text(cli, &text);
}

static ExitCode run(Invocation *cli)
{
    Bench *bench =
        bench_read(cli->arena, cli->operands.items[0], path_of_this_program(cli->arena), cli->diag);
    if (!bench)
        return cli_failed(cli);
    if (cli_given(cli, "output"))
        bench->results = cli_text(cli, "output");
    if (!cli_given(cli, "force") &&
        !generated_results_fit(cli->arena, bench->results,
                               "runs.csv|results.json|results.html|results.xlsx", cli->diag))
        return cli_failed(cli);
    const BenchOptions options = options_for(cli, bench);
    cli_print_messages(cli);
    BenchSession session;
    if (cli->diag->error_count > 0 ||
        !bench_execute(cli->arena, bench, &options, &cli->budget, &session, cli->diag))
        return cli_failed(cli);
    if (session.outdated > 0)
        diag_note(cli->diag, NOWHERE, "left out: %s with other commands, files or limits",
                  string_counted(cli->arena, session.outdated, "earlier run"));
    if (!cli_queue_close(cli, options.queue) && session.left > 0)
        diag_note(cli->diag, NOWHERE, "%s still to do; the same command resumes",
                  string_counted(cli->arena, session.left, "run"));

    const BenchResults *results = bench_results(cli->arena, bench, session.records);
    Doc *head = json_head(cli, bench, &session);
    bench_export(cli->arena, results, head, cli->diag);
    print_results(cli, results, &session, head);
    if (cli->diag->error_count > 0)
        return cli_failed(cli);
    return results->flags.count > 0 ? EXIT_FINDING : session.left > 0 ? EXIT_GAVE_UP : EXIT_DONE;
}

const Command bench_command = {
    .name = "bench",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "run planners on a suite of problems, and compare them",
    .example = "bench models/bench/planners.yaml -o results",
    .options = {bench_options, queue_options},
    .run = run,
};
