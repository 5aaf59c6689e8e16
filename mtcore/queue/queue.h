/* The queue that runs planners for benchmarks, campaigns and optimality checks: on this machine's
 * cores, or as Slurm job arrays that report back through a shared folder. */
#ifndef MTCORE_QUEUE_QUEUE_H
#define MTCORE_QUEUE_QUEUE_H

#include "mtcore/planners/runner.h"

typedef struct {
    const PlannerSpec *planner;
    PlannerInput input;
    StringVec
        command; /* without a planner; it runs in a fresh folder, and only `process` is told */
    RunLimits limits;
    void *own; /* from prepare() to finish() */
} Job;

/* Both functions run on any thread, with an arena that is the job's own. */
typedef struct {
    size_t count;

    /* False if there is nothing to run. It may be asked again, also by a later process, and must
     * then give the same job under the same number. */
    bool (*prepare)(void *context, Arena *arena, size_t number, Job *job);

    /* Once for each job that ran, in any order. False stops the queue. */
    bool (*finish)(void *context, Arena *arena, size_t number, const Job *job,
                   const PlannerRun *run);
    void *context;

    /* For a caller that stores nothing itself: the arenas live on, and results stay in the shared
     * folder until queue_close(). */
    bool are_kept;
} Jobs;

typedef struct {
    const char *folder;       /* absolute, and the same on every node */
    const char *program;      /* this one, likewise */
    StringVec sbatch_options; /* "--partition=long" */
    bool detaches;            /* submit and collect, but do not wait */
    size_t own_memory; /* a limit that only reflects this machine, and is not asked of a node */

    /* Called in each round of waiting, when there may be new messages. */
    void (*report)(void *listener);
    void *listener;
} SlurmOptions;

typedef struct {
    Arena *arena;
    size_t threads;
    const SlurmOptions *slurm; /* NULL for this machine */
    size_t outstanding;        /* jobs that were left to Slurm */
    StringVec kept;            /* keys of jobs */
} Queue;

/* Whether every job was finished. If not, the budget ran out, finish() said so, a failure was
 * reported, or jobs are `outstanding`, to be collected by asking for the same again. A run that the
 * budget cut short is not finished. */
bool queue_run(Queue *queue, const Jobs *jobs, Budget *budget, Diagnostics *diag);

/* Unless jobs are outstanding, removes what was kept. */
void queue_close(Queue *queue);

/* Here and now. */
PlannerRun job_run(Arena *arena, const Job *job);

#endif
