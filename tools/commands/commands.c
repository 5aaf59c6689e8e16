#include "tools/commands/commands.h"

const Command *const all_commands[] = {
    &validate_command,
    NULL,
};
