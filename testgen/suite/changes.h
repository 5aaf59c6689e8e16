/* What an edit of a model means for its tests. */
#ifndef TESTGEN_SUITE_CHANGES_H
#define TESTGEN_SUITE_CHANGES_H

#include "testgen/suite/suite.h"

/* The call with the same names in another model, to be made in `state`. False if it has none. */
bool call_translate(Arena *arena, const Model *from, const Call *call, const Model *to, State state,
                    Call *translated);

/* For each test, whether the old model would have it end otherwise, or describes otherwise an
 * operation that it calls or a transition that it fires. */
const bool *tests_touched_since(Arena *arena, const Suite *suite, const Model *old);

#endif
