/* The plain case of a covering array: no groups and no negative values, only rules. */
#ifndef TESTGEN_COMBINE_JOB_H
#define TESTGEN_COMBINE_JOB_H

#include "testgen/combine/rules.h"
#include "testgen/combine/tuples.h"

typedef struct {
    Arena *arena;
    const CombineModel *model; /* for its parameters */
    const Tuples *tuples;
    Rules *rules;
    CombineRows seeds;      /* all feasible; they stay the first rows and keep their values */
    const BitWord *settled; /* tuples that earlier rows have covered */
    Random *random;
} CoverJob;

#endif
