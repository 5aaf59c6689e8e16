/* On this machine a job is prepared, run and finished by one thread, so no more of them are in
 * memory than there are threads. */
#include "mtcore/queue/queue.h"

#include "base/files.h"
#include "base/parallel.h"
#include "mtcore/queue/job_file.h"
#include "mtcore/queue/slurm.h"

#include <errno.h>

static PlannerRun run_command(Arena *arena, const Job *job)
{
    PlannerRun run = {RUN_GAVE_UP, .claimed_cost = -1};
    Diagnostics diag = diag_new(arena);
    TempFolder *folder = temp_folder_new(arena, &diag);
    if (!folder) {
        run.process = (ProcessResult){PROCESS_NOT_STARTED, errno, text_new(arena), text_new(arena)};
        return run;
    }
    const ProcessOptions options = {job->command, folder->path, job->limits.memory,
                                    PLANNER_OUTPUT_LIMIT, ERRORS_WITH_OUTPUT};
    run.process = process_run(arena, &options, NULL, run_limits_deadline(job->limits));
    temp_folder_destroy(folder);
    return run;
}

PlannerRun job_run(Arena *arena, const Job *job)
{
    const time_t started = time(NULL);
    PlannerRun run = job->planner ? planner_run(arena, job->planner, &job->input, job->limits)
                                  : run_command(arena, job);
    run.started = started;
    return run;
}

typedef struct {
    Arena *arena;
    const Jobs *jobs;
    const Budget *budget;
    atomic_bool is_stopped;
} Pool;

static bool is_late(const Budget *budget)
{
    return clock_seconds() >= budget->deadline;
}

static bool run_and_finish(const Pool *pool, Arena *arena, size_t number, const Job *job)
{
    Job limited = *job;
    limited.limits = run_limits_within(job->limits, pool->budget);
    const PlannerRun run = job_run(arena, &limited);
    const bool timed_out = run.outcome == RUN_TIMED_OUT || run.process.end == PROCESS_TIMED_OUT;
    return !(timed_out && is_late(pool->budget)) &&
           pool->jobs->finish(pool->jobs->context, arena, number, job, &run);
}

static void work(void *context, size_t number)
{
    Pool *pool = context;
    if (pool->is_stopped)
        return;
    Arena *arena = arena_new(pool->arena);
    Job job = {0};
    if (pool->jobs->prepare(pool->jobs->context, arena, number, &job) &&
        (is_late(pool->budget) || !run_and_finish(pool, arena, number, &job)))
        pool->is_stopped = true;
    if (!pool->jobs->are_kept)
        arena_destroy(arena);
}

bool queue_run(Queue *queue, const Jobs *jobs, Budget *budget, Diagnostics *diag)
{
    if (queue->slurm)
        return slurm_run(queue, jobs, budget, diag);
    Pool pool = {queue->arena, jobs, budget};
    parallel_run(queue->threads, jobs->count, work, &pool);
    if (pool.is_stopped)
        budget_check(budget);
    return !pool.is_stopped;
}

void queue_close(Queue *queue)
{
    while (queue->outstanding == 0 && queue->kept.count > 0)
        job_file_remove(queue->arena, queue->slurm->folder, VEC_POP(&queue->kept));
}
