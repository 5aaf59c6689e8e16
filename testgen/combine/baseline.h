/* All-values testing: one change at a time from a baseline. */
#ifndef TESTGEN_COMBINE_BASELINE_H
#define TESTGEN_COMBINE_BASELINE_H

#include "testgen/combine/combine.h"

/* The rows of combine_all_values(); none if no valid row agrees with the baseline. */
CombineRows baseline_vary(Arena *arena, const CombineModel *model, const Index *baseline,
                          Budget *budget);

/* The row of combine_nearest_row(), or NULL. */
Index *baseline_nearest(Arena *arena, const CombineModel *model, const Index *given,
                        const Index *preferred, Budget *budget);

#endif
