/* For the commands that need a test suite: the options that shape it, and making it. Such a command
 * also takes the model's and the planner's options. */
#ifndef TOOLS_CLI_SUITE_INPUT_H
#define TOOLS_CLI_SUITE_INPUT_H

#include "testgen/suite/summary.h"
#include "tools/cli/cli.h"

extern const Option suite_options[];

/* NULL after reporting why not. */
const Suite *cli_suite(Invocation *cli, const Model *model);

/* Where the model's failures are stored. */
const char *cli_failures_path(Invocation *cli, const char *model_path);

/* One for each machine of the file, with its stored failures first; none after reporting why. */
Suites cli_suites(Invocation *cli, const char *path);

/* A finding if the coverage is below --fail-under, which it reports; gave up if some is unknown. */
ExitCode cli_judge_coverage(Invocation *cli, const Suites *suites);

#endif
