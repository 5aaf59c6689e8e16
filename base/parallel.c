#include "base/parallel.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

typedef struct {
    ParallelJob *job;
    void *context;
    size_t count;
    atomic_size_t next;
} Queue;

size_t parallel_core_count(void)
{
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 0 ? (size_t)cores : 1;
}

static void *work(void *argument)
{
    Queue *queue = argument;
    for (size_t job; (job = atomic_fetch_add(&queue->next, 1)) < queue->count;)
        queue->job(queue->context, job);
    return NULL;
}

void parallel_run(size_t threads, size_t job_count, ParallelJob *job, void *context)
{
    Queue queue = {.job = job, .context = context, .count = job_count};
    pthread_t others[PARALLEL_MAX_THREADS];
    size_t started = 0;
    while (started + 1 < threads && started + 1 < job_count && started < PARALLEL_MAX_THREADS &&
           pthread_create(&others[started], NULL, work, &queue) == 0)
        started++;
    work(&queue);
    while (started > 0)
        pthread_join(others[--started], NULL);
}
