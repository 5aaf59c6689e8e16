/* Cartesian abstractions by counterexample-guided refinement (Seipp and Helmert). A state is a set
 * of values for each variable, and is split in two wherever an abstract plan fails in the real
 * task. So "one of twenty planes must come here" takes twenty states, where a pattern would need
 * all their positions. Gates count as true, and a variable with conditional effects is never split.
 */
#ifndef SEARCH_HEURISTIC_PATTERN_CARTESIAN_H
#define SEARCH_HEURISTIC_PATTERN_CARTESIAN_H

#include "search/heuristic/pattern/abstraction.h"

typedef struct {
    const Projector *projector;
    const RelaxedCost *operator_costs;
    Distances *distances; /* scratch */
    Fact goal;
    const Fact *const *starts; /* states whose plans are tried, one after the other */
    size_t start_count;
    uint64_t work; /* after about so much it stops refining */
} CartesianRefinement;

/* NULL if the goal's variable cannot be split. */
Abstraction *cartesian_abstraction(Arena *parent, const CartesianRefinement *how, Budget *budget);

#endif
