/* An index of many conjunctions, which finds those that hold in a state without trying each. */
#ifndef SEARCH_STATE_MATCHER_H
#define SEARCH_STATE_MATCHER_H

#include "search/state/state.h"

typedef struct Matcher Matcher;

/* The array is not kept, but the signals that it points to are. */
Matcher *matcher_new(Arena *arena, const GroundTask *task, const Signals *conditions, size_t count);

/* The numbers of the conditions that hold, in an order that depends only on the state. The caller
 * may reorder or thin the vector, which is reused by the next call. */
IndexVec *matcher_find(Matcher *matcher, StateView *state);

#endif
