/* Which objects a call may give another name, in a system that names them by what or where they
 * are, as a file by its path. */
#ifndef TESTGEN_SUITE_MOVES_H
#define TESTGEN_SUITE_MOVES_H

#include "frontend/semantics/interp.h"

/* The slots of the objects whose attributes or single links the call changes, or that it adds to a
 * `many` link, and of all below those. But none that had a look-alike: only its name tells it from
 * that one, so it must keep it. */
IndexVec moved_slots(Arena *arena, const Model *model, State before, const Outcome *outcome);

#endif
