/* A scenario that makes one new call goes another way from there on, so an operation that is added
 * to a model would rewrite most of them. Emitted tests are read as diffs, though. Their scenarios
 * are therefore kept beside them, as calls in words, for as long as the seed, the types and the
 * classes stay the same. A new one joins them if it takes a case that none of them does.
 *
 *   {"model": "stack", "basis": "5f0c93a1", "scenarios": [["push(item=1)", "pop"], ...]}
 */
#ifndef TESTGEN_SUITE_KEPT_SCENARIOS_H
#define TESTGEN_SUITE_KEPT_SCENARIOS_H

#include "testgen/suite/suite.h"

/* NULL if the suite has none that could be kept. */
Doc *scenarios_to_doc(Arena *arena, const Suite *suite, uint64_t seed);

/* The suite with the scenarios of `kept` in place of its own, if they are its model's. */
const Suite *suite_with_kept_scenarios(Arena *arena, const Suite *suite, const Doc *kept,
                                       uint64_t seed);

#endif
