/* Saturated cost partitioning (Seipp, Keller and Helmert). Abstractions take turns; each measures
 * its distances with the costs that are left, and uses up only as much of them as those distances
 * need. The sum of all the distances is then admissible. The order matters, and is chosen for one
 * state. */
#ifndef SEARCH_HEURISTIC_PATTERN_PARTITION_H
#define SEARCH_HEURISTIC_PATTERN_PARTITION_H

#include "search/heuristic/pattern/abstraction.h"

/* An abstraction, with what is known of it at full costs. */
typedef struct {
    Abstraction *abstraction;
    const RelaxedCost *distances;
    const RelaxedCost *wanted; /* for each label, its saturated cost */
    bool has_dead_ends;
    double stolen; /* how much of what it wants the others want too */
    bool is_used;
} Database;

typedef VEC(Database *) Databases;

typedef struct {
    Database *database;
    RelaxedCost *distances; /* 0 in dead ends */
} Share;

typedef struct {
    Arena *arena;      /* its own */
    VEC(Share) shares; /* those that are not all zero */
} Partition;

typedef struct {
    const RelaxedCost *operator_costs;
    size_t operator_count;
    Distances *distances; /* scratch */
} Pricing;

/* It lives in the abstraction's arena. */
Database *database_new(Abstraction *abstraction, const Pricing *pricing);

/* Sets `stolen`. Call it whenever the set has changed. */
void databases_compare(Arena *arena, const Databases *databases, const Pricing *pricing);

typedef enum {
    ORDER_BY_MERIT, /* those first that give the state much and take little from the others */
    ORDER_BY_SIZE,  /* the smallest first: where goals are nearly independent, none is better */
} TurnOrder;

/* Aims at a high estimate for the state with these facts. Cut short by the budget, it is weaker. */
Partition *partition_new(Arena *parent, const Databases *databases, const Pricing *pricing,
                         const Fact *facts, TurnOrder order, Budget *budget);

Cost partition_estimate(const Partition *partition, const Fact *facts);

#endif
