/* The text of --help. */
#ifndef TOOLS_CLI_HELP_H
#define TOOLS_CLI_HELP_H

#include "tools/cli/cli.h"

void help_for_program(Text *out);
void help_for_command(Text *out, const Command *command);

#endif
