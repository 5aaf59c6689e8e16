/* For the commands that want a model as one PDDL task. */
#ifndef TOOLS_CLI_TASK_INPUT_H
#define TOOLS_CLI_TASK_INPUT_H

#include "frontend/export/pddl/compile.h"
#include "tools/cli/cli.h"

/* With the goal as its goal, or with an empty one. Operations that are seen to be ambiguous are
 * guarded. NULL after reporting why not, or if the budget ran out. */
const Compiled *cli_compile(Invocation *cli, const Model *model, const Goal *goal);

#endif
