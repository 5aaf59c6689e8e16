/* Telling a mutant from the model by what a test can observe. */
#ifndef TESTGEN_SUITE_EXPOSURE_H
#define TESTGEN_SUITE_EXPOSURE_H

#include "testgen/cover/mutant.h"
#include "testgen/suite/drafts.h"

/* The nodes of drafts at which the mutant is first told from the model. */
IndexVec exposure_nodes(const Drafts *drafts, Arena *arena, const Mutant *mutant);

/* The search for postambles. It never looks at a pair of states twice. */
typedef struct Exposure Exposure;

Exposure *exposure_new(const Drafts *drafts, Arena *arena, const Mutant *mutant);

/* With model and mutant both in `before`: the step's call, and then as few more as it takes for a
 * difference to show. A NULL step stands for the reset, and is not among the calls. */
bool exposure_find(Exposure *exposure, State before, const Step *step, Budget *budget,
                   Calls *calls);

/* Whether the draft that ends at the node would tell the mutant from the model. */
bool exposure_is_shown(Exposure *exposure, Index end);

#endif
