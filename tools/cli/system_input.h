/* The options that say how a live system is reached. */
#ifndef TOOLS_CLI_SYSTEM_INPUT_H
#define TOOLS_CLI_SYSTEM_INPUT_H

#include "testgen/conform/system.h"
#include "tools/cli/cli.h"

extern const Option system_options[];

/* False after reporting. No message repeats what may be a password. */
bool cli_system(Invocation *cli, SystemOptions *system);

#endif
