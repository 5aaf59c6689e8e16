/* Which transitions of a machine could fire again and again within one run to completion. */
#ifndef FRONTEND_MODEL_LOOPS_H
#define FRONTEND_MODEL_LOOPS_H

#include "frontend/model/model.h"

/* For each transition. Guards are ignored, so a machine with none of these always settles.
 * `is_raised` tells for each operation whether the machine itself may put it on a queue. */
const bool *transitions_that_may_loop(Arena *arena, const Model *model, const bool *is_raised);

#endif
