/* Lifted conditions as the grounder wants them: negation only on literals, nested junctions of one
 * kind merged, and every quantifier over as little as possible, so that independent variables are
 * never enumerated together. */
#ifndef SEARCH_GROUND_CONDITION_H
#define SEARCH_GROUND_CONDITION_H

#include "base/intern.h"
#include "pddl/task.h"

typedef enum {
    CONDITION_ATOM,
    CONDITION_EQUAL,
    CONDITION_JUNCTION,
    CONDITION_QUANTIFIER, /* over its one part */
} NormalConditionKind;

typedef struct Query Query;
typedef struct NormalCondition NormalCondition;
typedef VEC(NormalCondition *) NormalConditions;

struct NormalCondition {
    NormalConditionKind kind;
    bool negated;   /* of a literal */
    bool needs_all; /* "and" or "forall", rather than "or" or "exists" */
    const PddlAtom *atom;
    NormalConditions parts;
    IndexVec bound;
    IndexVec free; /* ascending */

    /* Of a quantifier: the bindings that may decide it, and its wire for each binding of `free`. */
    Query *cases;
    Interner instances;
    IndexVec wires;
};

/* A NULL formula is true. */
NormalCondition *condition_from_formula(Arena *arena, const PddlFormula *formula);
NormalCondition *condition_junction(Arena *arena, bool needs_all, const NormalConditions *parts);

/* Adds the atom's variables to an ascending set. */
void condition_add_variables(Arena *arena, IndexVec *set, const PddlAtom *atom);

#endif
