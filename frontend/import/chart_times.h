/* For --timed: what the test would fire as an event happens by itself, `after` some time. */
#ifndef FRONTEND_IMPORT_CHART_TIMES_H
#define FRONTEND_IMPORT_CHART_TIMES_H

#include "frontend/import/chart.h"

/* duration = [ 'after' ] [ '(' ] number [ unit ] [ ')' ], as in "after (1.5 s)". Gives it as the
 * model language writes it; NULL for anything else, or without a unit unless that `may_be_bare`. */
const char *chart_read_duration(Arena *arena, const char *text, bool may_be_bare);

/* For each event that has a `delay`, or is named like "after 5 s". */
void chart_time_events(Chart *chart, Diagnostics *diag);

#endif
