/* Jobs and their results as files in a shared folder: KEY.job and KEY.result. The key is a hash of
 * the job and its number, so whoever asks for the same job again finds its result. Each file
 * appears whole or not at all. */
#ifndef MTCORE_QUEUE_JOB_FILE_H
#define MTCORE_QUEUE_JOB_FILE_H

#include "mtcore/queue/queue.h"

/* Writes the job unless it is there, and returns its key; NULL after reporting a failure. */
const char *job_file_put(Arena *arena, const char *folder, size_t number, const Job *job,
                         Diagnostics *diag);

/* On a node: runs the job and writes its result, unless there is one. */
bool job_file_work(Arena *arena, const char *folder, const char *key, Diagnostics *diag);

bool job_file_has_result(Arena *arena, const char *folder, const char *key);

/* The plan is validated again. False, after removing it, if the result cannot be read. */
bool job_file_read_result(Arena *arena, const char *folder, const char *key, const Job *job,
                          PlannerRun *run);

void job_file_remove(Arena *arena, const char *folder, const char *key);

#endif
