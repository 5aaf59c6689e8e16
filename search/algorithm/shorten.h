/* Removes needless steps from a plan. */
#ifndef SEARCH_ALGORITHM_SHORTEN_H
#define SEARCH_ALGORITHM_SHORTEN_H

#include "base/budget.h"
#include "search/state/space.h"

/* The operators must lead from the real initial state to goal 0, and still do afterwards. It takes
 * a fraction of a second at most, and heeds the budget's deadline but not its limit on work. */
void shorten_plan(Arena *arena, StateSpace *space, IndexVec *plan, Budget *budget);

#endif
