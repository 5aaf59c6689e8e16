/* Finding preambles. Several engines stand behind this one interface, each taking the goals that
 * those before it left open (engine.h). Whatever one finds is replayed on the interpreter before
 * anyone sees it. */
#ifndef TESTGEN_REACH_REACH_H
#define TESTGEN_REACH_REACH_H

#include "frontend/semantics/reach_graph.h"
#include "testgen/reach/planner.h"

typedef enum { ENGINE_AUTO, ENGINE_EXPLORER, ENGINE_PLANNER, ENGINE_SOLVER } EngineChoice;

typedef struct {
    EngineChoice engine;
    Planner *planner;
    bool planner_first;      /* the user has said how to plan, so exploring must not preempt it */
    bool fast;               /* any preamble will do */
    uint32_t effort;         /* as a multiple of the usual; 0 for that */
    bool passes_over_faults; /* the caller asks for them itself, by goals of that kind */
} ReachOptions;

/* Our own planner among all engines, with the usual effort. */
ReachOptions reach_defaults(Arena *arena);

/* With our own planner in the place of one that is another's, or is being audited. */
ReachOptions reach_options_aside(ReachOptions options);

/* Steps from the start, last first, so that the paths of a deep model share their beginnings. NULL
 * is the empty path. */
typedef struct Path {
    const struct Path *before;
    Step step;
    size_t length;
    int64_t cost;
} Path;

Steps path_steps(Arena *arena, const Path *path);

typedef enum { PREAMBLE_UNKNOWN, PREAMBLE_FOUND, PREAMBLE_UNREACHABLE } PreambleStatus;

typedef struct {
    PreambleStatus status;
    bool shortest; /* proved */
    int64_t cost;
    const Path *path;
    State state;   /* where it leads */
    bool has_call; /* the goal is about a call, which is then */
    Step call;

    /* What is known of an unknown one. */
    Limit limit;
    bool is_refuted_on_boundary_values; /* other arguments might lead there */
    size_t refuted_pool; /* it takes more than so many objects of some class; 0 if not known */

    SearchStatistics statistics;
} Preamble;

/* What the engines have learnt about one model from one start, kept from question to question. */
typedef struct Reach Reach;

Reach *reach_new(Arena *arena, const Model *model, State start, const ReachOptions *options);

/* The graph that the explorer grows, for others who go through the states. */
ReachGraph *reach_graph(const Reach *reach);

/* Whether that graph, once complete, has every reachable state and call: no parameter ranges over
 * boundary values only. */
bool reach_graph_is_exact(const Reach *reach);

/* A preamble for each goal, in `arena`. NULL after reporting a fault of the model, or the failure
 * of a planner. */
Preamble *reach_find(Reach *reach, Arena *arena, const Goal *goals, size_t goal_count,
                     Budget *budget, Diagnostics *diag);

/* The same for questions that the user has not asked. What goes wrong is not reported. */
Preamble *reach_find_aside(Reach *reach, Arena *arena, const Goals *goals, Budget *budget);

/* The same with a Reach of its own, for a single round of questions. */
Preamble *preambles_find(Arena *arena, const Model *model, State start, const Goals *goals,
                         const ReachOptions *options, Budget *budget, Diagnostics *diag);

/* Looks through the states for as long as the budget lasts, and returns for each operation whether
 * some call of it is ambiguous. NULL after reporting a fault, with the calls that lead to it. */
const bool *reach_survey(Reach *reach, Budget *budget, Diagnostics *diag);

/* "gave up at the work limit", and what is known all the same. */
const char *preamble_why_unknown(Arena *arena, const Preamble *preamble);

#endif
