/* What the system's own steps do to time: whether they can keep it from passing, and whether they
 * must. A cycle that takes time, such as a heartbeat, is neither. */
#ifndef TESTGEN_CHECK_RESTLESSNESS_H
#define TESTGEN_CHECK_RESTLESSNESS_H

#include "frontend/semantics/explore.h"

/* The visited states in which the system can make a step, with the arcs of those steps. */
typedef struct OwnGraph OwnGraph;

OwnGraph *own_graph_new(Arena *arena, const Model *model, Interpreter *interp);
void own_graph_add(OwnGraph *graph, const Visit *visit);

/* The first such state that was added. NO_INDEX twice if there is none. */
typedef struct {
    Index state;
    Index operation; /* a step of the system's that is to blame there */
} Restless;

/* One that is overdue, as are all that the system can go on to. */
Restless own_graph_time_lock(const OwnGraph *graph);

/* One from which it can make steps without end, at one instant. */
Restless own_graph_endless(const OwnGraph *graph);

#endif
