/* Orthogonal arrays hold every combination exactly once. Where several parameters have many values,
 * no search comes near them, so they are offered to the greedy construction as a start. */
#ifndef TESTGEN_COMBINE_ORTHOGONAL_H
#define TESTGEN_COMBINE_ORTHOGONAL_H

#include "testgen/combine/job.h"

/* Partial rows that cover the parameters with the most values, heedless of the rules. None unless
 * that takes fewer rows than `to_beat`. */
CombineRows orthogonal_rows(const CoverJob *job, size_t to_beat);

#endif
