/* Improves a complete covering array without losing a tuple or breaking a rule. */
#ifndef TESTGEN_COMBINE_SHRINK_H
#define TESTGEN_COMBINE_SHRINK_H

#include "testgen/combine/job.h"

/* Removes rows until none can go, the search stalls, or the budget is spent. A larger budget also
 * makes it more patient. */
void shrink_array(const CoverJob *job, CombineRows *rows, Budget *budget);

/* Draws every cell that the coverage does not depend on again, by its parameter's weights. */
void shrink_apply_weights(const CoverJob *job, const CombineRows *rows, Budget *budget);

#endif
