/* Parsing a command line against the tables of options. */
#ifndef TOOLS_CLI_OPTIONS_H
#define TOOLS_CLI_OPTIONS_H

#include "tools/cli/cli.h"

typedef VEC(const Option *) Options;

extern const Option common_options[];

/* The command's own options, then the common ones. */
Options options_of(Arena *arena, const Command *command);

/* Fills in the operands and settings from the words after the command's name. */
bool options_parse(Invocation *cli, const StringVec *words);

#endif
