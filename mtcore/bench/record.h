/* One run: a planner on a task, for the nth time. */
#ifndef MTCORE_BENCH_RECORD_H
#define MTCORE_BENCH_RECORD_H

#include "mtcore/bench/bench.h"
#include "mtcore/queue/queue.h"

/* Runs are numbered by repetition, then task, then planner. So the planners of one comparison run
 * close together, and a benchmark that is cut short has covered the tasks once. */
typedef struct {
    size_t repetition;
    Index task, planner;
} RunPlace;

typedef struct {
    bool is_finished;
    RunOutcome outcome;
    int64_t started; /* seconds since 1970 */
    double wall_seconds, cpu_seconds;
    uint64_t peak_memory; /* bytes; 0 if it could not be measured */
    Cost cost;            /* of a validated plan, or -1 */
    const char *message;  /* or NULL */
    const char *output;   /* its end */
    const char **figures; /* as captured, or NULL */
} RunRecord;

size_t bench_run_count(const Bench *bench);
RunPlace bench_run_place(const Bench *bench, size_t run);
size_t bench_run_number(const Bench *bench, RunPlace place);

/* Stands for all that decides the outcome of a run; 0 if the planner has no instance there. */
uint64_t bench_run_key(const Bench *bench, size_t run);

/* Where the whole output is kept, within the folder of results. */
const char *bench_run_log(Arena *arena, const Bench *bench, size_t run);

/* Any thread may call these two. False after reporting that the run's files cannot be read. */
bool bench_job(Arena *arena, const Bench *bench, size_t run, Job *job, Diagnostics *diag);
RunRecord bench_record(Arena *arena, const Bench *bench, size_t run, const PlannerRun *result);

/* As it stands in the journal, and back. Reading copies all it keeps. */
Doc *record_to_doc(Arena *arena, const Bench *bench, size_t run, const RunRecord *record);
RunRecord record_from_doc(Arena *arena, const Bench *bench, const Doc *doc);
const char *record_key_string(Arena *arena, uint64_t key);

#endif
