/* Tours by postman routing, for a model whose state graph is small enough to be drawn in full. */
#ifndef TESTGEN_SUITE_ROUTING_H
#define TESTGEN_SUITE_ROUTING_H

#include "frontend/semantics/explore.h"
#include "testgen/suite/postman.h"
#include "testgen/suite/test_tree.h"

typedef struct {
    bool is_found;
    IndexVec ends;  /* a node for each tour */
    Digraph forced; /* requires just the calls that are the only ones to meet some target */
} Routing;

/* If the graph is complete, this also settles the targets. */
Routing routing_find(TestTree *tree, Arena *arena, const IndexVec *targets);

/* The steps of the visit that meet the goal, as their numbers. A call that is not enabled is not
 * among those, so the first such is appended to `*steps`, which begins as the visit's. */
IndexVec visit_meeting(const TestTree *tree, Arena *arena, const Visit *visit, const Goal *goal,
                       Steps *steps);

#endif
