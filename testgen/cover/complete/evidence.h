/* What the tests so far would show of a system that passes them. Each node stands for input
 * sequences that lead such a system to one state, and has a child for each input that some test
 * gives there. The *basis* is a node for each state of the machine, reached by a shortest sequence.
 *
 * At first the nodes form a tree. When a transition is proved to lead where it should, the node
 * behind it is folded into the basis. From then on, whatever a test does after that transition is
 * evidence about the basis; and a test that ends there can be continued in place of a new one. */
#ifndef TESTGEN_COVER_COMPLETE_EVIDENCE_H
#define TESTGEN_COVER_COMPLETE_EVIDENCE_H

#include "base/random.h"
#include "testgen/cover/complete/separators.h"

typedef struct EvidenceNode EvidenceNode;

struct EvidenceNode {
    Index state;
    Index input; /* that leads here from the parent */
    EvidenceNode *parent;
    EvidenceNode **children; /* by the place of an edge; NULL if there are none */
    IndexVec ends;           /* the tests that end here */
    bool is_basis;
    bool is_identified; /* apart from each node of the basis that it can be */
};

typedef struct {
    Index state, input;
} MealyStep;

typedef VEC(MealyStep) MealySteps;
typedef VEC(IndexVec) InputSequences;

/* What is known of one state. */
typedef struct {
    EvidenceNode node;
    size_t depth;
    size_t unproved;     /* how many of its transitions */
    MealySteps arrivals; /* the proved transitions that lead here */
    double fare;         /* the inputs that it last took to bring a test here */
    size_t search;       /* the last that met it */
} BasisState;

typedef struct {
    Arena *arena;
    const Mealy *mealy;
    const Separation *separations;
    Budget *budget;
    double thrift; /* how much of a test's length is lost by taking it from where it is needed */
    BasisState *basis;
    InputSequences tests;
    size_t input_count;
    MealySteps begun; /* transitions that tests pass before they are proved */
    IndexVec arrived; /* states at which tests have ended */
    size_t search_count;
} Evidence;

/* With tests that reach the basis; `random` chooses among the shortest ways. */
void evidence_start(Evidence *evidence, Random *random);

/* NULL if no test gives that input there. */
EvidenceNode *evidence_child(const Evidence *evidence, const EvidenceNode *node, Index input);

/* Has some test give these inputs at the node, and returns where they lead. */
EvidenceNode *evidence_add(Evidence *evidence, EvidenceNode *node, const Index *inputs,
                           size_t count);

/* About how many inputs that would add to the tests; and how many if no test ended at the node. */
typedef struct {
    double first, later;
} EvidencePrice;

EvidencePrice evidence_price(const Evidence *evidence, const EvidenceNode *node,
                             const Index *inputs, size_t count);

/* Whether the tests show that the system is in different states at these two. */
bool evidence_apart(const Evidence *evidence, const EvidenceNode *a, const EvidenceNode *b);

/* The transition is proved. Nodes outside the basis may be gone afterwards. */
void evidence_fold(Evidence *evidence, MealyStep transition);

#endif
