/* Checks a file of recorded traces against a model. Calls in sequence are checked as they are read;
 * concurrent ones are collected until their trace ends. */
#ifndef TESTGEN_CONFORM_TRACE_REPLAY_H
#define TESTGEN_CONFORM_TRACE_REPLAY_H

#include "testgen/conform/trace/history.h"

typedef struct {
    TraceVerdict verdict; /* the worst; reading ends at the first violation */
    size_t traces, steps; /* that were read */

    /* Unless it conforms. */
    size_t line;
    const char *reason;
    StringVec differences;
    const Breach *breach; /* or NULL */

    StringVec covered, not_covered;
    Omissions omissions;
} ReplayResult;

/* False after reporting bad input. If the budget has no limit of its own, the search in each
 * history gets a default one. */
bool replay_file(Arena *arena, const Model *model, const char *path, int64_t slack, Budget *budget,
                 ReplayResult *result, Diagnostics *diag);

#endif
