/* The reachability graph of a model, as far as anybody has asked for it. Each reader goes through
 * the states cheapest first with a cursor of its own; a state's calls are played only for the first
 * cursor that gets there. */
#ifndef FRONTEND_SEMANTICS_REACH_GRAPH_H
#define FRONTEND_SEMANTICS_REACH_GRAPH_H

#include "frontend/semantics/explore.h"

typedef struct ReachGraph ReachGraph;

ReachGraph *reach_graph_new(Arena *arena, const Model *model, State start);

/* For the states and the ways to them. Only cursors may advance it. */
Explorer *reach_graph_explorer(const ReachGraph *graph);

/* How many states have their arcs. */
size_t reach_graph_size(const ReachGraph *graph);

/* Grows it for up to that much of the budget's work. True if it then has all states. */
bool reach_graph_complete(ReachGraph *graph, uint64_t work, Budget *budget);

typedef struct {
    ReachGraph *graph;
    Arena *arena;      /* of the present visit */
    size_t visited;    /* so many states are behind it */
    bool wants_states; /* in the outcomes of steps, each up to the names of its objects */
} GraphCursor;

GraphCursor graph_cursor(Arena *arena, ReachGraph *graph);

/* As explorer_next(), but outcomes have no results, created or deleted objects, or actions. */
bool cursor_next(GraphCursor *cursor, Budget *budget, Visit *visit);
bool cursor_has_seen_all(const GraphCursor *cursor);

/* No state that it has yet to visit is cheaper. */
int64_t cursor_next_cost(const GraphCursor *cursor);

#endif
