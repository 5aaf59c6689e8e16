/* Covering arrays: few rows that together hold every feasible combination of `strength` values.
 *
 * An array is built greedily (greedy.h), shrunk by local search (shrink.h) and then counted afresh
 * (measure.c) before it is handed out. Negative values (cover.h) and sub-models (groups.h) are
 * reduced to that plain case. The same model and options give the same rows. */
#ifndef TESTGEN_COMBINE_COMBINE_H
#define TESTGEN_COMBINE_COMBINE_H

#include "base/budget.h"
#include "testgen/combine/model.h"

enum {
    COMBINE_MAX_COMBINATIONS = 200000000,
    COMBINE_MAX_LISTED = 100000, /* further combinations are only counted */
};

typedef struct {
    size_t strength; /* 2 for all pairs; beyond the number of parameters it means all of them */
    uint64_t effort; /* the work to spend on shrinking; 0 leaves the greedy array */
    uint64_t seed;
} CombineOptions;

typedef enum {
    COMBINE_DONE,
    COMBINE_IMPOSSIBLE, /* no row meets the constraints */
    COMBINE_TOO_LARGE,  /* more than COMBINE_MAX_COMBINATIONS */
    COMBINE_GAVE_UP,    /* the budget ran out: the rows are valid, but may not cover everything */
    COMBINE_BROKEN,     /* the result failed its own check */
} CombineStatus;

typedef struct {
    Index parameter, value;
} Choice;

typedef VEC(Choice) Combination; /* ascending by parameter */

typedef struct {
    uint64_t count;
    VEC(Combination) listed;
} Combinations;

typedef struct {
    uint64_t covered;
    Combinations missing;
    Combinations infeasible; /* by the constraints; two negative values are not even counted */
    IndexVec invalid_rows;   /* these cover nothing */
} CombineCoverage;

typedef struct {
    CombineStatus status;
    CombineRows rows;
    CombineCoverage coverage;
    IndexVec skipped_seeds; /* those that break the constraints */
    IndexVec conflict;      /* if impossible: a minimal set of constraints that exclude every row */
} CombineResult;

CombineResult combine_cover(Arena *arena, const CombineModel *model, CombineOptions options,
                            Budget *budget);

/* The baseline, then a row for each other value that differs from it in nothing else, or in as
 * little else as the constraints allow. The baseline may be partial, or NULL: the first values that
 * fit complete it. It is COMBINE_IMPOSSIBLE if it breaks the constraints. Groups and seeds play no
 * part, and the coverage is that of strength 1. */
CombineResult combine_all_values(Arena *arena, const CombineModel *model, const Index *baseline,
                                 Budget *budget);

/* A valid row that has the values of `given`, and those of `preferred` wherever it can; both may be
 * partial. COMBINE_IMPOSSIBLE if `given` breaks the constraints. */
CombineResult combine_nearest_row(Arena *arena, const CombineModel *model, const Index *given,
                                  const Index *preferred, Budget *budget);

/* Takes out of each complete row the results that its other values do not determine. */
void combine_open_results(Arena *arena, const CombineModel *model, const CombineRows *rows,
                          Budget *budget);

/* The coverage of any rows, which may be partial. An open result stands for each of its values that
 * the row allows. */
CombineResult combine_measure(Arena *arena, const CombineModel *model, size_t strength,
                              const CombineRows *rows, Budget *budget);

#endif
