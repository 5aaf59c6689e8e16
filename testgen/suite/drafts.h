/* A suite in the making. All call sequences that were ever considered form one tree, so that what
 * they share is played, stored and judged once. A Draft is a test: a way from a root to a node. */
#ifndef TESTGEN_SUITE_DRAFTS_H
#define TESTGEN_SUITE_DRAFTS_H

#include "testgen/cover/mutant.h"
#include "testgen/suite/generate.h"

/* Node 0 is the reset. Other roots are states that are set directly. */
typedef struct {
    Index parent; /* NO_INDEX for a root, which has no call; else less than its own number */
    Step step;
    size_t depth;
    bool is_in_draft;
    IndexVec children; /* those that are in a draft */
} DraftNode;

typedef struct {
    Index end;
    Index purpose; /* an objective; NO_INDEX for a tour, which is always kept */
    bool shortest;
    size_t further_calls; /* under test, between the preamble and the last */
} Draft;

typedef struct {
    Arena *arena;
    const Model *model;
    const SuiteOptions *options;
    Budget *budget;
    Diagnostics *diag;
    Interpreter *interp;
    Understudy *understudy;
    Objectives objectives;
    IndexVec *nodes_by_cue; /* those that are in a draft */
    VEC(DraftNode) nodes;
    Interner node_keys;
    VEC(Draft) list;
    bool is_too_long; /* drafts were dropped for their length alone */
} Drafts;

static inline State node_state(const Drafts *drafts, Index node)
{
    return drafts->nodes.items[node].step.outcome.state;
}

/* Whether a test may make the call at all. */
bool step_is_playable(const Model *model, const Step *step);

/* The node that the call leads to. It must be playable. */
Index drafts_step(Drafts *drafts, Index node, const Call *call);
Index drafts_play(Drafts *drafts, Index node, const Calls *calls);
Index drafts_root(Drafts *drafts, State state);

/* The same calls; but for artificial preambles, only the last `kept`, from a state that is set. */
Index drafts_shorten(Drafts *drafts, Index end, size_t kept);

/* For an objective that prescribes its calls. */
Index drafts_end_of_calls(Drafts *drafts, const Objective *objective);

void drafts_add(Drafts *drafts, Draft draft);

/* From a root to the node, both included. */
IndexVec drafts_path(const Drafts *drafts, Arena *arena, Index end);

/* The nodes of drafts that may meet the aim, ascending. */
IndexVec drafts_candidates(const Drafts *drafts, Arena *arena, const Aim *aim);

bool node_meets(const Drafts *drafts, Index node, const Aim *aim);

/* The nodes of drafts at which a test has covered the objective, once their state is checked. */
IndexVec drafts_covering(Drafts *drafts, Arena *arena, const Objective *objective);

/* Where the planner's answer for an objective leads. */
typedef struct {
    TargetStatus status; /* covered, if an aim can be reached */
    Index aim;           /* the first that can */
    Index before;        /* the end of its preamble */
    Index node;          /* after the call that meets it; `before`, if it takes none */
    bool shortest;
} Arrival;

/* One for each of the objectives, planned from the node. NULL after reporting why not. */
Arrival *drafts_plan(Drafts *drafts, Index from, const IndexVec *objectives, Budget *budget);

/* Records what a plan from the reset has shown of a plain objective. */
void objective_settle(Objective *objective, const Arrival *arrival);

#endif
