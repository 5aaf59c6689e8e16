/* prestate hunt: looks for a planner's faults on tasks that it makes up. */
#include "mtcore/hunt/hunt.h"
#include "base/files.h"
#include "mtcore/metamorphic/finding.h"
#include "pddl/read.h"
#include "tools/cli/check_input.h"
#include "tools/cli/queue_input.h"
#include "tools/commands/commands.h"

#include <inttypes.h>

enum { USUAL_SECONDS = 60, USUAL_MEGABYTES = 2048 };

static const Option options[] = {
    RUNNER_OPTIONS_WITH_LIMIT("5"),
    {"satisficing", OPTION_FLAG, .help = "the planner does not claim that its plans are optimal"},
    {"tasks", OPTION_INTEGER, "N", "stop after so many tasks, instead of after 60 seconds",
     .least = 1, .most = INT32_MAX},
    {"max-findings", OPTION_INTEGER, "N", "stop after so many findings", .fallback = "20",
     .least = 1, .most = INT32_MAX},
    {"as-given", OPTION_FLAG, .help = "send just the given tasks, unchanged"},
    {"output", OPTION_TEXT, "FOLDER", "where each finding gets a folder", .letter = 'o',
     .fallback = USUAL_FINDINGS_FOLDER},
    {"no-folders", OPTION_FLAG, .help = "write no folders"},
    {0},
};

typedef struct {
    Invocation *cli;
    HuntOptions options;
    StringVec made; /* folders that were not there before */
} Session;

/* Each problem belongs to the domain before it. */
static void read_given(Invocation *cli, HuntOptions *hunt)
{
    const Source *domain = NULL;
    for (size_t i = 0; i < cli->operands.count && cli->diag->error_count == 0; i++) {
        const Source *source = source_read(cli->arena, cli->operands.items[i], NOWHERE, cli->diag);
        const Sexpr *file = source ? sexpr_read(cli->arena, source, cli->diag) : NULL;
        if (!file)
            return;
        if (file->count > 1 && sexpr_head_is(&file->items[1], "domain")) {
            domain = source;
            if (i + 1 == cli->operands.count)
                diag_error(cli->diag, (Position){source}, "a problem must follow this domain");
        } else if (domain) {
            const PlannerInput input = {pddl_read(cli->arena, domain, source, cli->diag), domain,
                                        source};
            VEC_PUSH(cli->arena, &hunt->given, input);
        } else {
            diag_error(cli->diag, (Position){source}, "a domain must come before this file");
        }
    }
}

static void write_folder(Session *session, HuntFinding *finding)
{
    Invocation *cli = session->cli;
    OutputFiles files = {0};
    const char *folder = hunt_finding_add_files(cli->arena, &session->options.quarry, finding,
                                                cli_text(cli, "output"), &files);
    const bool is_new = !path_exists(folder);
    if (!(cli_given(cli, "output") ? output_write(cli->arena, files.items, files.count, cli->diag)
                                   : findings_try_to_write(cli->arena, &files, cli->diag)))
        return;
    finding->folder = folder;
    if (is_new)
        VEC_PUSH(cli->arena, &session->made, folder);
}

static bool is_in_use(const HuntResult *result, const char *folder)
{
    for (size_t i = 0; i < result->findings.count; i++)
        if (result->findings.items[i].folder == folder)
            return true;
    return false;
}

/* Folders are written at once, so that an interrupted hunt keeps them, and go again if a later
 * finding explains theirs. */
static void keep_up(void *listener, HuntResult *result)
{
    Session *session = listener;
    Invocation *cli = session->cli;
    for (size_t i = 0; i < result->findings.count && !cli_given(cli, "no-folders"); i++)
        if (!result->findings.items[i].folder)
            write_folder(session, &result->findings.items[i]);
    for (size_t i = session->made.count; i-- > 0;) {
        if (!is_in_use(result, session->made.items[i])) {
            path_remove_tree(session->made.items[i]);
            const char *last = VEC_POP(&session->made);
            session->made.items[i] = last;
        }
    }
    cli_print_messages(cli);
    cli_progress(cli, "%" PRIu64 " tasks, %zu findings", result->tasks, result->findings.count);
}

static bool read_options(Session *session)
{
    Invocation *cli = session->cli;
    HuntOptions *hunt = &session->options;
    *hunt = (HuntOptions){
        {cli_planner_spec(cli), cli_run_limits(cli), cli_given(cli, "satisficing")},
        cli_queue(cli),
        cli->seed,
        cli_given(cli, "tasks") ? (uint64_t)cli_integer(cli, "tasks") : UINT64_MAX,
        (uint64_t)cli_integer(cli, "max-findings"),
        .only_given = cli_given(cli, "as-given"),
        .report = keep_up,
        .listener = session,
    };
    if (!cli_given(cli, "memory-limit")) /* a planner that runs wild should not take the machine */
        hunt->quarry.limits.memory = (size_t)USUAL_MEGABYTES << 20;
    if (cli_given(cli, "detach"))
        diag_error(cli->diag, NOWHERE,
                   "a hunt cannot --detach: its next tasks depend on the answers");
    if (hunt->only_given && cli->operands.count == 0)
        diag_error(cli->diag, NOWHERE, "--as-given needs a domain and a problem");
    read_given(cli, hunt);
    if (!cli_given(cli, "time-limit") && !cli_given(cli, "tasks"))
        cli->budget.deadline = clock_seconds() + USUAL_SECONDS;
    return cli->diag->error_count == 0;
}

