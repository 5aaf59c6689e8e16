/* The result of `optimality`, for people and as JSON. */
#ifndef TOOLS_COMMANDS_OPTIMALITY_PRINT_H
#define TOOLS_COMMANDS_OPTIMALITY_PRINT_H

#include "mtcore/metamorphic/shrink.h"
#include "tools/cli/cli.h"

typedef struct {
    const char *target; /* of a model, or NULL */
    PlannerInput input;
    CheckResult result;
    const char **folders; /* for each violation, or NULL if none were written */
    Shrunk shrunk;
    const char *shrunk_folder;
} Examination;

void optimality_print_text(Invocation *cli, const Examination *examination);
void optimality_describe(Doc *map, const Examination *examination);

#endif
