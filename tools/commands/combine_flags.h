/* The part of the command line that `combine` shares with PICT. */
#ifndef TOOLS_COMMANDS_COMBINE_FLAGS_H
#define TOOLS_COMMANDS_COMBINE_FLAGS_H

#include "testgen/combine/pict/model.h"
#include "tools/cli/cli.h"

/* "--strength=3" for "/o:3" or "-o:3", and so on. Any other word stays as it is. */
const char *combine_flags_respell(Arena *arena, const char *word);

/* Also reports options that do not go together. */
bool combine_flags_read(Invocation *cli, PictDialect *dialect);

uint64_t combine_flags_seed(Invocation *cli);

#endif
