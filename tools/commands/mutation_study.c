/* prestate mutation-study: how well each selection of follow-ups catches the mutated planners. */
#include "mtcore/metamorphic/study.h"
#include "pddl/read.h"
#include "tools/commands/commands.h"

#include <inttypes.h>

enum { MOST_SPLITS = 10000 };

static const Option study_options[] = {
    {"splits", OPTION_INTEGER, "N", "how often to split the mutants into tested ones and guides",
     .fallback = "20", .least = 1, .most = MOST_SPLITS},
    {"follow-ups", OPTION_INTEGER, "N", "how many each planner gets; --json has all from 1 to 60",
     .fallback = "4", .least = 1, .most = STUDY_MOST_FOLLOW_UPS},
    {0},
};

static void put_curve(Doc *map, const char *key, const double *shares)
{
    Doc *list = doc_put_list(map, key);
    for (size_t i = 0; i < STUDY_MOST_FOLLOW_UPS; i++)
        doc_push(list, doc_real(map->arena, shares[i]));
}

static void print_json(Invocation *cli, const Study *study)
{
    Doc *json = cli_json_new(cli);
    doc_put_integer(json, "optimal_cost", study->optimal_cost);
    doc_put_count(json, "not_optimal", study->not_optimal);
    doc_put_real(json, "caught_with_cheaper_plans", study->caught_with_cheaper_plans);
    doc_put_real(json, "wall_seconds", study->wall_seconds);
    doc_put_real(json, "cpu_seconds", study->cpu_seconds);
    Doc *selections = doc_put_map(json, "selections");
    for (Selection selection = 0; selection < SELECTION_COUNT; selection++) {
        Doc *curves = doc_put_map(selections, selection_name(cli->arena, selection));
        put_curve(curves, "caught", study->curves[selection].caught);
        put_curve(curves, "violating", study->curves[selection].violating);
    }
    cli_print_json(cli, json);
}

static void print_text(Invocation *cli, const Study *study)
{
    const size_t count = (size_t)cli_integer(cli, "follow-ups");
    cli_print(cli, "%zu of the %d mutants miss the optimal cost of %" PRId64 ".\n",
              study->not_optimal, __builtin_popcount(mutants_of_paper()), study->optimal_cost);
    if (study->not_optimal == 0)
        return;
    cli_print(cli, "\n%-14s %14s %21s\n", "selection", "mutants caught", "follow-ups violating");
    for (Selection selection = 0; selection < SELECTION_COUNT; selection++)
        cli_print(cli, "%-14s %13.1f%% %20.1f%%\n", selection_name(cli->arena, selection),
                  100 * study->curves[selection].caught[count - 1],
                  100 * study->curves[selection].violating[count - 1]);
    cli_print(cli, "\nThat is by the relation alone, with %s each; cheaper plans catch %.1f%%.\n",
              string_counted(cli->arena, count, "follow-up"),
              100 * study->caught_with_cheaper_plans);
}

static ExitCode run(Invocation *cli)
{
    const PddlTask *task =
        pddl_read_files(cli->arena, cli->operands.items[0], cli->operands.items[1], cli->diag);
    if (!task)
        return cli_failed(cli);
    const StudyOptions options = {(size_t)cli_integer(cli, "splits"), cli->seed, cli->jobs};
    Study study;
    if (study_task(cli->arena, task, &options, &cli->budget, &study)) {
        (cli->json ? print_json : print_text)(cli, &study);
        return EXIT_DONE;
    }
    if (cli->budget.reached == LIMIT_NONE) {
        diag_error(cli->diag, NOWHERE, "the task has no plan, so no planner can miss the optimum");
        return cli_failed(cli);
    }
    diag_note(cli->diag, NOWHERE, "gave up at %s", limit_name(cli->budget.reached));
    return EXIT_GAVE_UP;
}

const Command mutation_study_command = {
    .name = "mutation-study",
    .operands = "DOMAIN PROBLEM",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "measure how well each selection of follow-ups catches mutated planners",
    .example = "mutation-study domain.pddl problem.pddl",
    .options = {study_options},
    .run = run,
};
