/* Graphplan's backward search for a plan in the graph. */
#ifndef SEARCH_GRAPHPLAN_EXTRACT_H
#define SEARCH_GRAPHPLAN_EXTRACT_H

#include "search/graphplan/graph.h"
#include "search/graphplan/nogoods.h"

/* One level of a plan: operators that may be applied in any order, and the facts needed after. */
typedef struct {
    IndexVec operators, facts;
} PlanLevel;

typedef VEC(PlanLevel) ParallelPlan; /* from level 0, which has no operators */

typedef struct Extractor Extractor;

Extractor *extractor_new(Arena *arena, const PlanningGraph *graph, Nogoods *nogoods,
                         Budget *budget);

/* Looks for a plan that meets goal 0 at the level. Without one, if the budget has not run out, each
 * way to meet the goal there is mutex or ruled out by the nogoods. */
bool extractor_run(Extractor *extractor, Index level, ParallelPlan *plan);

/* The sets of goals that were regressed so far. */
uint64_t extractor_goal_sets(const Extractor *extractor);

#endif
