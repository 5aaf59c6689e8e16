#include "base/parallel.h"

#include <pthread.h>
#include <stdatomic.h>

/* What a main thread usually has, and what the readers' limits on nesting are chosen for. The C
 * library's own choice may be far less: musl gives a thread 128 KB. */
enum { THREAD_STACK_BYTES = 8 << 20 };

typedef struct {
    ParallelJob *job;
    void *context;
    size_t count;
    atomic_size_t next;
} Queue;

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
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES);
    size_t started = 0;
    while (started + 1 < threads && started + 1 < job_count && started < PARALLEL_MAX_THREADS &&
           pthread_create(&others[started], &attributes, work, &queue) == 0)
        started++;
    pthread_attr_destroy(&attributes);
    work(&queue);
    while (started > 0)
        pthread_join(others[--started], NULL);
}
