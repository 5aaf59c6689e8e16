/* Telling a mutant from the model by what a test can observe. */
#ifndef TESTGEN_SUITE_KILL_SEARCH_H
#define TESTGEN_SUITE_KILL_SEARCH_H

#include "testgen/cover/mutant.h"
#include "testgen/suite/test_tree.h"

/* The nodes of candidates at which the mutant is first told from the model. */
IndexVec killing_nodes(const TestTree *tree, Arena *arena, const Mutant *mutant, Budget *budget);

/* The search for postambles. It never looks at a pair of states twice. */
typedef struct KillSearch KillSearch;

KillSearch *kill_search_new(const TestTree *tree, Arena *arena, const Mutant *mutant);

/* With model and mutant both in `before`: the step's call, and then as few more as it takes for a
 * difference to show. A NULL step stands for the reset, and is not among the calls. */
bool kill_search_find(KillSearch *kill_search, State before, const Step *step, Budget *budget,
                      Calls *calls);

/* Whether the candidate that ends at the node would tell the mutant from the model. */
bool kill_search_confirms(KillSearch *kill_search, Index end);

#endif
