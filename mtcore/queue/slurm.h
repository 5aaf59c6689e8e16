/* The queue's jobs on a Slurm cluster. */
#ifndef MTCORE_QUEUE_SLURM_H
#define MTCORE_QUEUE_SLURM_H

#include "mtcore/queue/queue.h"

enum { SLURM_MAX_SUBMISSIONS = 3 }; /* of one job, by one process */

bool slurm_run(Queue *queue, const Jobs *jobs, Budget *budget, Diagnostics *diag);

#endif
