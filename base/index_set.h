/* Small sets of indices, as ascending vectors. */
#ifndef BASE_INDEX_SET_H
#define BASE_INDEX_SET_H

#include "base/vec.h"

#include <stdbool.h>

/* How many members are less than `index`. */
size_t index_set_rank(const IndexVec *set, Index index);

bool index_set_has(const IndexVec *set, Index index);
void index_set_add(Arena *arena, IndexVec *set, Index index);

/* It must be a member. */
void index_set_remove(IndexVec *set, Index index);

#endif
