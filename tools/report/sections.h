/* The parts of a report's page. Scratch work is left in the arena of `out`. */
#ifndef TOOLS_REPORT_SECTIONS_H
#define TOOLS_REPORT_SECTIONS_H

#include "base/html.h"
#include "tools/report/report.h"

void report_summary(Text *out, const Report *report);
void report_diagrams(Text *out, const Report *report, Budget *budget, Diagnostics *diag);
void report_targets(Text *out, const Report *report);
void report_tests(Text *out, const Report *report);

/* Each on a line of its own. */
void report_lines(Text *out, const StringVec *lines);
void report_link_to_test(Text *out, const Suite *suite, size_t test);

#endif
