/* For the commands that need a test suite: the options that shape it, and making it. Such a command
 * also takes the model's and the planner's options. */
#ifndef TOOLS_CLI_SUITE_INPUT_H
#define TOOLS_CLI_SUITE_INPUT_H

#include "testgen/suite.h"
#include "tools/cli/cli.h"

extern const Option suite_options[];

/* NULL after reporting why not. */
const Suite *cli_suite(Invocation *cli, const Model *model);

#endif
