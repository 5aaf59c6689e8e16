/* Bounds limit search, not checking. This is the model as a checker needs it, with the bounds out
 * of the way; a call that still meets one is OUTCOME_OUT_OF_BOUNDS, as ever. */
#ifndef TESTGEN_CONFORM_TRACE_UNBOUNDED_H
#define TESTGEN_CONFORM_TRACE_UNBOUNDED_H

#include "frontend/semantics/interp.h"

enum { TRACE_MAX_OBJECTS = 4096 }; /* of a class */

/* Built anew, with a store of its own. Integers, text and collections have no bounds; each class
 * has its `max` doubled so many times. Where expressions rely on the bounds, these too are only
 * doubled. NULL if it cannot be built, or cannot grow that far. */
const Model *model_unbounded(Arena *arena, const Model *declared, unsigned doublings);

/* A copy with the same store and the same cells, so its classes have no more room. */
const Model *model_with_bounds_lifted(Arena *arena, const Model *declared);

/* Whether a further doubling might let the call be made. */
bool doubling_may_help(const Model *model, const Call *call, const Outcome *outcome);

/* From one such model to another that is no smaller. */
Index slot_moved(const Model *from, const Model *to, Index slot);
State state_moved(Arena *arena, const Model *from, const Model *to, State state);

#endif
