/* prestate optimality: tests a planner's claim to be optimal. */
#include "mtcore/metamorphic/finding.h"
#include "pddl/read.h"
#include "tools/cli/check_input.h"
#include "tools/cli/model_input.h"
#include "tools/cli/queue_input.h"
#include "tools/cli/target_input.h"
#include "tools/cli/task_input.h"
#include "tools/commands/commands.h"
#include "tools/commands/optimality_print.h"

#include <inttypes.h>

static const Option finding_options[] = {
    {"output", OPTION_TEXT, "FOLDER", "where each finding gets a folder", .letter = 'o',
     .fallback = USUAL_FINDINGS_FOLDER},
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

static bool add_model_tasks(Invocation *cli, Examinations *examinations)
{
    const Model *model = cli_model(cli, cli->operands.items[0]);
    const Goals goals = model ? cli_targets(cli, model) : (Goals){0};
    for (size_t i = 0; i < goals.count; i++) {
        const Compiled *compiled = cli_compile(cli, model, &goals.items[i]);
        if (!compiled)
            return false;
        VEC_PUSH(cli->arena, examinations, (Examination){goals.items[i].name, {compiled->task}});
    }
    return goals.count > 0;
}

static bool add_tasks(Invocation *cli, Examinations *examinations)
{
    const bool is_model = cli->operands.count == 1;
    if (is_model ? string_ends_with(cli->operands.items[0], ".pddl") : cli_has_target(cli)) {
        diag_error(cli->diag, NOWHERE,
                   "give a domain and a problem, or a model and perhaps a target");
        return false;
    }
    return (is_model ? add_model_tasks : add_pddl_task)(cli, examinations);
}

static void write_folders(Invocation *cli, const CheckOptions *options, Examination *examination)
{
    const CheckResult *result = &examination->result;
    const Shrunk *shrunk = &examination->shrunk;
    const char *parent = cli_text(cli, "output");
    OutputFiles files = {0};
    const char **folders = ARENA_ARRAY(cli->arena, const char *, result->violations.count);
    for (size_t i = 0; i < result->violations.count; i++) {
        const OptimalityFinding finding = {&examination->input, options, &result->source,
                                           &result->violations.items[i]};
        folders[i] = finding_add_files(cli->arena, &finding, parent, &files);
    }
    const char *shrunk_folder = NULL;
    if (shrunk->task) {
        const OptimalityFinding finding = {&(PlannerInput){shrunk->task}, &shrunk->options,
                                           &shrunk->result.source,
                                           &shrunk->result.violations.items[0]};
        shrunk_folder = finding_add_files(cli->arena, &finding, parent, &files);
    }
    if (cli_given(cli, "output") ? output_write(cli->arena, files.items, files.count, cli->diag)
                                 : findings_try_to_write(cli->arena, &files, cli->diag)) {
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

/* To agree that there is no plan says least of all. */
static int gravity(const CheckResult *result)
{
    const bool agrees =
        result->source.outcome == RUN_UNSOLVABLE && result->reference.status == PLAN_UNSOLVABLE;
    return agrees ? -1 : (int)result->verdict;
}

static const Examination *worst_of(const Examinations *examinations)
{
    const Examination *worst = examinations->items;
    for (size_t i = 1; i < examinations->count; i++)
        if (gravity(&examinations->items[i].result) > gravity(&worst->result))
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

static ExitCode leave_waiting(Invocation *cli, const Queue *queue)
{
    if (cli->json) {
        Doc *json = cli_json_new(cli);
        doc_put_count(json, "outstanding", queue->outstanding);
        cli_print_json(cli, json);
    }
    return EXIT_GAVE_UP;
}

static ExitCode run(Invocation *cli)
{
    CheckOptions options = {0};
    Examinations examinations = {0};
    const bool has_options = cli_check_options(cli, &options);
    options.queue = cli_queue(cli);
    options.stable_only |= cli->operands.count == 1;
    if (!add_tasks(cli, &examinations) || !has_options || !options.queue)
        return cli->diag->error_count > 0 ? cli_failed(cli) : EXIT_GAVE_UP;
    cli_print_messages(cli);
    for (size_t i = 0; i < examinations.count && cli_failed(cli) != EXIT_BROKEN; i++)
        examine(cli, &options, &examinations.items[i]);
    const bool is_waiting = cli_queue_close(cli, options.queue);
    if (cli_failed(cli) == EXIT_BROKEN)
        return EXIT_BROKEN;
    if (is_waiting)
        return leave_waiting(cli, options.queue);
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
    .operands = "DOMAIN PROBLEM | MODEL",
    .least_operands = 1,
    .most_operands = 2,
    .summary = "test a planner's claim to be optimal",
    .example = "optimality domain.pddl problem.pddl --planner './solve {domain} {problem} {plan}'",
    .options = {check_options, finding_options, target_options, model_options, queue_options},
    .run = run,
};
