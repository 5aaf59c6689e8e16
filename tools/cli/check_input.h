/* For the commands that test a planner: the options that say how. */
#ifndef TOOLS_CLI_CHECK_INPUT_H
#define TOOLS_CLI_CHECK_INPUT_H

#include "mtcore/metamorphic/check.h"
#include "tools/cli/cli.h"

/* --planner and --planner-time-limit. */
extern const Option runner_options[];

/* How follow-ups are chosen. */
extern const Option check_options[];

/* NULL after reporting why not. --planner must have been given. */
const PlannerSpec *cli_planner_spec(Invocation *cli);
RunLimits cli_run_limits(const Invocation *cli);

/* From both tables. False after reporting why not. */
bool cli_check_options(Invocation *cli, CheckOptions *options);

#endif
