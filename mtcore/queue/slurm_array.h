/* Job arrays, through Slurm's own commands. An array is known by its name, which is also that of
 * two files in the shared folder: NAME.keys has a line for each of its tasks with the keys of that
 * task's jobs, and NAME.log what they printed. */
#ifndef MTCORE_QUEUE_SLURM_ARRAY_H
#define MTCORE_QUEUE_SLURM_ARRAY_H

#include "base/intern.h"
#include "mtcore/queue/queue.h"

/* What to ask for each job; 0 for Slurm's default. */
typedef struct {
    double seconds;
    size_t memory; /* bytes */
} SlurmRequest;

typedef struct {
    Interner keys; /* of our arrays that are waiting or running */
    bool has_jobs; /* any of this user's */
} SlurmActivity;

/* Submits the first `*taken` keys, in as few arrays as the cluster's limit on their size allows.
 * That is all of them, unless the site limits how many jobs a user may have in the queue. */
bool slurm_submit(Arena *arena, const SlurmOptions *slurm, const StringVec *keys,
                  SlurmRequest request, const SlurmActivity *activity, size_t *taken,
                  Diagnostics *diag);

/* Finds our arrays, whoever of our processes submitted them, notes why any of them waits, and
 * tidies up after those that are over. Only if it `insists` is Slurm's silence reported. */
bool slurm_find_active(Arena *arena, const SlurmOptions *slurm, bool insists,
                       SlurmActivity *activity, Diagnostics *diag);

/* On a node: does the jobs of one task. */
bool slurm_work(Arena *arena, const char *keys_path, size_t task, Diagnostics *diag);

#endif
