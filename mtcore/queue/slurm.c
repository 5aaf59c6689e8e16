/* All that is known of a job is in the shared folder and in Slurm's queue, so one loop serves for a
 * first run, for collecting later, and for a job that was cancelled or lost with its node: whatever
 * has a result is finished, and whatever has none and is not in the queue is submitted. */
#include "mtcore/queue/slurm.h"

#include "base/parallel.h"
#include "mtcore/queue/job_file.h"
#include "mtcore/queue/slurm_array.h"

#include <math.h>
#include <time.h>

/* Seconds between rounds. They grow, to spare the cluster's controller. */
static const double FIRST_PAUSE = 0.2;
static const double LONGEST_PAUSE = 15;
static const double PAUSE_GROWTH = 1.2;

enum { MOST_SILENT_ROUNDS = 5 }; /* in a row, in which Slurm does not answer */

typedef struct {
    size_t number;
    const char *key;
    size_t submissions;
    bool is_finished;
} Ticket;

typedef struct {
    Arena *arena;
    Queue *queue;
    const Jobs *jobs;
    Diagnostics *diag;
    VEC(Ticket) tickets; /* of the jobs that are not finished */
    double longest_limit;
    size_t most_memory;
    size_t silent_rounds;
    atomic_bool is_stopped;
} Cluster;

static void allow_for(Cluster *cluster, RunLimits limits)
{
    cluster->longest_limit =
        fmax(cluster->longest_limit, limits.seconds > 0 ? limits.seconds : INFINITY);
    if (limits.memory != cluster->queue->slurm->own_memory && limits.memory > cluster->most_memory)
        cluster->most_memory = limits.memory;
}

static void write_jobs(Cluster *cluster)
{
    const Jobs *jobs = cluster->jobs;
    for (size_t number = 0; number < jobs->count && !cluster->is_stopped; number++) {
        Arena *arena = arena_new(cluster->arena);
        Job job = {0};
        if (jobs->prepare(jobs->context, arena, number, &job)) {
            const char *key =
                job_file_put(arena, cluster->queue->slurm->folder, number, &job, cluster->diag);
            if (key)
                VEC_PUSH(cluster->arena, &cluster->tickets,
                         (Ticket){number, string_copy(cluster->arena, key)});
            cluster->is_stopped = !key;
            allow_for(cluster, job.limits);
        }
        arena_destroy(arena);
    }
}

/* A job that its caller no longer wants is over too. */
static bool finish_job(Cluster *cluster, Arena *arena, const Ticket *ticket)
{
    const Jobs *jobs = cluster->jobs;
    Job job = {0};
    PlannerRun run;
    if (!jobs->prepare(jobs->context, arena, ticket->number, &job))
        return true;
    if (!job_file_read_result(arena, cluster->queue->slurm->folder, ticket->key, &job, &run))
        return false;
    const bool is_taken = jobs->finish(jobs->context, arena, ticket->number, &job, &run);
    if (!is_taken)
        cluster->is_stopped = true;
    return is_taken;
}

static void collect_one(void *context, size_t place)
{
    Cluster *cluster = context;
    const char *folder = cluster->queue->slurm->folder;
    Ticket *ticket = &cluster->tickets.items[place];
    Arena *arena = arena_new(cluster->queue->arena);
    ticket->is_finished = !cluster->is_stopped && job_file_has_result(arena, folder, ticket->key) &&
                          finish_job(cluster, arena, ticket);
    if (ticket->is_finished && cluster->jobs->are_kept)
        return;
    if (ticket->is_finished)
        job_file_remove(arena, folder, ticket->key);
    arena_destroy(arena);
}

static void collect(Cluster *cluster)
{
    Queue *queue = cluster->queue;
    parallel_run(queue->threads, cluster->tickets.count, collect_one, cluster);
    size_t left = 0;
    for (size_t i = 0; i < cluster->tickets.count; i++) {
        const Ticket ticket = cluster->tickets.items[i];
        if (!ticket.is_finished)
            cluster->tickets.items[left++] = ticket;
        else if (cluster->jobs->are_kept)
            VEC_PUSH(queue->arena, &queue->kept, string_copy(queue->arena, ticket.key));
    }
    cluster->tickets.count = left;
}

static bool submit_missing(Cluster *cluster, Arena *arena, const SlurmActivity *activity)
{
    const SlurmOptions *slurm = cluster->queue->slurm;
    StringVec keys = {0};
    IndexVec places = {0};
    for (Index i = 0; i < cluster->tickets.count; i++) {
        const Ticket *ticket = &cluster->tickets.items[i];
        if (intern_find_string(&activity->keys, ticket->key) != NO_INDEX)
            continue;
        if (ticket->submissions == SLURM_MAX_SUBMISSIONS) {
            diag_failure(cluster->diag, "a job has left Slurm's queue %d times without a result",
                         SLURM_MAX_SUBMISSIONS);
            diag_hint(cluster->diag, "see the logs in '%s'; every node needs that folder and '%s'",
                      slurm->folder, slurm->program);
            return false;
        }
        VEC_PUSH(arena, &keys, ticket->key);
        VEC_PUSH(arena, &places, i);
    }
    const SlurmRequest request = {isfinite(cluster->longest_limit) ? cluster->longest_limit : 0,
                                  cluster->most_memory};
    size_t taken = 0;
    if (keys.count > 0 &&
        !slurm_submit(arena, slurm, &keys, request, activity, &taken, cluster->diag))
        return false;
    for (size_t i = 0; i < taken; i++)
        cluster->tickets.items[places.items[i]].submissions++;
    return true;
}

/* Slurm is asked before the folder, so that a job that ends in between is not taken for lost. */
static void run_round(Cluster *cluster, bool is_first)
{
    Arena *arena = arena_new(cluster->arena);
    const bool insists = is_first || cluster->silent_rounds == MOST_SILENT_ROUNDS;
    SlurmActivity activity = {0};
    const bool is_known =
        slurm_find_active(arena, cluster->queue->slurm, insists, &activity, cluster->diag);
    cluster->silent_rounds = is_known ? 0 : cluster->silent_rounds + 1;
    collect(cluster);
    if (!cluster->is_stopped)
        cluster->is_stopped = is_known ? !submit_missing(cluster, arena, &activity) : insists;
    arena_destroy(arena);
}

static void pause_for(double seconds)
{
    const struct timespec time = {(time_t)seconds, (long)(fmod(seconds, 1) * 1e9)};
    nanosleep(&time, NULL);
}

bool slurm_run(Queue *queue, const Jobs *jobs, Budget *budget, Diagnostics *diag)
{
    Cluster cluster = {arena_new(queue->arena), queue, jobs, diag};
    write_jobs(&cluster);
    if (cluster.tickets.count > 0 && !cluster.is_stopped)
        run_round(&cluster, true);
    double pause = FIRST_PAUSE;
    while (cluster.tickets.count > 0 && !cluster.is_stopped && !queue->slurm->detaches &&
           budget_check(budget)) {
        queue->slurm->report(queue->slurm->listener);
        pause_for(fmax(0, fmin(pause, budget->deadline - clock_seconds())));
        pause = fmin(pause * PAUSE_GROWTH, LONGEST_PAUSE);
        run_round(&cluster, false);
    }
    queue->outstanding += cluster.tickets.count;
    const bool is_done = cluster.tickets.count == 0 && !cluster.is_stopped;
    arena_destroy(cluster.arena);
    return is_done;
}
