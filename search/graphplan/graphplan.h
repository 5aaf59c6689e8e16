/* Graphplan (Blum and Furst, 1997) and MEA-Graphplan. Both find a plan for goal 0 with the fewest
 * levels, or prove that there is none. Costs play no part. */
#ifndef SEARCH_GRAPHPLAN_GRAPHPLAN_H
#define SEARCH_GRAPHPLAN_GRAPHPLAN_H

#include "search/graphplan/extract.h"
#include "search/planner.h"

typedef struct {
    PlanStatus status;
    const PlanningGraph *graph;
    ParallelPlan plan;
    Index last_level; /* that was searched */
    uint64_t goal_sets;
} GraphplanResult;

GraphplanResult graphplan_solve(Arena *arena, const GroundTask *task, GraphplanKind kind,
                                Budget *budget);

#endif
