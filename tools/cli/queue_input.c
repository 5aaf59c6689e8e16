#include "tools/cli/queue_input.h"

#include "base/files.h"

#include <stdlib.h>
#include <string.h>

extern char **environ;

const Option queue_options[] = {
    {"slurm", OPTION_FLAG, .help = "send the runs to a Slurm cluster, as job arrays"},
    {"partition", OPTION_TEXT, "NAME", "with --slurm: the partition"},
    {"account", OPTION_TEXT, "NAME", "with --slurm: the account to charge"},
    {"sbatch", OPTION_REPEATED, "OPTION", "with --slurm: passed on, as in --sbatch=--exclusive"},
    {"slurm-folder", OPTION_TEXT, "FOLDER", "with --slurm: a folder that every node shares",
     .fallback = "prestate-jobs"},
    {"detach", OPTION_FLAG, .help = "with --slurm: do not wait; the same command collects later"},
    {0},
};

/* With a filter of the user's, squeue would hide our jobs, and they would pass for lost. */
static void drop_slurm_preferences(Arena *arena)
{
    StringVec names = string_split(arena, "SBATCH_WAIT", ' ');
    for (char **entry = environ; *entry; entry++)
        if (string_starts_with(*entry, "SQUEUE_"))
            VEC_PUSH(arena, &names, string_slice(arena, *entry, strcspn(*entry, "=")));
    for (size_t i = 0; i < names.count; i++)
        unsetenv(names.items[i]);
}

static void print_messages(void *cli)
{
    cli_print_messages(cli);
}

static const SlurmOptions *slurm_options(Invocation *cli)
{
    static const char *const passed_on[] = {"partition", "account"};
    const char *program = path_of_this_program(cli->arena);
    if (!program) {
        diag_failure(cli->diag, "cannot tell the nodes where this program is: /proc is missing");
        return NULL;
    }
    SlurmOptions *slurm = ARENA_NEW(cli->arena, SlurmOptions);
    *slurm = (SlurmOptions){path_absolute(cli->arena, cli_text(cli, "slurm-folder")),
                            program,
                            cli_repeated(cli, "sbatch"),
                            cli_given(cli, "detach"),
                            .report = print_messages,
                            .listener = cli};
    if (!cli_given(cli, "memory-limit"))
        slurm->own_memory = arena_runtime(cli->arena)->memory_limit;
    drop_slurm_preferences(cli->arena);
    for (size_t i = 0; i < COUNT_OF(passed_on); i++)
        if (cli_given(cli, passed_on[i]))
            VEC_PUSH(
                cli->arena, &slurm->sbatch_options,
                string_format(cli->arena, "--%s=%s", passed_on[i], cli_text(cli, passed_on[i])));
    return slurm;
}

Queue *cli_queue(Invocation *cli)
{
    Queue *queue = ARENA_NEW(cli->arena, Queue);
    *queue = (Queue){cli->arena, cli->jobs};
    if (cli_given(cli, "slurm")) {
        queue->slurm = slurm_options(cli);
        return queue->slurm ? queue : NULL;
    }
    for (const Option *option = queue_options; option->name; option++) {
        if (cli_given(cli, option->name)) {
            diag_error(cli->diag, NOWHERE, "--%s needs --slurm", option->name);
            return NULL;
        }
    }
    return queue;
}

bool cli_queue_close(Invocation *cli, Queue *queue)
{
    queue_close(queue);
    if (queue->outstanding > 0 && cli_failed(cli) != EXIT_BROKEN)
        diag_note(cli->diag, NOWHERE, "left %s to Slurm; give the same command again to collect",
                  string_counted(cli->arena, queue->outstanding, "run"));
    return queue->outstanding > 0;
}
