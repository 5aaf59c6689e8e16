/* What every command that takes a model shares: the options that shape it, and loading it. */
#ifndef TOOLS_CLI_MODEL_INPUT_H
#define TOOLS_CLI_MODEL_INPUT_H

#include "frontend/load.h"
#include "tools/cli/cli.h"

/* --max, --range, --skip, --machine and --start. */
extern const Option model_options[];

/* Both give NULL after reporting why. cli_model also refuses a file with several machines of which
 * --machine picks none. */
const ModelFile *cli_model_file(Invocation *cli, const char *path);
const Model *cli_model(Invocation *cli, const char *path);

/* Says that an import is used without its default bounds, for the sake of that target. */
void cli_note_unbounded(Invocation *cli, const char *target);

#endif
