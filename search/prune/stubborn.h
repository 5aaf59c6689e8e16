/* Stubborn sets: where operators do not get in each other's way, only one order of them need be
 * searched. Some optimal plan for goal 0 always remains. */
#ifndef SEARCH_PRUNE_STUBBORN_H
#define SEARCH_PRUNE_STUBBORN_H

#include "search/state/state.h"

typedef struct Stubborn Stubborn;

/* NULL for a task with gates or conditional effects. */
Stubborn *stubborn_new(Arena *arena, const GroundTask *task);

/* Thins out the operators that apply in a state which is no goal. If that removes few in the first
 * states, it stops trying. */
void stubborn_prune(Stubborn *stubborn, StateView *state, IndexVec *applicable);

#endif
