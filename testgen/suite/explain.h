/* The two halves of "why not?". Both add sentences to targets that are proved unreachable, given by
 * their numbers, and say nothing where the budget does not suffice. */
#ifndef TESTGEN_SUITE_EXPLAIN_H
#define TESTGEN_SUITE_EXPLAIN_H

#include "testgen/suite/test_tree.h"

/* A minimal set of a target's conditions that never hold together. */
void explain_conflicts(TestTree *tree, Suite *suite, const IndexVec *targets, Budget *budget);

/* Whether a bound or a sample is what blocks it. */
void explain_bounds(TestTree *tree, Suite *suite, const IndexVec *targets, Budget *budget);

/* "words (line 3)". */
const char *words_with_line(Arena *arena, const char *words, Position position);

#endif
