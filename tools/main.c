/* Finds the command, parses its options, sets up the limits and runs it. */
#include "base/parallel.h"
#include "tools/allocator.h"
#include "tools/cli/help.h"
#include "tools/cli/options.h"
#include "tools/cli/signals.h"
#include "tools/commands/commands.h"

#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

/* Spelled out, as there may be no memory to build it in. */
static const char OUT_OF_MEMORY_AS_JSON[] =
    "{\"format\": 1, \"errors\": [{\"message\": \"out of memory\", \"hint\": null}]}\n";

/* The runtime comes first, so that its handler can find the rest. */
typedef struct {
    Runtime runtime;
    Invocation cli;
} ThisProcess;

static void leave_for_lack_of_memory(Runtime *runtime)
{
    allocator_make_room();
    runtime_abandon(runtime);
    Invocation *cli = &((ThisProcess *)runtime)->cli;
    const LastWords last_words = cli->last_words;
    cli->last_words = (LastWords){0}; /* memory may fail again while they are said */
    if (last_words.print && !cli->printed_json) {
        runtime->memory_limit = SIZE_MAX;
        last_words.print(last_words.context);
    }
    if (cli->json && !cli->printed_json)
        fputs(OUT_OF_MEMORY_AS_JSON, stdout);
    fflush(stdout);
    fputs("prestate: gave up: out of memory\n", stderr);
    _exit(EXIT_GAVE_UP);
}

/* Stay below what the system would end us for, so that giving up is our own, orderly choice. */
static size_t memory_limit(const Invocation *cli)
{
    if (cli_given(cli, "memory-limit"))
        return (size_t)cli_integer(cli, "memory-limit") << 20;
    const long pages = sysconf(_SC_PHYS_PAGES);
    size_t available = pages > 0 ? (size_t)pages * (size_t)sysconf(_SC_PAGESIZE) : SIZE_MAX;
    struct rlimit address_space;
    if (getrlimit(RLIMIT_AS, &address_space) == 0 && address_space.rlim_cur < available)
        available = address_space.rlim_cur;
    return available / 10 * 9;
}

static void apply_common_options(Invocation *cli)
{
    Runtime *runtime = arena_runtime(cli->arena);
    runtime->memory_limit = memory_limit(cli);
    cli->budget = budget_unlimited(runtime);
    if (cli_given(cli, "time-limit"))
        cli->budget.deadline = clock_seconds() + cli_real(cli, "time-limit");
    cli->seed = (uint64_t)cli_integer(cli, "seed");
    cli->jobs = cli_given(cli, "jobs") ? (size_t)cli_integer(cli, "jobs") : parallel_core_count();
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
        help_for_program(&help);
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
    apply_common_options(cli);
    return cli->command->run(cli);
}

static ExitCode complain_of_no_command(Arena *arena)
{
    Text help = text_new(arena);
    help_for_program(&help);
    fputs(text_string(&help), stderr);
    return EXIT_BAD_INPUT;
}

int main(int argc, char **argv)
{
    static ThisProcess process; /* the thread that waits for signals outlives this function */
    runtime_init(&process.runtime, leave_for_lack_of_memory);
    allocator_guard(&process.runtime);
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
