/* The canonical order of a directed graph with labelled nodes and edges: two graphs look the same
 * in it exactly if they are isomorphic. */
#ifndef FRONTEND_SEMANTICS_CANONICAL_H
#define FRONTEND_SEMANTICS_CANONICAL_H

#include "base/vec.h"

typedef struct {
    Index from, to, label;
} LabelledEdge;

typedef struct {
    IndexVec labels; /* of the nodes */
    VEC(LabelledEdge) edges;
} LabelledGraph;

/* For each node its place, from 0. */
const Index *canonical_places(Arena *arena, const LabelledGraph *graph);

#endif