static void print_json(Invocation *cli, const HuntResult *result)
{
    Doc *json = cli_json_new(cli);
    doc_put_string(json, "planner", cli_text(cli, "planner"));
    doc_put_count(json, "tasks", result->tasks);
    Doc *origins = doc_put_map(json, "origins");
    for (Origin origin = 0; origin < ORIGIN_COUNT; origin++)
        doc_put_count(origins, origin_name(origin), result->origins[origin]);
    Doc *answers = doc_put_map(json, "answers");
    for (AnswerKind kind = ANSWER_RIGHT; kind < ANSWER_KIND_COUNT; kind++)
        if (kind != ANSWER_IMPOSSIBLE)
            doc_put_count(answers, answer_name(kind), result->answers[kind]);
    const StringVec dropped = feature_names(cli->arena, result->dropped);
    doc_put(json, "dropped", doc_strings(cli->arena, &dropped));
    Doc *findings = doc_put_list(json, "findings");
    for (size_t i = 0; i < result->findings.count; i++)
        hunt_finding_describe(doc_push(findings, doc_map(cli->arena)), &result->findings.items[i]);
    cli_print_json(cli, json);
}

static const char *listed(Arena *arena, FeatureSet features)
{
    const StringVec names = feature_names(arena, features);
    return features ? string_join(arena, &names, ", ") : "plain STRIPS";
}

static void print_text(Invocation *cli, const HuntResult *result)
{
    StringVec counts = {0};
    for (AnswerKind kind = ANSWER_RIGHT; kind < ANSWER_KIND_COUNT; kind++)
        if (result->answers[kind] > 0)
            VEC_PUSH(cli->arena, &counts,
                     string_format(cli->arena, "%" PRIu64 " %s", result->answers[kind],
                                   answer_name(kind)));
    cli_print(cli, "tasks     %" PRIu64 "%s%s\n", result->tasks, counts.count > 0 ? ": " : "",
              string_join(cli->arena, &counts, ", "));
    if (result->dropped)
        cli_print(cli, "dropped   %s\n", listed(cli->arena, result->dropped));
    for (size_t i = 0; i < result->findings.count; i++) {
        const HuntFinding *finding = &result->findings.items[i];
        cli_print(cli, "finding   %s: %s\n          %zu lines%s, with %s\n",
                  answer_name(finding->fault.answer.kind), finding->fault.answer.message,
                  specimen_line_count(finding->fault.specimen),
                  finding->fault.is_minimal ? "" : " (not fully shrunk)",
                  listed(cli->arena, hunt_finding_cause(finding)));
        if (finding->folder)
            cli_print(cli, "          %s\n", finding->folder);
    }
    if (result->findings.count == 0)
        cli_print(cli, "findings  none\n");
}

static ExitCode run(Invocation *cli)
{
    Session session = {cli};
    if (!read_options(&session))
        return cli_failed(cli);
    const HuntResult result = hunt_run(cli->arena, &session.options, &cli->budget, cli->diag);
    if (session.options.queue->outstanding > 0)
        diag_note(cli->diag, NOWHERE, "%s still with Slurm; 'scancel' ends them",
                  string_counted(cli->arena, session.options.queue->outstanding, "run"));
    if (cli->diag->error_count > 0)
        return cli_failed(cli);
    (cli->json ? print_json : print_text)(cli, &result);
    if (result.findings.count > 0)
        return EXIT_FINDING;
    if (!hunt_was_answered(&result))
        diag_warning(cli->diag, NOWHERE, "no task was answered%s%s", result.last_excuse ? ": " : "",
                     result.last_excuse ? result.last_excuse : "");
    else if (cli->budget.reached == LIMIT_NONE || cli->budget.reached == LIMIT_TIME)
        return EXIT_DONE;
    else
        diag_warning(cli->diag, NOWHERE, "gave up at %s", limit_name(cli->budget.reached));
    return EXIT_GAVE_UP;
}

const Command hunt_command = {
    .name = "hunt",
    .operands = "[DOMAIN PROBLEM...]...",
    .most_operands = SIZE_MAX,
    .summary = "look for a planner's faults, on tasks made for the purpose",
    .example = "hunt --planner fast-downward --time-limit 600",
    .options = {options, queue_options},
    .run = run,
};
