/* For the commands that test a planner: the options that say how. */
#ifndef TOOLS_CLI_CHECK_INPUT_H
#define TOOLS_CLI_CHECK_INPUT_H

#include "mtcore/metamorphic/check.h"
#include "tools/cli/cli.h"

/* Two rows for a table of options. */
/* clang-format off */
#define RUNNER_OPTIONS RUNNER_OPTIONS_WITH_LIMIT("60")
#define RUNNER_OPTIONS_WITH_LIMIT(seconds) \
    {"planner", OPTION_TEXT, "PLANNER", "'COMMAND {domain} {problem} {plan}', builtin:NAME, " \
     "fast-downward[:SEARCH], pyperplan, ff, enhsp or lpg"}, \
    {"planner-time-limit", OPTION_REAL, "SECONDS", "stop each run of that planner after this long", \
     .fallback = (seconds), .most = INT32_MAX}
/* clang-format on */

/* NULL after reporting that --planner is missing or wrong. */
const PlannerSpec *cli_planner_spec(Invocation *cli);

RunLimits cli_run_limits(const Invocation *cli);

/* Those two, and how follow-ups are chosen. */
extern const Option check_options[];

/* False after reporting why not. */
bool cli_check_options(Invocation *cli, CheckOptions *options);

#endif
