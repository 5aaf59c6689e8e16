/* How the tests of a suite fared, from what `run --json` printed. */
#ifndef TOOLS_REPORT_RESULTS_H
#define TOOLS_REPORT_RESULTS_H

#include "testgen/suite/suite.h"

typedef enum { RESULT_NOT_RUN, RESULT_PASSED, RESULT_FAILED } ResultKind;

typedef struct {
    ResultKind kind;
    size_t step;         /* where it failed, from 1; 0 if that is not known */
    const char *message; /* or NULL */
    StringVec details;
} ReportedResult;

/* One for each test, by its name. NULL after reporting why not. */
const ReportedResult *test_results_read(Arena *arena, const Suite *suite, const Source *source,
                                        Diagnostics *diag);

#endif
