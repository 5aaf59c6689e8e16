/* A Claim says what an aim asks of a state as a list of separate conditions, with the arguments and
 * the matched objects left open. It ignores bounds, ambiguity, and the cases and transitions that
 * come first, so a state may bear it out and yet not meet the aim. */
#ifndef TESTGEN_SUITE_CLAIM_H
#define TESTGEN_SUITE_CLAIM_H

#include "testgen/cover/objective.h"

/* Either a condition, or that there is an object. */
typedef struct {
    const Expr *condition;
    const Local *object;
    Position position;
} ClaimPart;

typedef struct {
    Locals params, objects;
    VEC(ClaimPart) parts;
} Claim;

/* Without parts where the aim is about the inside of a run to completion. */
Claim claim_of(const Objectives *all, const Aim *aim);

/* Some arguments and objects bear out all the parts. */
const Expr *claim_condition(const Model *model, const Claim *claim);

#endif
