/* What an engine is given, and how it answers. For each open query it may offer calls, raise the
 * lower bound, or refute the goal; a query that it cannot decide, or that is not for it, it leaves
 * to the next. reach.c has the order of the engines. */
#ifndef TESTGEN_REACH_ENGINE_H
#define TESTGEN_REACH_ENGINE_H

#include "testgen/reach/reach.h"

#define NO_PREAMBLE INT64_MAX /* as a lower bound */

/* Which arguments a bound holds for. They differ only where a parameter has too many values to try
 * and the model states no samples. */
typedef enum { OVER_TRIED_VALUES, OVER_ALL_VALUES } Scope;

typedef struct {
    const Goal *goal;
    Preamble answer;         /* the cheapest so far */
    int64_t lower_bounds[2]; /* by Scope: no preamble is cheaper */
    bool was_planned;        /* the planner has done what it can, and its plans did replay */
    bool is_stuck;           /* one did not */
    bool was_searched_by_novelty;
} Query;

typedef VEC(Query *) Queries;

typedef enum { FAULTS_NOT_ASKED, FAULTS_NONE, FAULTS_UNKNOWN } FaultKnowledge;

struct Reach {
    Arena *arena;
    const Model *model;
    State start;
    ReachOptions options;
    Interpreter *interp;
    ReachGraph *graph;
    IndexVec sampled;      /* the operations with a parameter that has boundary values only */
    bool *is_ambiguous;    /* for each operation: seen to be */
    bool has_large_tables; /* its collections would make compiling and grounding slow */
    bool has_wide_data;    /* in arguments and state alike, which would too */
    bool was_surveyed, is_too_large_to_compile;
    bool has_small_pools; /* it is one of another's `small_pools` */
    FaultKnowledge faults, faults_but_loops, faults_of_any_value;
    VEC(Reach *) small_pools;    /* the same model with few objects, as far as they were needed */
    Reach *closed;               /* of an open model's closed twin, once that was needed */
    size_t solver_timeouts;      /* rounds in which it ran out of work */
    struct Induction *induction; /* what the solver keeps between rounds; NULL before the first */
};

/* One call of reach_find(). */
typedef struct {
    Reach *reach;
    Arena *arena; /* for the answers */
    Budget *budget;
    Diagnostics *diag;
    Queries open;
} Round;

/* False after reporting a fault of the model, or a failure. */
typedef bool Engine(Round *round);

Engine explore_briefly, explore_at_length; /* explorer.c */
Engine try_small_pools;                    /* small_pools.c */
Engine explore_by_novelty;                 /* novelty.c */
Engine plan_freely, plan_guarded;          /* planner.c */
Engine solve_symbolically, solve_open;     /* solver/ */

Query *query_of_goal(const Reach *reach, Arena *arena, const Goal *goal);
bool round_run_engines(Round *round);

/* Whether the planner is likely to cope with the model. */
bool reach_can_plan(const Reach *reach);

typedef enum {
    OFFER_TAKEN,    /* the calls meet the goal, and are the answer unless that was cheaper */
    OFFER_DECLINED, /* a call is ambiguous, or the goal is not met after all */
    OFFER_FAILED,   /* reported: the model has a fault there, or the engine is wrong */
} Offered;

/* Replays the calls from the start. For a goal that is about a call, `last` is that call, or NULL
 * to have it looked for among the tried values. */
Offered query_offer(Round *round, Query *query, const Calls *calls, const Call *last);

/* The same in two parts, for an engine whose answers begin alike. */
Offered path_extend(Round *round, const Path **path, const Call *call);
Offered query_offer_path(Round *round, Query *query, const Path *path, const Call *last);

Calls path_calls(Arena *arena, const Path *path);

/* No preamble is cheaper than `cost`; with NO_PREAMBLE there is none. An engine to which a fault is
 * a call that does not apply may say that only once faults are ruled out. */
void query_bound(const Reach *reach, Query *query, int64_t cost, Scope scope);

/* The same over the tried values, but however long each wait is. */
void query_bound_for_any_wait(const Reach *reach, Query *query, int64_t cost);

/* Whether an engine that covers so many values could still add to the answer. */
bool query_is_open(const Reach *reach, const Query *query, Scope scope);

/* So much work, times the effort that the user asked for, of the round's budget. */
Budget round_budget(const Round *round, uint64_t work);

/* Reports the fault of the call that follows `before`; without a call, of the state there. */
void round_report_fault(Round *round, const Calls *before, const Call *call, Fault fault);

/* The same for the answer to a goal of the kind GOAL_FAULT. */
void query_report_fault(Round *round, const Query *query);

#endif
