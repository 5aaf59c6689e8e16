/* Input sequences that tell states apart. One *separates* two states if both accept it and answer
 * it differently. Only states that look alike, *peers*, need one. In a machine that is partial, two
 * states that are not equivalent may have none. */
#ifndef TESTGEN_COVER_COMPLETE_SEPARATORS_H
#define TESTGEN_COVER_COMPLETE_SEPARATORS_H

#include "base/bits.h"
#include "testgen/cover/complete/mealy.h"

typedef struct {
    IndexVec inputs;
    const BitWord *separated; /* the peers that it separates from its state, by rank */
} Separator;

typedef struct {
    const IndexVec *peers; /* itself included */
    Index rank;            /* its place among them */
    Index *first_inputs;   /* by a peer's rank: how a shortest separator starts, or NO_INDEX */
    VEC(Separator) pool;   /* short ones that separate it from many; one at least for each peer */
} Separation;

/* pairs.c. For each state, with an empty pool; NULL if the budget runs out. */
Separation *separations_find(Arena *arena, const Mealy *mealy, Budget *budget);

static inline bool are_separable(const Separation *all, Index a, Index b)
{
    return all[a].peers != all[b].peers || all[a].first_inputs[all[b].rank] != NO_INDEX;
}

/* How many of the inputs it takes to separate the states; 0 if they do not. */
size_t separating_length(const Mealy *mealy, Index a, Index b, const IndexVec *inputs);

/* pools.c. False if the budget runs out. */
bool separations_fill_pools(Arena *arena, const Mealy *mealy, Separation *all, Budget *budget);

#endif
