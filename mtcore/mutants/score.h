/* Algorithm 1 of the paper: which mutants would each state catch as a follow-up? */
#ifndef MTCORE_MUTANTS_SCORE_H
#define MTCORE_MUTANTS_SCORE_H

#include "base/diag.h"
#include "mtcore/mutants/mutant_search.h"

/* For each state, the mutants whose plan from the root costs more than the way to the state and
 * their plan from there. Each mutant has a limit on its work; beyond it, it is caught by none. */
const MutantSet *mutants_score(Arena *arena, MutantGraph *graph, const GraphPaths *states,
                               MutantSet mutants, size_t jobs, Budget *budget);

/* The same, kept in a folder between runs. A file there that cannot be used is replaced. */
const MutantSet *mutants_score_cached(Arena *arena, MutantGraph *graph, const GraphPaths *states,
                                      MutantSet mutants, size_t jobs, const char *folder,
                                      Budget *budget, Diagnostics *diag);

#endif
