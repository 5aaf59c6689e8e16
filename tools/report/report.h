/* One self-contained HTML page about a model and its suite: the summary, the diagrams, every target
 * and every test. */
#ifndef TOOLS_REPORT_REPORT_H
#define TOOLS_REPORT_REPORT_H

#include "testgen/check/check.h"
#include "tools/draw/model_states.h"
#include "tools/report/results.h"

typedef struct {
    const Suite *suite;
    const Check *check;
    const ReportedResult *results; /* for each test; NULL without a run */
    Facets facets;                 /* to fold the state graph by; may be none */
} Report;

/* A diagram that cannot be drawn is left out with a warning. */
void report_write(Text *out, const Report *report, Budget *budget, Diagnostics *diag);

#endif
