/* Each line of "main" is a word of a command line. The options are parsed, and so are the values
 * that have a syntax of their own, with "model" as the model. No command is run. */
#include "tools/cli/options.h"

#include "testgen/cover/criteria.h"
#include "tests/fuzz/harness.h"
#include "tools/cli/model_input.h"
#include "tools/cli/planner_input.h"
#include "tools/cli/suite_input.h"
#include "tools/cli/system_input.h"
#include "tools/cli/target_input.h"
#include "tools/commands/combine_flags.h"
#include "tools/commands/commands.h"

static bool takes(const Invocation *cli, const Option *table)
{
    for (size_t i = 0; i < COMMAND_MAX_OPTION_TABLES; i++)
        if (cli->command->options[i] == table)
            return true;
    return false;
}

static void read_model(Invocation *cli, const char *path)
{
    if (cli_given(cli, "start") || cli_given(cli, "metamodel")) /* they could name any file */
        return;
    const Model *model = cli_model(cli, path);
    if (model && takes(cli, target_options))
        cli_targets(cli, model);
}

static void read_values(Fuzzing *fuzzing, Invocation *cli)
{
    if (takes(cli, system_options))
        cli_system(cli, &(SystemOptions){0});
    if (takes(cli, planner_options))
        cli_reach_options(cli);
    if (takes(cli, suite_options) && cli_given(cli, "cover"))
        criteria_named(cli->arena, cli_text(cli, "cover"), false, cli->diag);
    if (takes(cli, model_options) && fuzz_path(fuzzing, "model"))
        read_model(cli, fuzz_path(fuzzing, "model"));
    if (cli->command == &run_tests_command && cli_given(cli, "for"))
        cli_duration(cli, "for", &(double){0});
    if (cli->command == &combine_command && combine_flags_read(cli, &(PictDialect){0}))
        combine_flags_seed(cli);
}

void fuzz_options(Fuzzing *fuzzing)
{
    const Source *source = fuzz_source(fuzzing, "main");
    if (!source)
        return;
    const StringVec words =
        string_split(fuzzing->arena, string_trim(fuzzing->arena, source->text), '\n');
    Invocation cli = {.arena = fuzzing->arena, .diag = fuzzing->diag, .budget = *fuzzing->budget};
    for (const Command *const *command = all_commands; *command && words.count > 0; command++)
        if (string_equal((*command)->name, words.items[0]))
            cli.command = *command;
    if (!cli.command)
        return;
    if (options_parse(&cli, &(StringVec){words.items + 1, words.count - 1}))
        read_values(fuzzing, &cli);
    else
        fuzz_demand(fuzzing, fuzzing->diag->error_count > 0, "a refusal has a message");
}
