/* Delta debugging: shrinks something for as long as it keeps a property. Halves are left out, then
 * quarters and so on, which takes few tries when few parts matter. Single parts are tried until a
 * whole round leaves out none. */
#ifndef BASE_MINIMIZE_H
#define BASE_MINIMIZE_H

#include "base/vec.h"

#include <stdbool.h>

/* Leaves out the parts [first, end) if the property survives that. Returns how many parts there are
 * then, or 0 to stop. */
typedef size_t RunRemoval(void *context, size_t first, size_t end);

/* For a sequence, in which neighbours may only go together, give a `short_run` above 0: runs then
 * overlap, and those up to that length are tried at every place. */
void minimize(size_t count, size_t short_run, RunRemoval *try_without, void *context);

typedef bool SubsetTest(void *context, const IndexVec *subset);

/* The numbers below `count` together are taken to have the property. Returns a subset that has it,
 * and loses it without any one of its members. */
IndexVec minimize_subset(Arena *arena, size_t count, SubsetTest *has_property, void *context);

#endif
