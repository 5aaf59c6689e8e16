#include "tools/commands/commands.h"

const Command *const all_commands[] = {
    &simulate_command,
    &plan_command,
    &validate_command,
    &combine_command,
    &init_command,
    NULL,
};
