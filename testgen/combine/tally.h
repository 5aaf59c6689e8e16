/* How many rows hold each tuple, kept up to date while rows change. */
#ifndef TESTGEN_COMBINE_TALLY_H
#define TESTGEN_COMBINE_TALLY_H

#include "testgen/combine/job.h"

typedef struct {
    uint32_t rows;   /* a settled tuple has one more, so that it is never lost */
    uint32_t weight; /* how much it matters: raised while it stays uncovered */
} TupleCount;

typedef struct {
    Arena *arena;
    const Tuples *tuples;
    TupleCount *counts;
    IndexVec lost; /* tuples whose last row went; see tally_sweep() */
    /* A change of several cells must count each set once. */
    uint64_t *set_seen_at;
    uint64_t now;
} Tally;

/* False if the budget runs out. */
bool tally_start(Tally *tally, Arena *arena, const CoverJob *job, const CombineRows *rows,
                 Budget *budget);

void tally_remove_row(Tally *tally, const Index *row);

/* The number of tuples that only this row holds. */
size_t tally_unique_in_row(const Tally *tally, const Index *row);

/* `changed_row` differs from `row` in the parameters listed. The gain of such a change is the
 * weight of the tuples that it would cover, less that of those it would lose. */
int64_t tally_gain(Tally *tally, const Index *row, const Index *changed_row,
                   const IndexVec *changed);
void tally_change_row(Tally *tally, Index *row, const Index *changed_row, const IndexVec *changed);

/* Drops from `lost` what is covered again, and raises the weight of the rest. */
void tally_sweep(Tally *tally);

#endif
