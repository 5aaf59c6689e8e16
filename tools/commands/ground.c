/* prestate ground: grounds a PDDL task without solving it, and tells what came of it. */
#include "search/ground/ground.h"
#include "pddl/print.h"
#include "pddl/read.h"
#include "tools/commands/commands.h"

static const Option ground_options[] = {
    {"prune", OPTION_FLAG, .help = "also drop the operators that pairs of facts rule out"},
    {"variables", OPTION_FLAG, .help = "list the values of each variable that is left"},
    {0},
};

static void report_size(Invocation *cli, Doc *json, const char *stage, const GroundTask *task)
{
    Doc *size = doc_put_map(json, stage);
    doc_put_count(size, "variables", task->variable_count);
    doc_put_count(size, "facts", task->fact_count);
    doc_put_count(size, "gates", task->gate_count);
    doc_put_count(size, "operators", task->operator_count);
    if (!cli->json)
        cli_print(cli, "%s: %s, %s, %s, %s\n", stage,
                  string_counted(cli->arena, task->variable_count, "variable"),
                  string_counted(cli->arena, task->fact_count, "fact"),
                  string_counted(cli->arena, task->gate_count, "gate"),
                  string_counted(cli->arena, task->operator_count, "operator"));
}

static const char *value_string(Arena *arena, const GroundTask *task, Fact fact)
{
    const PddlFact atom = task->facts[fact].atom;
    if (atom.symbol == NO_INDEX)
        return "none";
    const PddlPredicate *predicate = &task->lifted->predicates.items[atom.symbol];
    return pddl_call_string(arena, task->lifted, predicate->name, atom.objects,
                            predicate->parameters.count);
}

static void report_variables(Invocation *cli, Doc *json, const GroundTask *task)
{
    Doc *list = doc_put_list(json, "values");
    for (size_t v = 0; v < task->variable_count; v++) {
        StringVec values = {0};
        for (uint32_t i = 0; i < task->variables[v].size; i++)
            VEC_PUSH(cli->arena, &values,
                     value_string(cli->arena, task, task->variables[v].first_fact + i));
        doc_push(list, doc_strings(cli->arena, &values));
        if (!cli->json)
            cli_print(cli, "%s\n", string_join(cli->arena, &values, " | "));
    }
}

static void report_stages(Invocation *cli, Doc *json, const GroundTask *task)
{
    report_size(cli, json, "reachable", task);
    task = ground_task_relevant(cli->arena, task, &(Index){0}, 1);
    report_size(cli, json, "relevant", task);
    if (cli_given(cli, "prune")) {
        task = ground_task_pruned(cli->arena, task, &cli->budget);
        report_size(cli, json, "pruned", task);
    }
    doc_put_bool(json, "goal_is_impossible", task->goals[0].is_impossible);
    if (task->goals[0].is_impossible && !cli->json)
        cli_print(cli, "the goal cannot be reached\n");
    if (cli_given(cli, "variables"))
        report_variables(cli, json, task);
}

static ExitCode run(Invocation *cli)
{
    const PddlTask *lifted =
        pddl_read_files(cli->arena, cli->operands.items[0], cli->operands.items[1], cli->diag);
    if (!lifted)
        return cli_failed(cli);
    Doc *json = cli_json_new(cli);
    const GroundTask *task = ground_task(cli->arena, lifted, &lifted->goal, 1, &cli->budget);
    if (task)
        report_stages(cli, json, task);
    const Limit limit = cli->budget.reached;
    doc_put_bool(json, "complete", limit == LIMIT_NONE);
    if (cli->json)
        cli_print_json(cli, json);
    else if (limit != LIMIT_NONE)
        cli_print(cli, "gave up at %s\n", limit_name(limit));
    return limit == LIMIT_NONE ? EXIT_DONE : EXIT_GAVE_UP;
}

const Command ground_command = {
    .name = "ground",
    .operands = "DOMAIN PROBLEM",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "ground a PDDL task, and count its variables and operators",
    .example = "ground domain.pddl problem.pddl --variables",
    .options = {ground_options},
    .run = run,
};
