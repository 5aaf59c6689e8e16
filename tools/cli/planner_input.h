/* For the commands that plan on a model: the options that choose the engine and the planner. */
#ifndef TOOLS_CLI_PLANNER_INPUT_H
#define TOOLS_CLI_PLANNER_INPUT_H

#include "testgen/reach/reach.h"
#include "tools/cli/cli.h"

extern const Option planner_options[];

/* Without a planner after reporting why not. */
ReachOptions cli_reach_options(Invocation *cli);

/* False after reporting that --check-optimality found a violation. The audit may be NULL. */
bool cli_judge_planner(Invocation *cli, const Audit *audit);

#endif
