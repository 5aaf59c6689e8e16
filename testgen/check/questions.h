/* The other half of a check: what the exploration did not see. If it saw all there is, that is
 * impossible; otherwise the engines are asked. */
#ifndef TESTGEN_CHECK_QUESTIONS_H
#define TESTGEN_CHECK_QUESTIONS_H

#include "testgen/check/survey.h"

/* Adds the findings, and lists what holds and what stays open. */
void settle_open_questions(Arena *arena, Check *check, const Seen *seen, Reach *reach,
                           Budget *budget, Diagnostics *diag);

#endif
