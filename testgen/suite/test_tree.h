/* A suite in the making. All call sequences that were ever considered form one tree, so that what
 * they share is played, stored and judged once. A Candidate is a test: a way from a root to a node.
 */
#ifndef TESTGEN_SUITE_TEST_TREE_H
#define TESTGEN_SUITE_TEST_TREE_H

#include "testgen/cover/mutant.h"
#include "testgen/suite/generate.h"

/* Node 0 is the reset. Other roots are states that are set directly. */
typedef struct {
    Index parent; /* NO_INDEX for a root, which has no call; else less than its own number */
    Step step;
    size_t depth;
    bool is_in_candidate;
    IndexVec children; /* those that are in a candidate */
} TreeNode;

typedef struct {
    Index end;
    Index purpose; /* a target; NO_INDEX for a tour, which is always kept */
    bool shortest;
    size_t further_calls; /* under test, between the preamble and the last */
} Candidate;

typedef struct {
    Arena *arena;
    const Model *model;
    const SuiteOptions *options;
    Budget *budget;
    Diagnostics *diag;
    Interpreter *interp;
    MutantRunner *mutant_runner;
    Targets targets;
    IndexVec *nodes_by_feature; /* those that are in a candidate */
    VEC(TreeNode) nodes;
    Interner node_keys;
    VEC(Candidate) list;
    Reach *reach;     /* from the reset */
    bool is_too_long; /* candidates were dropped for their length alone */
} TestTree;

static inline State node_state(const TestTree *tree, Index node)
{
    return tree->nodes.items[node].step.outcome.state;
}

/* The node that the call leads to. It must be playable. */
Index tree_step(TestTree *tree, Index node, const Call *call);
Index tree_play(TestTree *tree, Index node, const Calls *calls);
Index tree_root(TestTree *tree, State state);

/* The same calls; but for artificial preambles, only the last `kept`, from a state that is set. */
Index tree_shorten(TestTree *tree, Index end, size_t kept);

/* For a target that prescribes its calls. */
Index tree_end_of_calls(TestTree *tree, const Target *target);

void tree_add_candidate(TestTree *tree, Candidate candidate);

/* From a root to the node, both included. */
IndexVec tree_path(const TestTree *tree, Arena *arena, Index end);

/* The nodes of candidates that may meet the goal, ascending. */
IndexVec tree_nodes_for(const TestTree *tree, Arena *arena, const Goal *goal);

bool node_meets(const TestTree *tree, Index node, const Goal *goal);
bool node_covers(const TestTree *tree, Index node, const Target *target); /* by its goals */

/* The nodes of candidates at which a test has covered the target, once their state is checked.
 * The budget is charged, but does not stop it. */
IndexVec tree_covering(TestTree *tree, Arena *arena, const Target *target, Budget *budget);

/* Where the engines' answer for a target leads. */
typedef struct {
    TargetStatus status; /* covered, if a goal can be reached */
    Index goal;          /* the first that can */
    Index before;        /* the end of its preamble */
    Index node;          /* after the call that meets it; `before`, if it takes none */
    bool shortest;
    const char *why_unknown;
} Arrival;

/* One for each of the targets, planned from the node. NULL after reporting why not. */
Arrival *tree_plan(TestTree *tree, Index from, const IndexVec *targets, Budget *budget);

/* Records what a plan from the reset has shown of a plain target. */
void target_settle(Target *target, const Arrival *arrival);

#endif
