/* Keeps inputs within their scratch folder, and from starting programs or sending requests. The
 * linker's --wrap sends the product's calls here. */
#include "base/files.h"
#include "base/http.h"
#include "base/process.h"
#include "mtcore/queue/queue.h"
#include "tests/fuzz/harness.h"

#include <fcntl.h>
#include <stdlib.h>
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
    const char *responses;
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

PlannerRun __real_job_run(Arena *arena, const Job *job);

/* Whatever a job says, our own planner must end soon. */
PlannerRun __wrap_job_run(Arena *arena, const Job *job)
{
    enum { WORK_LIMIT = 200000 };
    Job brief = *job;
    brief.limits.work = WORK_LIMIT;
    return __real_job_run(arena, &brief);
}

void fuzz_mock_server(const char *responses)
{
    mock.responses = responses;
}

static const char *take_until(Arena *arena, const char *ends)
{
    const char *part = string_slice(arena, mock.responses, strcspn(mock.responses, ends));
    mock.responses += strlen(part);
    mock.responses += *mock.responses != '\0';
    return part;
}

HttpResponse __wrap_http_send(HttpClient *client, Arena *arena, const HttpRequest *request,
                              double seconds)
{
    enum { STATUSES = 1000 };
    (void)client, (void)request, (void)seconds;
    if (!*mock.responses)
        return (HttpResponse){HTTP_DROPPED, "there are no more responses"};
    HttpResponse response = {HTTP_ANSWERED};
    response.status = (Index)(strtoul(take_until(arena, "|"), NULL, 10) % STATUSES);
    VEC_PUSH(arena, &response.headers, take_until(arena, "|"));
    response.body = take_until(arena, "\n");
    return response;
}

/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
