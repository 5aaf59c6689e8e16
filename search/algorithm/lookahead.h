/* Follows a relaxed plan in the real task for as long as it can be followed (after Vidal, 2004).
 * Where the relaxation is a good guide, that covers many steps for the price of one estimate. */
#ifndef SEARCH_ALGORITHM_LOOKAHEAD_H
#define SEARCH_ALGORITHM_LOOKAHEAD_H

#include "search/state/space.h"

typedef struct Lookahead Lookahead;

Lookahead *lookahead_new(Arena *arena, StateSpace *space);

/* The relaxed plan is a set of operators, those nearest to goal 0 first. */
void lookahead_start(Lookahead *lookahead, const IndexVec *relaxed_plan);

/* An operator that applies in the state and uses up one of the plan's, or NO_INDEX. */
Index lookahead_next(Lookahead *lookahead, StateView *state);

#endif
