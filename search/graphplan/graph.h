/* The planning graph, plain or limited by means-ends analysis.
 *
 * The limited graph is built for a horizon: a level holds only what can matter to a goal at the
 * horizon, and so to one at any level before. No plan of that length is lost, so both find plans
 * with the same number of levels. When the graph must grow beyond the horizon, that is doubled, the
 * levels that it limited are built again, and what was proved about them is void. */
#ifndef SEARCH_GRAPHPLAN_GRAPH_H
#define SEARCH_GRAPHPLAN_GRAPH_H

#include "search/graphplan/level.h"
#include "search/graphplan/regression.h"

typedef enum { GRAPHPLAN_PLAIN, GRAPHPLAN_MEANS_ENDS } GraphplanKind;

typedef struct {
    Arena *arena;
    Actions *actions;
    const Regression *regression; /* NULL in a plain graph */
    Entrants candidates;
    size_t horizon;
    VEC(Level) levels;
    bool has_levelled_off; /* the last level equals the one before, and stands for all later ones */
    Index *first_level;    /* for each fact that has appeared */
    uint64_t nodes;        /* facts, operators and persistences, in all the levels ever built */
} PlanningGraph;

PlanningGraph *planning_graph_new(Arena *arena, const GroundTask *task, GraphplanKind kind);

/* Makes the levels up to `last` available. False if the budget runs out. */
bool planning_graph_grow(PlanningGraph *graph, size_t last, Budget *budget);

static inline const Level *planning_graph_level(const PlanningGraph *graph, size_t level)
{
    return &graph->levels.items[level < graph->levels.count ? level : graph->levels.count - 1];
}

#endif
