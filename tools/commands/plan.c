/* prestate plan: solves a PDDL task. */
#include "base/files.h"
#include "base/output.h"
#include "pddl/read.h"
#include "search/planner.h"
#include "tools/commands/commands.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HEAVIEST_WEIGHT = 1000, LONGEST_OLD_PLAN = 64 << 20 };
#define SECONDS_BETWEEN_LINES 0.15

static const Option plan_options[] = {
    {"fast", OPTION_FLAG, .help = "find any plan, instead of an optimal one"},
    {"search", OPTION_TEXT, "NAME", "astar, wastar, greedy, graphplan or mea-graphplan"},
    {"heuristic", OPTION_TEXT, "NAME", "blind, hmax, lmcut, pdb, hadd, ff or goalcount"},
    {"weight", OPTION_INTEGER, "N", "the weight of the estimate in wastar (default: 3)", .least = 1,
     .most = HEAVIEST_WEIGHT},
    {"keep-irrelevant", OPTION_FLAG, .help = "do not prune what cannot matter to the goal"},
    {"output", OPTION_TEXT, "FILE", "write the plan there", .letter = 'o'},
    {0},
};

/* How far the search has come. */
typedef struct {
    Invocation *cli;
    PlanResult so_far;
    double next_shown;
} Watch;

static void note_progress(void *listener, const PlanResult *so_far)
{
    Watch *watch = listener;
    if (so_far->status != PLAN_UNSOLVABLE)
        watch->so_far = *so_far;
    if (clock_seconds() < watch->next_shown)
        return;
    watch->next_shown = clock_seconds() + SECONDS_BETWEEN_LINES;
    char best[48] = "";
    if (watch->so_far.status == PLAN_FOUND)
        snprintf(best, sizeof best, ", at most %" PRId64, watch->so_far.plan.cost);
    cli_progress(watch->cli, "cost at least %" PRId64 "%s; %" PRIu64 " states expanded",
                 watch->so_far.lower_bound, best, watch->so_far.statistics.expanded);
}

/* A plan that was to be optimal but is not proved so does not count: scripts must
 * not mistake it. */
static bool is_solved(const PlanResult *result)
{
    return result->status == PLAN_FOUND && result->limit == LIMIT_NONE;
}

static Doc *steps_as_json(Arena *arena, const PddlTask *task, const Plan *plan)
{
    Doc *steps = doc_list(arena);
    for (size_t i = 0; i < plan->steps.count; i++)
        doc_push(steps, doc_string(arena, plan_step_string(arena, task, &plan->steps.items[i])));
    return steps;
}

static Doc *cost_as_json(Arena *arena, bool is_known, Cost cost)
{
    return is_known ? doc_integer(arena, cost) : doc_null(arena);
}

static void print_json(Invocation *cli, const PddlTask *task, const PlanResult *result)
{
    Arena *arena = cli->arena;
    const bool solved = is_solved(result), unsolvable = result->status == PLAN_UNSOLVABLE;
    Doc *json = cli_json_new(cli);
    doc_put_string(json, "status", solved ? "found" : unsolvable ? "unsolvable" : "unknown");
    doc_put_bool(json, "optimal", result->optimal);
    doc_put(json, "cost", cost_as_json(arena, solved, result->plan.cost));
    doc_put(json, "plan", solved ? steps_as_json(arena, task, &result->plan) : doc_list(arena));
    doc_put(json, "lower_bound", cost_as_json(arena, !unsolvable, result->lower_bound));
    if (!solved && !unsolvable)
        doc_put_string(json, "limit", limit_name(result->limit));
    if (!solved && result->status == PLAN_FOUND) {
        doc_put_integer(json, "upper_bound", result->plan.cost);
        doc_put(json, "best_plan", steps_as_json(arena, task, &result->plan));
    }
    doc_put_count(json, "expanded", result->statistics.expanded);
    doc_put_count(json, "generated", result->statistics.generated);
    doc_put_count(json, "evaluated", result->statistics.evaluated);
    doc_put_count(json, "stored", result->statistics.stored);
    if (result->statistics.graph_nodes > 0) {
        doc_put_count(json, "graph_nodes", result->statistics.graph_nodes);
        doc_put_count(json, "graph_levels", result->statistics.graph_levels);
    }
    doc_put_count(json, "work", cli->budget.work_done);
    cli_print_json(cli, json);
}

