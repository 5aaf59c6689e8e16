/* The same model with wider bounds, for walks that are larger than any proof. */
#ifndef TESTGEN_WALK_GROWTH_H
#define TESTGEN_WALK_GROWTH_H

#include "frontend/model/model.h"

enum { MOST_DOUBLINGS = 8 };

/* Doubles, so many times, the `max` of each class and collection, and the upper end of each integer
 * that the state holds. What arguments may be stays, but for `ranges`, which are as in --range. The
 * result has a store of its own. NULL if it cannot be built. */
const Model *model_grown(Arena *arena, const Model *model, unsigned doublings,
                         const StringVec *ranges);

/* The most items or objects that one collection or class of the model may hold. */
size_t model_capacity(const Model *model);

#endif
