/* Runs numbered jobs on a few threads. Each job writes only its own result, so the outcome does not
 * depend on the number of threads. */
#ifndef BASE_PARALLEL_H
#define BASE_PARALLEL_H

#include <stddef.h>

enum { PARALLEL_MAX_THREADS = 256 };

typedef void ParallelJob(void *context, size_t job);

/* Starts the jobs in ascending order and returns when all are done. The caller's thread counts as
 * one of `threads`, and does everything if no other can be started. */
void parallel_run(size_t threads, size_t job_count, ParallelJob *job, void *context);

#endif
