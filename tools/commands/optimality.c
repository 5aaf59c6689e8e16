/* prestate optimality: tests a planner's claim to be optimal. */
#include "mtcore/metamorphic/finding.h"
#include "pddl/read.h"
#include "tools/cli/check_input.h"
#include "tools/cli/queue_input.h"
#include "tools/commands/commands.h"
#include "tools/commands/optimality_print.h"

#include <inttypes.h>

static const Option finding_options[] = {
    {"output", OPTION_TEXT, "FOLDER", "where each finding gets a folder", .letter = 'o',
     .fallback = "prestate-findings"},
    {"no-folders", OPTION_FLAG, .help = "write no folders"},
    {"shrink", OPTION_FLAG, .help = "cut the task down while the first finding stays"},
    {0},
};

typedef VEC(Examination) Examinations;

static bool add_pddl_task(Invocation *cli, Examinations *examinations)
{
    PlannerInput input = {0};
    input.domain = source_read(cli->arena, cli->operands.items[0], NOWHERE, cli->diag);
    input.problem = source_read(cli->arena, cli->operands.items[1], NOWHERE, cli->diag);
    if (input.domain && input.problem)
        input.task = pddl_read(cli->arena, input.domain, input.problem, cli->diag);
    VEC_PUSH(cli->arena, examinations, (Examination){.input = input});
    return input.task != NULL;
}

/* The verdict matters more than a folder that nobody asked for by name. */
static bool write_files(Invocation *cli, const OutputFiles *files)
{
    if (cli_given(cli, "output"))
        return output_write(cli->arena, files->items, files->count, cli->diag);
    Diagnostics own = diag_new(cli->arena);
    if (output_write(cli->arena, files->items, files->count, &own))
        return true;
    diag_warning(cli->diag, NOWHERE, "%s", own.list.items[0].message);
    diag_hint(cli->diag, "name another folder for the findings with -o");
    return false;
}

static void write_folders(Invocation *cli, const CheckOptions *options, Examination *examination)
{
    const CheckResult *result = &examination->result;
    const Shrunk *shrunk = &examination->shrunk;
    const char *parent = cli_text(cli, "output");
    OutputFiles files = {0};
    const char **folders = ARENA_ARRAY(cli->arena, const char *, result->violations.count);
    for (size_t i = 0; i < result->violations.count; i++) {
        const Finding finding = {&examination->input, options, &result->source,
                                 &result->violations.items[i]};
        folders[i] = finding_add_files(cli->arena, &finding, parent, &files);
    }
    const char *shrunk_folder = NULL;
    if (shrunk->task) {
        const Finding finding = {&(PlannerInput){shrunk->task}, &shrunk->options,
                                 &shrunk->result.source, &shrunk->result.violations.items[0]};
        shrunk_folder = finding_add_files(cli->arena, &finding, parent, &files);
    }
    if (write_files(cli, &files)) {
        examination->folders = folders;
        examination->shrunk_folder = shrunk_folder;
    }
}

static void examine(Invocation *cli, const CheckOptions *options, Examination *examination)
{
    const CheckResult *result = &examination->result;
    const PlannerRun *source = &result->source;
    cli_progress(cli, "running the planner");
    examination->result =
        optimality_check(cli->arena, &examination->input, options, &cli->budget, cli->diag);
    if (source->outcome == RUN_SOLVED && source->claimed_cost >= 0 &&
        source->claimed_cost != source->plan.cost)
        diag_warning(cli->diag, NOWHERE,
                     "the planner says that its plan costs %" PRId64 ", but it costs %" PRId64,
                     source->claimed_cost, source->plan.cost);
    if (result->violations.count == 0 || options->queue->outstanding > 0)
        return;
    if (cli_given(cli, "shrink")) {
        cli_progress(cli, "shrinking the task");
        examination->shrunk =
            shrink_finding(cli->arena, examination->input.task, &result->violations.items[0],
                           options, &cli->budget, cli->diag);
    }
    if (!cli_given(cli, "no-folders"))
        write_folders(cli, options, examination);
}

static const Examination *worst_of(const Examinations *examinations)
{
    const Examination *worst = examinations->items;
    for (size_t i = 1; i < examinations->count; i++)
        if (examinations->items[i].result.verdict > worst->result.verdict)
            worst = &examinations->items[i];
    return worst;
}

static void print_results(Invocation *cli, const Examinations *examinations)
{
    if (cli->json) {
        Doc *json = cli_json_new(cli);
        doc_put_string(json, "planner", cli_text(cli, "planner"));
        optimality_describe(json, worst_of(examinations));
        Doc *targets = examinations->count > 1 ? doc_put_list(json, "targets") : NULL;
        for (size_t i = 0; targets && i < examinations->count; i++)
            optimality_describe(doc_push(targets, doc_map(cli->arena)), &examinations->items[i]);
        cli_print_json(cli, json);
        return;
    }
    for (size_t i = 0; i < examinations->count; i++) {
        cli_print(cli, "%s", i > 0 ? "\n" : "");
        optimality_print_text(cli, &examinations->items[i]);
    }
}

static ExitCode run(Invocation *cli)
{
    CheckOptions options;
    Examinations examinations = {0};
    const bool has_options = cli_check_options(cli, &options);
    options.queue = cli_queue(cli);
    if (!add_pddl_task(cli, &examinations) || !has_options || !options.queue)
        return cli_failed(cli);
    cli_print_messages(cli);
    for (size_t i = 0; i < examinations.count && cli_failed(cli) != EXIT_BROKEN; i++)
        examine(cli, &options, &examinations.items[i]);
    if (cli_queue_close(cli, options.queue))
        return EXIT_GAVE_UP;
    if (cli_failed(cli) == EXIT_BROKEN)
        return EXIT_BROKEN;
    print_results(cli, &examinations);

    const Verdict verdict = worst_of(&examinations)->result.verdict;
    const bool is_cut_short = cli->budget.reached != LIMIT_NONE && verdict != VERDICT_NO_ANSWER;
    if (is_cut_short)
        diag_note(cli->diag, NOWHERE, "gave up at %s; the verdict is on what was done by then",
                  limit_name(cli->budget.reached));
    if (verdict_is_finding(verdict))
        return EXIT_FINDING;
    return verdict == VERDICT_NO_ANSWER || is_cut_short ? EXIT_GAVE_UP : EXIT_DONE;
}

const Command optimality_command = {
    .name = "optimality",
    .operands = "DOMAIN PROBLEM",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "test a planner's claim to be optimal",
    .example = "optimality domain.pddl problem.pddl --planner './solve {domain} {problem} {plan}'",
    .options = {runner_options, check_options, finding_options, queue_options},
    .run = run,
};
