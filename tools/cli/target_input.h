/* For the commands that take one target: the options that name it. */
#ifndef TOOLS_CLI_TARGET_INPUT_H
#define TOOLS_CLI_TARGET_INPUT_H

#include "frontend/model/goal.h"
#include "tools/cli/cli.h"

extern const Option target_options[];

bool cli_has_target(const Invocation *cli);

/* False after reporting that there is none, or no such thing. */
bool cli_target(Invocation *cli, const Model *model, Goal *goal);

/* The one that is named, or else the model's goals, or else its operations. None after an error. */
Goals cli_targets(Invocation *cli, const Model *model);

#endif
