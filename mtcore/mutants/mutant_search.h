/* A mutant that searches one graph again and again. */
#ifndef MTCORE_MUTANTS_MUTANT_SEARCH_H
#define MTCORE_MUTANTS_MUTANT_SEARCH_H

#include "mtcore/mutants/best_first.h"
#include "mtcore/mutants/mutant.h"

typedef struct {
    BestFirst search;
    PlannerMutant mutant;
} MutantSearch;

MutantSearch mutant_search_new(Arena *arena, MutantGraph *graph, PlannerMutant mutant);

/* The goal state that it ends in, taking `start` for the initial state. NO_INDEX if there is none,
 * or if the budget is spent. */
StateId mutant_search_from(MutantSearch *search, StateId start, Budget *budget);

#endif
