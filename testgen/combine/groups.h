/* Covering arrays for models with groups (sub-models). */
#ifndef TESTGEN_COMBINE_GROUPS_H
#define TESTGEN_COMBINE_GROUPS_H

#include "testgen/combine/cover.h"

/* The model's seeds must be feasible. */
CombineRows groups_cover(CoverRun *run, const CombineModel *model, const Tuples *required,
                         size_t strength);

#endif
