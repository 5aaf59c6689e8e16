#include "tools/commands/commands.h"

const Command *const all_commands[] = {
    // clang-format off
    &simulate_command,
    &plan_command,
    &validate_command,
    &optimality_command,
    &mutation_study_command,
    &combine_command,
    &init_command,
    NULL,
    // clang-format on
};
