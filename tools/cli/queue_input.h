/* For the commands that run many planners: the options that say where. */
#ifndef TOOLS_CLI_QUEUE_INPUT_H
#define TOOLS_CLI_QUEUE_INPUT_H

#include "mtcore/queue/queue.h"
#include "tools/cli/cli.h"

/* --slurm and what goes with it. */
extern const Option queue_options[];

/* NULL after reporting why not. */
Queue *cli_queue(Invocation *cli);

/* Closes the queue. True, after saying how to collect them, if runs are left to Slurm. */
bool cli_queue_close(Invocation *cli, Queue *queue);

#endif
