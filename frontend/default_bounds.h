/* An importer makes up bounds for integers that have none, because a finite model is explored and
 * decided quickly. Where they stand in the way, the same model is built with `int` instead. */
#ifndef FRONTEND_DEFAULT_BOUNDS_H
#define FRONTEND_DEFAULT_BOUNDS_H

#include "frontend/model/model.h"

/* The description itself if it has none. */
const Doc *description_without_default_bounds(Arena *arena, const Doc *description);

/* NULL if it has none. */
const Model *model_without_default_bounds(Arena *arena, const Model *model);

/* Whether some of those integers are calculated with, beyond counting. The bounds of a counter hold
 * all that it is compared with. */
static inline bool default_bounds_may_block(const Model *model)
{
    return model->description->is_guessed;
}

#endif
