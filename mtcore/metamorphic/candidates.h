/* The selections that choose among the states of a graph. */
#ifndef MTCORE_METAMORPHIC_CANDIDATES_H
#define MTCORE_METAMORPHIC_CANDIDATES_H

#include "base/random.h"
#include "mtcore/metamorphic/select.h"
#include "mtcore/mutants/graph.h"
#include "mtcore/mutants/mutant.h"

typedef struct {
    MutantGraph *graph;
    bool stable_only;
    GraphPaths states; /* the nearest to the root, each by its cheapest way */

    /* For SELECT_MUTANTS. */
    const MutantSet *caught; /* for each state, the mutants that it catches */
    MutantSet guides;        /* the mutants that count */
} Candidates;

Candidates candidates_generate(Arena *arena, MutantGraph *graph, size_t count, bool stable_only,
                               Budget *budget);

/* By any selection but SELECT_CHEAPER_PLAN. `source` is the plan under test. */
GraphPaths candidates_select(Arena *arena, const Candidates *candidates, Selection selection,
                             const Plan *source, size_t count, Random *random);

#endif
