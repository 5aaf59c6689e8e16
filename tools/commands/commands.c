#include "tools/commands/commands.h"

const Command *const all_commands[] = {
    &simulate_command,       &plan_command,
    &validate_command,       &optimality_command,
    &mutation_study_command, &combine_command,
    &init_command,           NULL, /* this comment keeps the formatter to one command a line */
};
