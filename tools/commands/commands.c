#include "tools/commands/commands.h"

/* clang-format off */
const Command *const all_commands[] = {
    &init_command,
    &check_command,
    &simulate_command,
    &preamble_command,
    &compile_command,
    &generate_command,
    &run_tests_command,
    &replay_command,
    &graph_command,
    &report_command,
    &plan_command,
    &validate_command,
    &ground_command,
    &optimality_command,
    &hunt_command,
    &mutation_study_command,
    &combine_command,
    &campaign_command,
    &bench_command,
    &slurm_task_command,
    &manual_command,
    &completion_command,
    NULL,
};
/* clang-format on */
