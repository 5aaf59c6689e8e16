/* The mutated planners of MorphinPlan (Mazouni et al., 2024): a best-first search that never
 * reopens, ordered by one of five functions f1..f5 of the cost so far and one of six estimates
 * h1..h6. Their plans are valid and, by design, often not optimal. */
#ifndef MTCORE_MUTANTS_MUTANT_H
#define MTCORE_MUTANTS_MUTANT_H

#include "search/planner.h"

enum { MUTANT_ORDERS = 5, MUTANT_ESTIMATES = 6, MUTANT_COUNT = MUTANT_ORDERS * MUTANT_ESTIMATES };

typedef uint32_t PlannerMutant; /* below MUTANT_COUNT */
typedef uint32_t MutantSet;     /* a bit for each */

static inline bool mutants_have(MutantSet set, PlannerMutant mutant)
{
    return set >> mutant & 1;
}

/* "f3-h2". */
const char *mutant_name(Arena *arena, PlannerMutant mutant);

/* The 22 that the paper found not to be equivalent to an optimal planner. */
MutantSet mutants_of_paper(void);

/* As a planner like any other. */
PlanResult mutant_solve(Arena *arena, PlannerMutant mutant, const PddlTask *task, Budget *budget);

#endif
