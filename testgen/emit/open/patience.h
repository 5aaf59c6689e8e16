/* A plan has the system act at one instant, and in one order with the calls. A test that stands by
 * itself cannot plan again, so it should rather wait until the system must have acted. */
#ifndef TESTGEN_EMIT_OPEN_PATIENCE_H
#define TESTGEN_EMIT_OPEN_PATIENCE_H

#include "testgen/suite/suite.h"

/* The test with such waits, if it then still meets the goals that it met. */
Test test_with_patience(Interpreter *interp, Arena *arena, const Suite *suite, const Test *test);

/* Whether a test can look at the system before that step, which may be one past the last. */
bool turn_ends_before(const Model *model, const Test *test, size_t step);

/* Whether the two go through the same case and transitions. */
bool outcomes_end_alike(const Outcome *a, const Outcome *b);

#endif
