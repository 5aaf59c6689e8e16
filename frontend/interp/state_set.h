/* Sets of a machine's states, as ascending vectors. That is document order, in which a state's
 * descendants follow it without a gap. */
#ifndef FRONTEND_INTERP_STATE_SET_H
#define FRONTEND_INTERP_STATE_SET_H

#include "frontend/model/value.h"

/* How many members are less than `state`. */
size_t state_set_rank(const IndexVec *set, Index state);

bool state_set_has(const IndexVec *set, Index state);
void state_set_add(Arena *arena, IndexVec *set, Index state);
void state_set_remove(IndexVec *set, Index member);

/* To and from the sequences of integers that cells hold. Null gives no indices. */
IndexVec indices_from_value(Arena *arena, Value sequence);
Value indices_to_value(Arena *scratch, Store *store, const IndexVec *indices);

#endif
