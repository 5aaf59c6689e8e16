/* A state graph while it is gathered, from a model or from a PDDL task. States go by the numbers
 * that the search gives them. Each visited state belongs to a node: its own, or if the graph is
 * folded, one that it shares. */
#ifndef TOOLS_DRAW_STATE_GRAPH_H
#define TOOLS_DRAW_STATE_GRAPH_H

#include "base/budget.h"
#include "base/intern.h"
#include "tools/draw/marks.h"

/* In ascending order of their claim to a node's colour. */
typedef enum { TAG_INITIAL, TAG_CUT, TAG_DEAD_END, TAG_GOAL, TAG_BROKEN } TagKind;

typedef struct {
    TagKind kind;
    const char *name; /* of the goal or the invariant; or NULL */
    size_t states;    /* of the node, that have it */
} Tag;

typedef struct {
    const char *text;
    size_t states;
    VEC(Tag) tags;
    bool is_covered;
} GraphNode;

typedef struct {
    Index from_node, to_state;
    Index label;
    bool is_covered;
} GraphStep;

typedef struct {
    size_t max_states;
    int64_t max_depth;
    bool only_counts; /* no picture is wanted, so no words are needed */
    bool wants_all;   /* so it may stop early once they are plainly too many */
} GraphLimits;

typedef struct {
    Arena *arena;
    bool is_folded, shows_coverage;
    VEC(GraphNode) nodes;
    IndexVec node_of; /* by state; NO_INDEX unless it was visited */
    VEC(GraphStep) steps;
    Interner labels;
    size_t text_bytes; /* of all nodes */
    size_t steps_back; /* to states that were visited before */

    StringVec blocked; /* operations whose every enabled call is outside the bounds */
    size_t states;
    size_t transitions; /* calls between those states; known after state_graph_finish() */
    bool is_complete;
    Limit limit; /* of the budget, if that ended the search */
} StateGraph;

/* The text is copied. */
Index state_graph_add_node(StateGraph *graph, const char *text);
void state_graph_visit(StateGraph *graph, Index state, Index node);
void state_graph_tag(StateGraph *graph, Index node, TagKind kind, const char *name);
void state_graph_add_step(StateGraph *graph, Index from_node, Index to_state, const char *label,
                          bool is_covered);

/* False, with the budget spent, once the time left is needed for writing what was gathered. */
bool state_graph_has_time(const StateGraph *graph, GraphLimits limits, Budget *budget);

/* Takes most of the work away once so many states have been seen that the graph must be cut. */
void state_graph_limit_work(GraphLimits limits, size_t seen, Budget *budget);

/* Drops the steps to states that were not visited, and tags their sources as cut. */
void state_graph_finish(StateGraph *graph, const Budget *budget);

Picture state_graph_draw(const StateGraph *graph, const char *name);

#endif
