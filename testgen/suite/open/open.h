/* What the files of this folder share while they finish the suite of an open model. */
#ifndef TESTGEN_SUITE_OPEN_OPEN_H
#define TESTGEN_SUITE_OPEN_OPEN_H

#include "testgen/suite/phases.h"
#include "testgen/walk/roam.h"

Roamer roamer_at_reset(TestTree *tree, Arena *arena, Budget *budget, uint64_t stream);

/* Its first transition, or else its operation and case. The step must have been taken. */
const char *title_of_step(Arena *arena, const Model *model, const Step *step);

/* A test and its target, which takes just the first `length` of the steps, and the goal. */
Target *add_prescribed_test(TestTree *tree, Suite *suite, const char *criterion, const char *name,
                            Steps steps, size_t length, Goal goal);

void add_deadline_tests(TestTree *tree, Suite *suite);  /* deadlines.c */
void add_tests_of_causes(TestTree *tree, Suite *suite); /* causes.c */

#endif
