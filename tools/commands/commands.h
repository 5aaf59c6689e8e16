/* Every command. To add one, write its file in this folder and list it here and in commands.c. */
#ifndef TOOLS_COMMANDS_COMMANDS_H
#define TOOLS_COMMANDS_COMMANDS_H

#include "tools/cli/cli.h"

extern const Command plan_command;
extern const Command validate_command;
extern const Command check_command;
extern const Command simulate_command;
extern const Command graph_command;
extern const Command preamble_command;
extern const Command compile_command;
extern const Command generate_command;
extern const Command run_tests_command;
extern const Command replay_command;
extern const Command report_command;
extern const Command optimality_command;
extern const Command hunt_command;
extern const Command mutation_study_command;
extern const Command combine_command;
extern const Command campaign_command;
extern const Command manual_command;
extern const Command completion_command;
extern const Command init_command;
extern const Command bench_command;
extern const Command ground_command;
extern const Command slurm_task_command;

/* In the order of --help; ends with NULL. */
extern const Command *const all_commands[];

#endif
