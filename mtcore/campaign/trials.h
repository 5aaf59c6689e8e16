/* The trials of a run. Each row is tried once, however often it is asked for. */
#ifndef MTCORE_CAMPAIGN_TRIALS_H
#define MTCORE_CAMPAIGN_TRIALS_H

#include "mtcore/campaign/trial.h"

/* Called after each trial, by one thread at a time. */
typedef struct {
    void (*report)(void *listener, const char *stage, size_t done, size_t total);
    void *listener;
} TrialProgress;

/* The first six members are the caller's to set. */
typedef struct {
    Arena *arena;
    TrialSetup setup;
    Queue *queue;
    Budget *budget;
    Diagnostics *diag;
    TrialProgress progress;

    const char *stage; /* for the progress line */
    Interner rows;
    VEC(Trial *) all;
    size_t run_count; /* the first so many have had their turn */
} Trials;

/* The row's trial, which may not have been run yet. */
const Trial *trials_request(Trials *trials, const Index *row);

/* Runs what has been requested, in parallel. */
void trials_run(Trials *trials);

/* Both at once. */
const Trial *trials_try(Trials *trials, const Index *row);

/* False once the budget has run out, there has been an error, or runs are left to a cluster; no
 * trial is run after that. */
bool trials_go_on(Trials *trials);

#endif
