/* What the solver is asked: whether some calls lead to where a property holds, and which are the
 * cheapest. Goals, faults and mutants are all put this way.
 *
 * Unrolling (bounded model checking) finds calls, and shows that there are no cheaper ones.
 * Induction shows that there are none at any depth. The two take turns with growing effort. */
#ifndef TESTGEN_REACH_SOLVER_PROPERTY_H
#define TESTGEN_REACH_SOLVER_PROPERTY_H

#include "frontend/export/smt/step.h"
#include "testgen/reach/engine.h"

typedef struct Property {
    GoalWays (*encode)(const struct Property *self, Encoder *encoder, Frame *frame);

    /* Judges by the interpreter. `last` is NULL if the property is of the state. */
    Offered (*offer)(struct Property *self, const Calls *calls, const Call *last);

    MatchChoice match_choice; /* of the last call */
    bool wants_cheapest;
    bool is_only_to_refute; /* other engines have looked further than unrolling could */
    int64_t best;           /* the cost of the cheapest calls that are known, or NO_PREAMBLE */
    int64_t lower_bound;    /* none are cheaper; NO_PREAMBLE if there are none */

    /* How far the unrolling has got. */
    size_t depth;   /* fewer steps do not beat `best`, as far as the encoding knows */
    bool has_doubt; /* but it does not know all, so `lower_bound` rises no more */
} Property;

typedef VEC(Property *) Properties;

static inline bool property_is_open(const Property *property)
{
    return property->lower_bound < property->best &&
           (property->wants_cheapest || property->best == NO_PREAMBLE);
}

/* Works until none is open or the budget has run out. False as soon as an offer has failed. Z3 must
 * be there (prover_obstacle()). */
bool properties_decide(Reach *reach, const Properties *properties, Budget *budget);

/* The property's ways as one: where it holds, and where it may. */
Term ways_meet(TermPool *pool, const GoalWays *ways);
Term ways_escape(TermPool *pool, const GoalWays *ways);

#endif
