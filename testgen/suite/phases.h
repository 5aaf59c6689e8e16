/* The phases of making a suite, in order. Those that return false have reported why. */
#ifndef TESTGEN_SUITE_PHASES_H
#define TESTGEN_SUITE_PHASES_H

#include "base/random.h"
#include "testgen/suite/test_tree.h"

/* Covers the plain targets that are given with few long candidates. */
bool add_tours(TestTree *tree, IndexVec *plain, size_t *least_steps);

/* Where operations keep many variables, shows that in few candidates. Leaves the other targets. */
void add_frame_walks(TestTree *tree, IndexVec *plain);

/* Covers the pairs and mutants that the candidates so far do not. Mutants for which that neither
 * succeeds nor proves impossible cease to be targets, and are named in `undecided`. */
bool add_postambles(TestTree *tree, StringVec *undecided);

/* Makes up prestates for the plain targets that no calls were found to reach. */
void add_from_made_up_states(TestTree *tree);

/* Turns the candidates that some target needs into the suite's tests, and settles its targets. */
void tree_select(TestTree *tree, Suite *suite);

void suite_add_random_walks(TestTree *tree, Suite *suite);

/* Puts awkward values into the tests, and adds those of the criterion "awkward". */
void suite_make_awkward(TestTree *tree, Suite *suite);

/* Says of the targets that are not covered why. */
void suite_explain(TestTree *tree, Suite *suite);

/* Adds the tests of the criterion `complete`, with targets that say what they promise. */
void suite_add_complete_tests(TestTree *tree, Suite *suite);

/* Adds the targets and tests of the criterion `races`, and random races in the place of walks. */
void suite_add_races(TestTree *tree, Suite *suite);

/* The node that up to so many random calls lead to. */
Index tree_walk(TestTree *tree, Index node, size_t length, Random *random);

/* For an open model: the criteria that derive its targets, and all that follows tree_select(). */
Criteria criteria_for_open_models(Arena *arena, Criteria criteria);
void suite_finish_open(TestTree *tree, Suite *suite);

/* The test that a way through the tree is; no step of its preamble is marked as checked yet. */
Test test_of_candidate(const TestTree *tree, const Candidate *candidate, bool **checked);

#endif
