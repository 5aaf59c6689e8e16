/* The task with deletes ignored, as rules over propositions: once all the needs of a rule are
 * reached, so is all that it gives. Propositions are the facts, under their own numbers, then the
 * gates and the negations that are asked for, and a few helpers.
 *
 * A rule belongs to an operator or is free. An operator has a rule for each effect condition.
 * Negation is pushed down to the facts, where "not this value" is any other value; only the
 * negation of a gate that is needed for itself, in a cycle, is taken for granted. */
#ifndef SEARCH_HEURISTIC_RELAXATION_H
#define SEARCH_HEURISTIC_RELAXATION_H

#include "base/lists.h"
#include "search/heuristic/relaxed_cost.h"

typedef Index Proposition;

typedef struct {
    size_t proposition_count, rule_count;
    Proposition always, goal;
    const Index *owners; /* for each rule its operator, or NO_INDEX */
    const RelaxedCost *costs;
    Cost grain;
    Lists needs, gives;        /* of a rule; it needs at least one */
    Lists needed_by, given_by; /* of a proposition */
} Relaxation;

/* Holds only the rules that can help towards goal 0. */
const Relaxation *relaxation_new(Arena *arena, const GroundTask *task, CostModel costs,
                                 Budget *budget);

/* How FF chooses among equally good rules. Either suits some tasks far better than the other. */
typedef enum {
    TIES_FIXED,
    TIES_VARIED, /* afresh for each estimate, so that one poor choice does not fill a plateau */
} TieBreaking;

/* The FF heuristic, for a caller that has another use for the relaxation too. */
Heuristic *heuristic_ff_over(Arena *arena, const GroundTask *task, const Relaxation *relaxation,
                             TieBreaking ties);

#endif
