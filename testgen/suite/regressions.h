/* Failures that were found once, kept as calls in words so that later suites try them first. The
 * model gives their expected values anew each time, so they outlast its edits.
 *
 *   {"format": 1, "failures": [{"name": "failure_pop_3fa2", "model": "stack",
 *                               "calls": ["push(item=1)", "pop"], "range": ["Item=0..99"]}]}
 */
#ifndef TESTGEN_SUITE_REGRESSIONS_H
#define TESTGEN_SUITE_REGRESSIONS_H

#include "testgen/suite/suite.h"

/* shop.yaml has shop.failures.json. */
const char *regressions_path(Arena *arena, const char *model_path);

/* An empty store if there is no such file; NULL after reporting what is wrong with it. */
Doc *regressions_read(Arena *arena, const char *path, Diagnostics *diag);

/* Adds the calls to the file unless it has them, and gives their name; NULL after reporting why
 * not. `ranges` are those of --range, which the calls may need. */
const char *regressions_add(Arena *arena, const char *path, const Model *model, const Steps *steps,
                            const StringVec *ranges, Diagnostics *diag);

/* The suite with the stored failures of its model as its first tests. One that was found past the
 * bounds gets a model in which it fits. One that fits no longer is left out, with a warning. */
const Suite *suite_with_regressions(Arena *arena, const Suite *suite, const Doc *store,
                                    Diagnostics *diag);

/* append(e=A, at=1) */
const char *describe_call_with_names(Arena *arena, const Model *model, const Call *call);

/* The steps for as many of the calls as a test may make, one after the other. */
Steps steps_from_words(Arena *arena, const Model *model, Interpreter *interp, State start,
                       const StringVec *calls);

/* A test that checks the state after each step. */
Test test_of_steps(Arena *arena, const char *name, State start, Steps steps);

#endif
