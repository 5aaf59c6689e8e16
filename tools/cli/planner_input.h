/* For the commands that plan on a model: the options that choose the planner. */
#ifndef TOOLS_CLI_PLANNER_INPUT_H
#define TOOLS_CLI_PLANNER_INPUT_H

#include "testgen/reach/preamble.h"
#include "tools/cli/cli.h"

extern const Option planner_options[];

/* NULL after reporting why not. */
Planner *cli_planner(Invocation *cli);

/* False after reporting that --check-optimality found a violation. The audit may be NULL. */
bool cli_judge_planner(Invocation *cli, const Audit *audit);

#endif
