/* Tours by postman routing, for a model whose state graph is small enough to be drawn in full. */
#ifndef TESTGEN_SUITE_ROUTING_H
#define TESTGEN_SUITE_ROUTING_H

#include "frontend/semantics/explore.h"
#include "testgen/suite/drafts.h"
#include "testgen/suite/postman.h"

typedef struct {
    bool is_found;
    IndexVec ends;  /* a node for each tour */
    Digraph forced; /* requires just the calls that are the only ones to meet some objective */
} Routing;

/* If the graph is complete, this also settles the objectives. */
Routing routing_find(Drafts *drafts, Arena *arena, const IndexVec *objectives);

/* The steps of the visit that meet the aim, as their numbers. A call that is not enabled is not
 * among those, so the first such is appended to `*steps`, which begins as the visit's. */
IndexVec visit_meeting(const Drafts *drafts, Arena *arena, const Visit *visit, const Aim *aim,
                       Steps *steps);

#endif
