/* posix_spawn() starts a child in a time that does not depend on our size. We then sleep in one
 * poll() on its pipes and its end, and wake now and then to measure its tree. */
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): pipe2, wait4, the spawn extensions

#include "base/process.h"

#include "base/budget.h"
#include "base/files.h"
#include "base/process_tree.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* Seconds between looks at the tree: short at first, for short runs. */
static const double FIRST_LOOK = 0.002;
static const double LONGEST_LOOK = 0.05;

enum { READ_END, WRITE_END, STREAM_COUNT = 3, KILOBYTE = 1024 };

struct Process {
    Cleanup cleanup;
    Runtime *runtime;
    ProcessTree tree; /* under the runtime's lock, which the cleanup holds too */
    Channel channel;
    int lifeline[2];
    size_t memory_limit;
    double started_at;
    int start_error;
};

static void end_abandoned(Cleanup *cleanup)
{
    Process *process = (Process *)cleanup;
    process_tree_end(&process->tree);
    waitpid(process->tree.root, NULL, WNOHANG);
}

static char **argument_list(Arena *arena, const StringVec *words)
{
    char **arguments = ARENA_ARRAY(arena, char *, words->count + 1);
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        if (i == 0 && strchr(word, '/'))
            word = path_absolute(arena, word);
        arguments[i] = ARENA_COPY(arena, char, word, strlen(word) + 1);
    }
    return arguments;
}

/* The child gets back the signals that we block or ignore for our own sake. */
static void set_attributes(posix_spawnattr_t *attributes)
{
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(attributes, &signals);
    sigaddset(&signals, SIGPIPE);
    sigaddset(&signals, SIGXFSZ);
    posix_spawnattr_setsigdefault(attributes, &signals);
    posix_spawnattr_setflags(attributes,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
}

/* A SIGKILL leaves us no time to end a child. So the child holds one end of a pipe that nobody
 * writes to, and when the other closes with us, the kernel kills the child's process group. */
static void arm_lifeline(const Process *process)
{
    const int end = process->lifeline[READ_END];
    fcntl(end, F_SETOWN, -process->tree.root);
    fcntl(end, F_SETSIG, SIGKILL);
    fcntl(end, F_SETFL, O_ASYNC);
}

static int spawn(Process *process, char **arguments, const char *folder,
                 const int streams[STREAM_COUNT])
{
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_t actions;
    posix_spawnattr_init(&attributes);
    posix_spawn_file_actions_init(&actions);
    set_attributes(&attributes);
    int error = folder ? posix_spawn_file_actions_addchdir_np(&actions, folder) : 0;
    for (int stream = 0; stream < STREAM_COUNT && error == 0; stream++)
        error = posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
    const int inherited = process->lifeline[READ_END];
    if (error == 0)
        error = posix_spawn_file_actions_adddup2(&actions, inherited, inherited);

    runtime_lock(process->runtime);
    process->started_at = clock_seconds();
    if (error == 0)
        error = posix_spawnp(&process->tree.root, arguments[0], &actions, &attributes, arguments,
                             environ);
    if (error == 0) {
        arm_lifeline(process);
        runtime_add_cleanup(process->runtime, &process->cleanup);
    }
    runtime_unlock(process->runtime);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return error;
}

Process *process_start(Arena *arena, const ProcessOptions *options)
{
    Process *process = ARENA_NEW(arena, Process);
    process->cleanup.undo = end_abandoned;
    process->runtime = arena_runtime(arena);
    process->memory_limit = options->memory_limit > 0 ? options->memory_limit : SIZE_MAX;
    char **arguments = argument_list(arena, &options->words);

    int in[] = {NO_DESCRIPTOR, NO_DESCRIPTOR};
    int out[] = {NO_DESCRIPTOR, NO_DESCRIPTOR};
    int errors[] = {NO_DESCRIPTOR, NO_DESCRIPTOR};
    process->lifeline[READ_END] = process->lifeline[WRITE_END] = NO_DESCRIPTOR;
    const bool has_pipes = pipe2(in, O_CLOEXEC) == 0 && pipe2(out, O_CLOEXEC) == 0 &&
                           pipe2(process->lifeline, O_CLOEXEC) == 0 &&
                           (options->errors != ERRORS_CAPTURED || pipe2(errors, O_CLOEXEC) == 0);
    const int streams[] = {in[READ_END], out[WRITE_END],
                           options->errors == ERRORS_CAPTURED      ? errors[WRITE_END]
                           : options->errors == ERRORS_WITH_OUTPUT ? out[WRITE_END]
                                                                   : STDERR_FILENO};
    process->start_error = !has_pipes      ? errno
                           : !arguments[0] ? ENOENT
                                           : spawn(process, arguments, options->folder, streams);
    const int theirs[] = {in[READ_END], out[WRITE_END], errors[WRITE_END],
                          process->lifeline[READ_END]};
    for (size_t i = 0; i < COUNT_OF(theirs); i++)
        if (theirs[i] != NO_DESCRIPTOR)
            close(theirs[i]);
    process->channel = channel_new(arena, in[WRITE_END], out[READ_END], errors[READ_END],
                                   options->output_limit > 0 ? options->output_limit
                                                             : PROCESS_DEFAULT_OUTPUT_LIMIT);
    if (process->start_error != 0)
        channel_close(&process->channel);
    return process;
}

Channel *process_channel(Process *process)
{
    return &process->channel;
}

/* It is not reaped yet, so that its id, which names its group, cannot pass to a stranger. */
static bool has_ended(const Process *process)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)process->tree.root, &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           info.si_pid != 0;
}

