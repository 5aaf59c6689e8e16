/* A covering array for a model without groups. The rows without a negative value come first and
 * cover all that they can; rows with one then cover the rest. */
#ifndef TESTGEN_COMBINE_COVER_H
#define TESTGEN_COMBINE_COVER_H

#include "base/random.h"
#include "testgen/combine/tuples.h"

/* Every row is of one of two kinds. These are formulas rather than marks on values, so that they
 * survive the folding of groups. */
typedef struct {
    const Formula *plain;  /* no negative value */
    const Formula *masked; /* exactly one */
} RowKinds;

typedef struct {
    Arena *arena;
    uint64_t effort;
    Random random;
    Budget *budget;
    CombineStatus status; /* COMBINE_DONE until something is cut short */
} CoverRun;

RowKinds row_kinds_of(Arena *arena, const CombineModel *model);

/* Records why a step has failed: for the budget, or else for the number of combinations. */
void cover_fail(CoverRun *run);

/* Heeds the model's constraints and its seeds, which must be feasible, but not its groups. */
CombineRows cover_tuples(CoverRun *run, const CombineModel *model, RowKinds kinds,
                         const Tuples *tuples, uint64_t effort);

#endif
