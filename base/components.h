/* Strongly connected components, by Tarjan's algorithm with a stack of its own, since paths may be
 * very long. Each is finished after all those that it reaches. */
#ifndef BASE_COMPONENTS_H
#define BASE_COMPONENTS_H

#include "base/vec.h"

typedef struct {
    Index node, next_arc;
    Index place; /* in `open` */
} ComponentVisit;

typedef struct {
    Arena *arena;
    /* Where the node's arc of this number leads; NO_INDEX if it has no more. */
    Index (*successor)(void *graph, Index node, Index arc);
    void (*finish)(void *graph, const Index *members, size_t count);
    void *graph;
    /* For each node: 0 until it is seen, NO_INDEX once it is finished or if it is to be left out,
     * and between these 1 + the lowest place in `open` that it reaches. */
    Index *lowest;
    IndexVec open;
    VEC(ComponentVisit) path;
} Components;

/* Finishes those that the root reaches, unless an earlier call has. */
void components_find(Components *components, Index root);

#endif
