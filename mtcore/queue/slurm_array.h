/* Job arrays, through Slurm's own commands. An array is known by its name, which is also that of
 * two files in the shared folder: NAME.keys has a line for each of its tasks with the keys of that
 * task's jobs, and NAME.log what they printed. */
#ifndef MTCORE_QUEUE_SLURM_ARRAY_H
#define MTCORE_QUEUE_SLURM_ARRAY_H

#include "base/intern.h"
#include "mtcore/queue/queue.h"

/* As few arrays as the cluster's limit on their size allows. No job takes longer than `seconds`, or
 * that is 0. */
bool slurm_submit(Arena *arena, const SlurmOptions *slurm, const StringVec *keys, double seconds,
                  Diagnostics *diag);

/* Adds the keys of the arrays that are waiting or running, whoever of our processes submitted them,
 * and tidies up after those that are over. */
bool slurm_find_active(Arena *arena, const SlurmOptions *slurm, Interner *keys, Diagnostics *diag);

/* On a node: does the jobs of one task. */
bool slurm_work(Arena *arena, const char *keys_path, size_t task, Diagnostics *diag);

#endif
