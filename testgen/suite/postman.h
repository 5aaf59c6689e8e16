/* The directed rural postman problem with restarts: walks from node 0, as few as possible and then
 * as short as possible, that between them take each required arc.
 *
 * A minimum-cost flow says how often to take the other arcs so that each node is left as often as
 * it is entered; the end of a walk is an arc to a hub, and its start an arc from there. That is the
 * optimum if it hangs together. If not, ways to the stray parts become required too. */
#ifndef TESTGEN_SUITE_POSTMAN_H
#define TESTGEN_SUITE_POSTMAN_H

#include "base/budget.h"
#include "base/vec.h"

typedef struct {
    Index from, to;
    bool is_required;
} Arc;

/* Every node can be reached from node 0. */
typedef struct {
    size_t node_count;
    VEC(Arc) arcs;
} Digraph;

typedef VEC(IndexVec) Walks; /* of arcs */

/* False if the budget ran out. */
bool postman_route(Arena *arena, const Digraph *graph, Budget *budget, Walks *walks);

/* No `walk_count` walks that take all required arcs have fewer arcs in all; 0 if
 * nothing is known. */
size_t postman_bound(Arena *arena, const Digraph *graph, size_t walk_count, Budget *budget);

#endif
