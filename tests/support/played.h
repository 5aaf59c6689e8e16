/* Models written as text in a test, and calls played on them. */
#ifndef TESTS_SUPPORT_PLAYED_H
#define TESTS_SUPPORT_PLAYED_H

#include "frontend/load.h"
#include "tests/support/fixture.h"

/* Of any format; the file is called "m". Fails the test if there is an error. */
const Model *played_model(Fixture *t, const char *text, const LoadOptions *options);

/* The messages about a text that must be refused, one "line:column message (hint)" a line. */
const char *played_errors(Fixture *t, const char *text, const LoadOptions *options);

/* Plays calls that stand between semicolons; gives the last outcome and then the state's facts,
 * each followed by "; ". */
const char *played(Fixture *t, const Model *model, const char *calls);

size_t played_state_count(Fixture *t, const Model *model);

#endif
