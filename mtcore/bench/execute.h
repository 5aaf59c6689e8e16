/* Performs the runs of a benchmark that its journal does not hold yet. */
#ifndef MTCORE_BENCH_EXECUTE_H
#define MTCORE_BENCH_EXECUTE_H

#include "mtcore/bench/record.h"

typedef struct {
    size_t done, due;    /* of this session */
    double seconds_left; /* an estimate */
} BenchProgress;

typedef struct {
    Queue *queue;
    bool restart;                                           /* forget the journal */
    const bool *planners, *problems;                        /* which to run now */
    void (*report)(void *listener, BenchProgress progress); /* one call at a time, or NULL */
    void *listener;
} BenchOptions;

typedef struct {
    RunRecord *records; /* for each run */
    size_t resumed, performed;
    size_t outdated; /* entries of the journal for other commands, files or limits */
    size_t left;     /* chosen, but not finished */
} BenchSession;

/* False if the journal cannot be used. Later failures are reported, and what was finished stays. */
bool bench_execute(Arena *arena, const Bench *bench, const BenchOptions *options, Budget *budget,
                   BenchSession *session, Diagnostics *diag);

#endif
