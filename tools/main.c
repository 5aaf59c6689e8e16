/* Finds the command, parses its options, sets up the limits and runs it. */
#include "base/encoding.h"
#include "base/output.h"
#include "base/resources.h"
#include "tools/cli/help.h"
#include "tools/cli/options.h"
#include "tools/cli/signals.h"
#include "tools/commands/commands.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { RESERVE_SIZE = 1 << 20 }; /* removing a folder takes 32 KB for each level */

/* The runtime comes first, so that its handler can find the rest. */
typedef struct {
    Runtime runtime;
    Invocation cli;
    void *_Atomic reserve; /* given back to clean up with */
} ThisProcess;

static void give_up(Runtime *runtime, const char *why)
{
    free(atomic_exchange(&((ThisProcess *)runtime)->reserve, NULL));
    runtime_abandon(runtime);
    Invocation *cli = &((ThisProcess *)runtime)->cli;
    const LastWords last_words = cli->last_words;
    cli->last_words = (LastWords){0}; /* memory may fail again while they are said */
    if (last_words.print && !cli->printed_json) {
        runtime->memory_limit = SIZE_MAX;
        last_words.print(last_words.context);
    }
    if (cli->json && !cli->printed_json) /* by hand, as there may be no memory to build it in */
        printf("{\"format\": 1, \"errors\": [{\"message\": \"%s\", \"hint\": null}]}\n", why);
    fflush(stdout);
    fprintf(stderr, "prestate: gave up: %s\n", why);
    _exit(EXIT_GAVE_UP);
}

static bool apply_common_options(Invocation *cli)
{
    Runtime *runtime = arena_runtime(cli->arena);
    const Resources resources = resources_available(cli->arena, "/");
    /* Stay below what the system would end us for, so that giving up is our own, orderly choice. */
    runtime->memory_limit = cli_given(cli, "memory-limit")
                                ? (size_t)cli_integer(cli, "memory-limit") << 20
                                : resources.bytes / 10 * 9;
    cli->budget = budget_unlimited(runtime);
    runtime->budget = &cli->budget;
    runtime->time_limit = cli_real(cli, "time-limit");
    if (cli_given(cli, "time-limit"))
        cli->budget.deadline = clock_seconds() + runtime->time_limit;
    if (cli_given(cli, "work-limit"))
        cli->budget.work_limit = (uint64_t)(cli_real(cli, "work-limit") * WORK_PER_SECOND);
    cli->seed = (uint64_t)cli_integer(cli, "seed");
    cli->jobs = cli_given(cli, "jobs") ? (size_t)cli_integer(cli, "jobs") : resources.cores;
    runtime->encoding = cli_text(cli, "encoding");
    if (!runtime->encoding || encoding_is_known(runtime->encoding))
        return true;
    diag_error(cli->diag, NOWHERE, "the encoding '%s' is unknown", runtime->encoding);
    diag_hint(cli->diag, "'iconv -l' lists the names, such as KOI8-R and WINDOWS-1250");
    return false;
}

/* Writing would refuse these too, but only after all the work. */
static bool spares_inputs(Invocation *cli)
{
    Runtime *runtime = arena_runtime(cli->arena);
    output_start_protecting(cli->arena);
    for (size_t i = 0; i < cli->operands.count; i++)
        output_protect(runtime, cli->operands.items[i]);
    for (size_t i = 0; i < cli->program.count; i++)
        output_protect(runtime, cli->program.items[i]);
    static const char *const outputs[] = {"output", "junit-xml"};
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        if (cli_given(cli, outputs[i]) &&
            !output_spares_inputs(runtime, cli_text(cli, outputs[i]), cli->diag))
            return false;
    return true;
}

static const Command *find_command(Invocation *cli, const char *name)
{
    StringVec names = {0};
    for (const Command *const *command = all_commands; *command; command++) {
        if (string_equal((*command)->name, name))
            return *command;
        VEC_PUSH(cli->arena, &names, (*command)->name);
    }
    diag_error(cli->diag, NOWHERE, "there is no command '%s'", name);
    diag_suggest(cli->diag, name, names.items, names.count);
    return NULL;
}

static ExitCode print_version(Invocation *cli)
{
    cli->json = false;
    cli_print(cli, "prestate %s\n", PRESTATE_VERSION);
    return EXIT_DONE;
}

static ExitCode print_help(Invocation *cli, const Command *command)
{
    Text help = text_new(cli->arena);
    if (command)
        help_for_command(&help, command);
    else
        help_for_program(&help, all_commands);
    cli->json = false;
    cli_print_text(cli, &help);
    return EXIT_DONE;
}

static ExitCode run_command(Invocation *cli, const char *name, const StringVec *words)
{
    if (string_equal(name, "--version"))
        return print_version(cli);
    if (string_equal(name, "--help") || string_equal(name, "-h") || string_equal(name, "help"))
        return print_help(cli, words->count > 0 ? find_command(cli, words->items[0]) : NULL);

    cli->command = find_command(cli, name);
    if (!cli->command || !options_parse(cli, words))
        return EXIT_BAD_INPUT;
    if (cli_given(cli, "version"))
        return print_version(cli);
    if (cli_given(cli, "help"))
        return print_help(cli, cli->command);
    return apply_common_options(cli) && spares_inputs(cli) ? cli->command->run(cli)
                                                           : EXIT_BAD_INPUT;
}

static ExitCode complain_of_no_command(Arena *arena)
{
    Text help = text_new(arena);
    help_for_program(&help, all_commands);
    fputs(text_string(&help), stderr);
    return EXIT_BAD_INPUT;
}

int main(int argc, char **argv)
{
    static ThisProcess process; /* the thread that waits for signals outlives this function */
    runtime_init(&process.runtime, give_up);
    process.reserve = malloc(RESERVE_SIZE);
    signals_watch(&process.runtime);
    Arena *arena = arena_new_root(&process.runtime);
    Diagnostics diag = diag_new(arena);
    Invocation *cli = &process.cli;
    *cli = (Invocation){.arena = arena, .diag = &diag};

    StringVec words = {0};
    for (int i = 2; i < argc; i++)
        VEC_PUSH(arena, &words, argv[i]);
    ExitCode code = argc > 1 ? run_command(cli, argv[1], &words) : complain_of_no_command(arena);
    code = cli_finish(cli, code);
    arena_destroy(arena);
    return (int)code;
}