/* As comments, so that the whole output is a plan file. */
static void print_verdict(Invocation *cli, const PlanResult *result)
{
    const char *effort = string_counted(cli->arena, result->statistics.expanded, "state");
    if (is_solved(result))
        cli_print(cli, "; %s; %s expanded\n", result->optimal ? "optimal" : "not proved optimal",
                  effort);
    else if (result->status == PLAN_UNSOLVABLE)
        cli_print(cli, "; unsolvable: there is no plan; %s expanded\n", effort);
    else
        cli_print(cli,
                  "; unknown: gave up at %s; lower bound: a plan costs at least %" PRId64
                  "; %s expanded\n",
                  limit_name(result->limit), result->lower_bound, effort);
    if (!is_solved(result) && result->status == PLAN_FOUND)
        cli_print(cli, "; there is a plan of cost %" PRId64 "; --fast settles for any plan\n",
                  result->plan.cost);
}

static void print_result(Invocation *cli, const PddlTask *task, const PlanResult *result)
{
    if (cli->json)
        print_json(cli, task, result);
    else
        print_verdict(cli, result);
}

/* So that it is not taken for the answer. A file that is no plan stays. */
static void remove_old_plan(Invocation *cli)
{
    const char *path = cli_text(cli, "output");
    Arena *scratch = arena_new(cli->arena);
    Text old = text_new(scratch);
    char resolved[PATH_MAX];
    if (path && path_is_file(path) && file_read(path, LONGEST_OLD_PLAN, &old) == 0 &&
        strstr(text_string(&old), "; cost = ") && string_ends_with(old.bytes, " cost)\n") &&
        realpath(path, resolved))
        remove(resolved);
    arena_destroy(scratch);
}

/* Only the lower bound: a plan in hand has not been validated. */
static void print_last_words(void *context)
{
    const Watch *watch = context;
    remove_old_plan(watch->cli);
    print_result(watch->cli, NULL,
                 &(PlanResult){.lower_bound = watch->so_far.lower_bound,
                               .limit = LIMIT_MEMORY,
                               .statistics = watch->so_far.statistics});
}

static bool deliver_plan(Invocation *cli, const PddlTask *task, const Plan *plan)
{
    OutputFile file = {cli_text(cli, "output"), text_new(cli->arena)};
    plan_print(&file.contents, task, plan);
    if (file.path && !output_write(cli->arena, &file, 1, cli->diag))
        return false;
    if (!cli->json && file.path)
        cli_print(cli, "; wrote %s: %s, cost %" PRId64 "\n", file.path,
                  string_counted(cli->arena, plan->steps.count, "step"), plan->cost);
    else if (!cli->json)
        cli_print_text(cli, &file.contents);
    return true;
}

static ExitCode run(Invocation *cli)
{
    Watch *watch = ARENA_NEW(cli->arena, Watch);
    *watch = (Watch){cli, .next_shown = clock_seconds() + SECONDS_BETWEEN_LINES};
    cli->last_words = (LastWords){print_last_words, watch};
    const PlannerOptions options = {.fast = cli_given(cli, "fast"),
                                    .search = cli_text(cli, "search"),
                                    .heuristic = cli_text(cli, "heuristic"),
                                    .keep_irrelevant = cli_given(cli, "keep-irrelevant"),
                                    .weight = cli_integer(cli, "weight"),
                                    .report = note_progress,
                                    .listener = watch};
    const bool is_understood = planner_check_options(&options, cli->diag);
    const PddlTask *task =
        pddl_read_files(cli->arena, cli->operands.items[0], cli->operands.items[1], cli->diag);
    if (!is_understood || !task)
        return cli_failed(cli);
    cli_print_messages(cli);

    const PlanResult result = planner_solve(cli->arena, task, &options, &cli->budget);
    if (result.status == PLAN_UNSUPPORTED)
        diag_error(cli->diag, NOWHERE, "%s", result.message);
    if (result.status == PLAN_BROKEN)
        diag_failure(cli->diag, "a self-check failed: %s", result.message);
    if (cli->diag->error_count > 0 ||
        (is_solved(&result) && !deliver_plan(cli, task, &result.plan)))
        return cli_failed(cli);
    if (!is_solved(&result))
        remove_old_plan(cli);
    print_result(cli, task, &result);
    if (is_solved(&result))
        return EXIT_DONE;
    return result.status == PLAN_UNSOLVABLE ? EXIT_FINDING : EXIT_GAVE_UP;
}

const Command plan_command = {
    .name = "plan",
    .operands = "DOMAIN PROBLEM",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "find an optimal plan for a PDDL task, or with --fast any plan",
    .example = "plan domain.pddl problem.pddl -o plan.txt",
    .options = {plan_options},
    .run = run,
};
