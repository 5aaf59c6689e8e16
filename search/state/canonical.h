/* Puts the objects of each pool in an order that depends on what is true of them, not on their
 * names, so that states which differ only by such a renaming become the same state. */
#ifndef SEARCH_STATE_CANONICAL_H
#define SEARCH_STATE_CANONICAL_H

#include "search/state/packing.h"

typedef struct Canonizer Canonizer;

/* NULL if no fact names an object that could trade places with another. */
Canonizer *canonizer_new(Arena *arena, const GroundTask *task, const Packing *packing);

/* Renames in place, and returns the work done. The objects with the most true atoms get the lowest
 * slots. The result is always a renaming of the state, and nearly always the same for
 * all of them. */
uint64_t canonizer_apply(Canonizer *canonizer, StateWord *words);

/* The same for all renamings of a state, without exception, and nearly never for other states. */
uint64_t canonizer_fingerprint(Canonizer *canonizer, const StateWord *words);

bool canonizer_may_rename(const Canonizer *canonizer, Index object);

#endif
