/* The text of --help. */
#ifndef TOOLS_CLI_HELP_H
#define TOOLS_CLI_HELP_H

#include "tools/cli/cli.h"

/* The commands end with NULL. */
void help_for_program(Text *out, const Command *const *commands);
void help_for_command(Text *out, const Command *command);

/* Pieces that the manual page shares: "-o, --output DIR"; what that does; a command's synopsis. */
const char *help_option_term(Arena *arena, const Option *option);
const char *help_option_description(Arena *arena, const Option *option);
const char *help_usage(Arena *arena, const Command *command);

#endif
