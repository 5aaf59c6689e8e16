/* The phases of making a suite, in order. Those that return false have reported why. */
#ifndef TESTGEN_SUITE_PHASES_H
#define TESTGEN_SUITE_PHASES_H

#include "testgen/suite/drafts.h"

/* Covers the plain objectives that are given with few long drafts. */
bool draft_tours(Drafts *drafts, const IndexVec *plain, size_t *least_steps);

/* Covers the pairs and mutants that the drafts so far do not. Mutants for which that neither
 * succeeds nor proves impossible cease to be objectives, and are named in `undecided`. */
bool draft_sequels(Drafts *drafts, StringVec *undecided);

/* Makes up prestates for the plain objectives that no calls were found to reach. */
void draft_from_made_up_states(Drafts *drafts);

/* Turns the drafts that some target needs into the suite's tests, and settles its targets. */
void drafts_select(Drafts *drafts, Suite *suite);

void suite_add_random_walks(Drafts *drafts, Suite *suite);

/* Says of the targets that are not covered why. */
void suite_explain(Drafts *drafts, Suite *suite);

/* The test that a way through the tree is; no step of its preamble is marked as checked yet. */
Test test_of_draft(const Drafts *drafts, const Draft *draft, bool **checked);

#endif
