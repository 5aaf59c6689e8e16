/* The calls after a race, for a system whose state cannot all be observed. Their replies should
 * tell each right end from the others, and from the states in which an effect was lost. */
#ifndef TESTGEN_SUITE_RACE_POSTAMBLE_H
#define TESTGEN_SUITE_RACE_POSTAMBLE_H

#include "testgen/suite/race/race.h"
#include "testgen/suite/test_tree.h"

/* To a playable race of two calls, which stays playable. */
void race_add_postamble(const TestTree *tree, Race *race, Budget *budget);

#endif
