/* Choosing what tests must add to set nodes apart, at the least price. */
#ifndef TESTGEN_COVER_COMPLETE_IDENTIFY_H
#define TESTGEN_COVER_COMPLETE_IDENTIFY_H

#include "testgen/cover/complete/evidence.h"

typedef struct {
    Evidence *evidence;
    Arena *scratch;
    double basis_share; /* of the price of evidence about the basis, which serves many nodes */
    uint64_t whim;      /* decides among separators that cost the same */
} Identifier;

/* Sets the node apart from each node of the basis whose state is separable from its own. */
void identify(const Identifier *identifier, EvidenceNode *node);

/* The same for just two nodes. `shared` is the one whose evidence may serve others too. */
void set_apart(const Identifier *identifier, EvidenceNode *node, EvidenceNode *shared);

#endif
