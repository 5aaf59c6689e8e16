/* Which derived predicates are defined through each other. */
#ifndef PDDL_STRATA_H
#define PDDL_STRATA_H

#include "pddl/task.h"

typedef struct {
    /* For each predicate its stratum, which it shares with those that it is mutually recursive
     * with. Rules read only their own stratum and lower ones. */
    const Index *stratum;
    size_t count;
    const IndexVec *readers; /* for each stratum, the higher ones whose rules read it */
    size_t depth;            /* of the longest chain of readers */
    const PddlFormula
        *negated_in_cycle; /* an atom that leaves the rules without meaning, or NULL */
} PddlStrata;

PddlStrata pddl_strata(Arena *arena, const PddlTask *task);

#endif
