/* The calls that are worth trying in a race. Pairs grow with the square of their number, so of
 * those that take one course only a few are kept: the plainest, and some from all over. */
#ifndef TESTGEN_SUITE_RACE_ENTRANTS_H
#define TESTGEN_SUITE_RACE_ENTRANTS_H

#include "testgen/suite/test_tree.h"

Steps entrants_in(const TestTree *tree, Arena *arena, State state, Budget *budget);

/* Less for arguments that are easier to read. */
size_t call_oddness(Arena *scratch, const Model *model, const Call *call);

#endif
