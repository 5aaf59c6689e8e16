/* A Conjuncts says what a goal asks of a state as a list of separate conditions, with the arguments
 * and the matched objects left open. It ignores bounds, ambiguity, and the cases and transitions
 * that come first, so a state may bear it out and yet not meet the goal. */
#ifndef TESTGEN_SUITE_CONJUNCTS_H
#define TESTGEN_SUITE_CONJUNCTS_H

#include "testgen/cover/target.h"

/* Either a condition, or that there is an object. */
typedef struct {
    const Expr *condition;
    const Local *object;
    Position position;
} Conjunct;

typedef struct {
    Locals params, objects;
    VEC(Conjunct) parts;
} Conjuncts;

/* Without parts where the goal is about the inside of a run to completion. */
Conjuncts conjuncts_of(const Targets *all, const Goal *goal);

/* Some arguments and objects bear out all the parts. */
const Expr *conjuncts_condition(const Model *model, const Conjuncts *conjuncts);

#endif
