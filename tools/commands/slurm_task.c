/* prestate slurm-task: what a task of one of our job arrays runs on its node. */
#include "mtcore/queue/slurm_array.h"
#include "tools/commands/commands.h"

static ExitCode run(Invocation *cli)
{
    int64_t task;
    if (string_to_integer(cli->operands.items[1], &task) && task >= 0)
        slurm_work(cli->arena, cli->operands.items[0], (size_t)task, cli->diag);
    else
        diag_error(cli->diag, NOWHERE, "'%s' is not the number of a task", cli->operands.items[1]);
    return cli_failed(cli);
}

const Command slurm_task_command = {
    .name = "slurm-task",
    .operands = "KEYS NUMBER",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "do one task of a job array; --slurm starts this on the nodes",
    .example = "slurm-task prestate-jobs/prestate-0123456789abcdef.keys 0",
    .run = run,
};
