/* Formulas in the form that the validator evaluates: only "all" and "any" join parts, a quantifier
 * is an "all" that also asks for the types of its variables, and `forall`
 * is "no counterexample". */
#ifndef PDDL_VALIDATE_CONDITION_H
#define PDDL_VALIDATE_CONDITION_H

#include "pddl/task.h"

typedef enum {
    CONDITION_ATOM,
    CONDITION_EQUAL,
    CONDITION_TYPED, /* its one free variable is of `type` */
    CONDITION_ALL, /* for some objects in place of the variables that are free only in its parts */
    CONDITION_ANY,
} ConditionKind;

typedef struct Condition Condition;
typedef VEC(const Condition *) Conditions;

struct Condition {
    ConditionKind kind;
    bool negated; /* never an "any" */
    Index type;
    Conditions parts;
    IndexVec free; /* variables, ascending */

    const PddlFormula *source; /* what it means, or with `denies_source` the opposite */
    bool denies_source;
};

const Condition *condition_new(Arena *arena, const PddlVariables *variables,
                               const PddlFormula *formula);

/* An "all" of the variables' types and the formula, which may be NULL. */
const Condition *condition_new_over(Arena *arena, const PddlVariables *variables,
                                    const IndexVec *bound, const PddlFormula *formula);

#endif
