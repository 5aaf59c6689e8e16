/* Keeps inputs within their scratch folder, and from starting programs. The linker's --wrap sends
 * the product's calls here. */
#include "base/files.h"
#include "base/process.h"
#include "tests/fuzz/harness.h"

#include <fcntl.h>
#include <string.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */

const char *__real_path_join(Arena *arena, const char *folder, const char *name);

const char *__wrap_path_join(Arena *arena, const char *folder, const char *name)
{
    const bool leaves = name[0] == '/' || strstr(name, "..");
    return __real_path_join(arena, folder, leaves ? "elsewhere" : name);
}

struct Process {
    Arena *arena;
    Channel channel;
};

static struct {
    const char *path;
    int exit_code;
} mock;

void fuzz_mock_children(const char *path, int exit_code)
{
    mock.path = path;
    mock.exit_code = exit_code;
}

ProcessResult __wrap_process_run(Arena *arena, const ProcessOptions *options, const char *input,
                                 double deadline)
{
    (void)input, (void)deadline;
    ProcessResult result = {PROCESS_EXITED, mock.exit_code, text_new(arena), text_new(arena)};
    file_read(mock.path, options->output_limit, &result.output);
    return result;
}

Process *__wrap_process_start(Arena *arena, const ProcessOptions *options)
{
    Process *process = ARENA_NEW(arena, Process);
    process->arena = arena;
    process->channel = channel_new(arena, open("/dev/null", O_WRONLY), open(mock.path, O_RDONLY),
                                   NO_DESCRIPTOR, options->output_limit);
    return process;
}

Channel *__wrap_process_channel(Process *process)
{
    return &process->channel;
}

ProcessResult __wrap_process_finish(Process *process, double deadline)
{
    (void)deadline;
    channel_close(&process->channel);
    return (ProcessResult){PROCESS_EXITED, mock.exit_code, text_new(process->arena),
                           text_new(process->arena)};
}

/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
