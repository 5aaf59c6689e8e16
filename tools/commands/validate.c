/* prestate validate: checks a plan against a PDDL task. */
#include "pddl/validate.h"

#include "pddl/plan_read.h"
#include "pddl/read.h"
#include "tools/commands/commands.h"

#include <inttypes.h>

static void report_failure(Invocation *cli, const PddlTask *task, const Plan *plan,
                           const Validation *validation)
{
    const char *message = validation_message(cli->arena, task, plan, validation);
    if (validation->failed_step == plan->steps.count) {
        diag_finding(cli->diag, validation->position, "%s", message);
        return;
    }
    diag_finding(cli->diag, plan->steps.items[validation->failed_step].position, "%s", message);
    diag_note(cli->diag, validation->position, "this is where the action asks for it");
}

static const char *first_finding(const Diagnostics *diag)
{
    const Diagnostic *message = diag->list.items;
    while (message->kind != DIAG_FINDING)
        message++;
    return message->message;
}

/* `plan` is NULL if it names what the task does not have. */
static void print_result(Invocation *cli, const Plan *plan, const Validation *validation)
{
    if (!cli->json && validation->valid) {
        cli_print(cli, "valid: %s, cost %" PRId64 "\n",
                  string_counted(cli->arena, plan->steps.count, "step"), validation->cost);
    } else if (!cli->json) {
        cli_print(cli, "invalid: %s\n", first_finding(cli->diag));
    } else {
        Doc *result = cli_json_new(cli);
        doc_put_bool(result, "valid", validation->valid);
        doc_put(result, "cost",
                validation->valid ? doc_integer(cli->arena, validation->cost)
                                  : doc_null(cli->arena));
        if (plan)
            doc_put_count(result, "steps", plan->steps.count);
        if (plan && validation->failed_step < plan->steps.count)
            doc_put_count(result, "failed_step", validation->failed_step + 1);
        if (!validation->valid)
            doc_put_string(result, "reason", first_finding(cli->diag));
        cli_print_json(cli, result);
    }
}

static ExitCode run(Invocation *cli)
{
    const char *const *paths = cli->operands.items;
    const PddlTask *task = pddl_read_files(cli->arena, paths[0], paths[1], cli->diag);
    const Source *source = source_read(cli->arena, paths[2], NOWHERE, cli->diag);
    const Plan *plan = task && source ? plan_read(cli->arena, task, source, cli->diag) : NULL;
    if (cli_failed(cli) > EXIT_FINDING)
        return cli_failed(cli);

    const Validation validation = plan ? pddl_validate(cli->arena, task, plan) : (Validation){0};
    if (plan && !validation.valid)
        report_failure(cli, task, plan, &validation);
    else if (plan && plan->cost >= 0 && plan->cost != validation.cost)
        diag_warning(cli->diag, (Position){source},
                     "the plan says that it costs %" PRId64 ", but it costs %" PRId64, plan->cost,
                     validation.cost);
    print_result(cli, plan, &validation);
    return cli_failed(cli);
}

const Command validate_command = {
    "validate",
    "DOMAIN PROBLEM PLAN",
    .least_operands = 3,
    .most_operands = 3,
    .summary = "check a plan, and name the step and condition that fail",
    .example = "validate domain.pddl problem.pddl sas_plan",
    .run = run,
};