static bool fits_in_memory(Process *process)
{
    runtime_lock(process->runtime);
    process_tree_look(&process->tree);
    const bool fits = process->tree.peak_memory <= process->memory_limit;
    runtime_unlock(process->runtime);
    return fits;
}

/* PROCESS_EXITED stands for any end of its own. */
static ProcessEnd await_end(Process *process, double deadline)
{
    /* On a kernel without this call the descriptor is -1, and the end shows at the next look. */
    const int end_signal = (int)syscall(SYS_pidfd_open, process->tree.root, 0);
    ProcessEnd end = PROCESS_EXITED;
    double interval = FIRST_LOOK;
    for (double next_look = clock_seconds() + interval;
         end == PROCESS_EXITED && !has_ended(process);) {
        const double now = clock_seconds();
        if (process->channel.unsent_size == 0)
            channel_close_writing(&process->channel);
        if (now >= deadline) {
            end = PROCESS_TIMED_OUT;
        } else if (now < next_look) {
            channel_pump(&process->channel, end_signal, fmin(next_look, deadline));
        } else {
            end = fits_in_memory(process) ? end : PROCESS_OUT_OF_MEMORY;
            interval = fmin(2 * interval, LONGEST_LOOK);
            next_look = now + interval;
        }
    }
    if (end_signal >= 0)
        close(end_signal);
    return end;
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static void reap(Process *process, ProcessResult *result)
{
    runtime_lock(process->runtime);
    process_tree_end(&process->tree);
    runtime_remove_cleanup(process->runtime, &process->cleanup);
    runtime_unlock(process->runtime);
    int status = 0;
    struct rusage usage = {0};
    while (wait4(process->tree.root, &status, 0, &usage) < 0 && errno == EINTR)
        continue;
    if (result->end == PROCESS_EXITED && WIFSIGNALED(status))
        result->end = PROCESS_SIGNALLED;
    result->code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
    result->cpu_seconds =
        fmax(process->tree.cpu_seconds, seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime));

    /* The kernel starts a child's peak at ours, so its figure tells something only above that. */
    struct rusage ours;
    getrusage(RUSAGE_SELF, &ours);
    const size_t peak = usage.ru_maxrss > ours.ru_maxrss ? (size_t)usage.ru_maxrss * KILOBYTE : 0;
    result->peak_memory = MAX(peak, process->tree.peak_memory);
}

ProcessResult process_finish(Process *process, double deadline)
{
    enum { MOST_LAST_READS = 32 }; /* more than a pipe holds */
    Channel *channel = &process->channel;
    ProcessResult result = {PROCESS_NOT_STARTED, process->start_error};
    if (process->start_error == 0) {
        result.end = await_end(process, deadline);
        result.wall_seconds = clock_seconds() - process->started_at;
        reap(process, &result);
    }
    if (process->lifeline[WRITE_END] != NO_DESCRIPTOR)
        close(process->lifeline[WRITE_END]);
    for (size_t i = 0; i < MOST_LAST_READS && channel_pump(channel, NO_DESCRIPTOR, 0); i++)
        continue;
    channel_close(channel);
    result.output = channel->from.text;
    if (channel->taken > 0 && !channel->from.was_cut) {
        result.output = text_new(result.output.arena);
        text_add_bytes(&result.output, channel->from.text.bytes + channel->taken,
                       channel->from.text.length - channel->taken);
    }
    result.errors = channel->errors.text;
    result.output_was_cut = channel->from.was_cut;
    return result;
}

ProcessResult process_run(Arena *arena, const ProcessOptions *options, const char *input,
                          double deadline)
{
    const double allowed = deadline - clock_seconds(); /* our own preparations are not its time */
    Process *process = process_start(arena, options);
    process->channel.unsent = input;
    process->channel.unsent_size = input ? strlen(input) : 0;
    return process_finish(process, process->started_at + allowed);
}

const char *process_text_string(Arena *arena, const Text *text)
{
    char *string = ARENA_COPY(arena, char, text_string(text), text->length + 1);
    for (size_t i = 0; i < text->length; i++)
        if (!string[i])
            string[i] = '?';
    return string;
}

const char *process_describe_end(Arena *arena, const ProcessResult *result)
{
    switch (result->end) {
    case PROCESS_NOT_STARTED:
        return string_format(arena, "could not be started: %s", strerror(result->code));
    case PROCESS_EXITED: return string_format(arena, "exited with code %d", result->code);
    case PROCESS_SIGNALLED:
        return string_format(arena, "was ended by signal %d (%s)", result->code,
                             strsignal(result->code));
    case PROCESS_TIMED_OUT: return "was stopped at the time limit";
    case PROCESS_OUT_OF_MEMORY: break;
    }
    return "was stopped at the memory limit";
}
