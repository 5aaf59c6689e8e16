/* As much of a task's state space as was asked for, kept as an explicit graph, for work that goes
 * over the same states thousands of times. States are real ones: pools are not used.
 *
 * A graph belongs to one thread, except that once it is complete nothing changes it any more. */
#ifndef MTCORE_MUTANTS_GRAPH_H
#define MTCORE_MUTANTS_GRAPH_H

#include "pddl/plan.h"
#include "search/heuristic/heuristic.h"
#include "search/state/tree.h"

enum { GRAPH_ROOT = 0 };

typedef struct {
    const Successor *edges; /* by action and then arguments, however the task was grounded */
    uint32_t edge_count;
    uint32_t atom_count;  /* true ones, static ones too */
    uint32_t unmet_goals; /* conjuncts */
    Cost layers;          /* see graph_layers() */
    bool is_expanded, is_goal, has_layers;
} MutantNode;

typedef struct {
    Arena *arena;
    const GroundTask *task;
    SearchTree *tree;
    VEC(MutantNode) nodes;
    StateView *state;
    StateWord *successor;
    uint32_t constant_atoms;
    Heuristic *max_heuristic;
} MutantGraph;

/* A way from the root. */
typedef struct {
    IndexVec operators;
    StateId end;
    Cost cost;
} GraphPath;

typedef VEC(GraphPath) GraphPaths;

/* Grounds the task for its own goal, and prunes nothing. NULL if the budget runs out. */
MutantGraph *graph_of_task(Arena *arena, const PddlTask *task, Budget *budget);
MutantGraph *graph_new(Arena *arena, const GroundTask *task);

/* Finds or adds a state of another graph of the same ground task. */
StateId graph_adopt(MutantGraph *graph, const MutantGraph *other, StateId id);

/* The node with its edges; good until the graph grows. */
const MutantNode *graph_expand(MutantGraph *graph, StateId id);

/* What expanding a node is charged, whether or not it was expanded before: results under a limit on
 * work must not depend on what a graph has seen. */
uint64_t graph_expansion_work(const MutantGraph *graph, const MutantNode *node);

/* The first layer of the relaxed planning graph that has the goal, or COST_INFINITE. */
Cost graph_layers(MutantGraph *graph, StateId id);

/* How many atoms hold in just one of the two states. */
uint32_t graph_distance(const MutantGraph *graph, StateId a, StateId b);

/* Works out everything about every reachable state, unless the budget runs out first. */
bool graph_complete(MutantGraph *graph, Budget *budget);

void graph_path_extend(Arena *arena, const MutantGraph *graph, GraphPath *path, Successor edge);

/* The first `count` steps of a valid plan; those that change nothing may be left out. */
GraphPath graph_path_of_plan(Arena *arena, MutantGraph *graph, const Plan *plan, size_t count);
Plan graph_plan_of_path(Arena *arena, const MutantGraph *graph, const GraphPath *path);

#endif
