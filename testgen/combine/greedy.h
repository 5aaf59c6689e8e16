/* Builds a covering array row by row. */
#ifndef TESTGEN_COMBINE_GREEDY_H
#define TESTGEN_COMBINE_GREEDY_H

#include "testgen/combine/job.h"

/* Completes the seeds, then those of the partial rows in `suggested` that are feasible, then adds
 * rows until every feasible tuple is covered or the budget has run out. */
CombineRows greedy_cover(const CoverJob *job, const CombineRows *suggested, Budget *budget);

#endif
