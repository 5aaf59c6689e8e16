/* Guards: what decides whether a case is taken or a transition fires, seen alike for both. A guard
 * comes apart into Literals, each with the circumstances in which it alone decides. */
#ifndef TESTGEN_COVER_GUARD_H
#define TESTGEN_COVER_GUARD_H

#include "testgen/cover/target.h"

typedef struct {
    const char *title;
    Pattern match;
    Index operation;       /* NO_INDEX for an eventless transition */
    const Expr *consulted; /* when nothing else has settled the call before it is asked */
    Goal passed;
    bool has_rivals; /* the call may be enabled although the guard fails */
} Guard;

typedef VEC(Guard) Guards;

typedef struct {
    size_t clause;
    const Expr *atom;    /* has no and, or, not at its top */
    bool is_positive;    /* the guard passes when the atom is true, rather than false */
    const Expr *context; /* what the rest of the clause must be for the atom to decide */
    bool is_optional;    /* it stands under an `or`, so the guard can pass without it */
} Literal;

typedef VEC(Literal) Literals;

Guard guard_of_case(const Targets *all, Index operation, Index taken);

/* Only for a transition of which guard_is_seen_before_call() holds. */
Guard guard_of_transition(const Targets *all, Index transition);

Guards guards_of_model(Targets *all);
Literals guard_literals(const Targets *all, const Guard *guard);

/* The guard passes while `condition` holds. */
Goals guard_passes(const Targets *all, const Guard *guard, const Expr *condition);

/* It fails, but would pass if the clause were `condition` instead. */
Goals guard_fails(const Targets *all, const Guard *guard, size_t clause, const Expr *condition);

/* The literal decides the guard while its atom has this truth value because of `reason`. */
Goals guard_decided(const Targets *all, const Guard *guard, const Literal *literal, bool truth,
                    const Expr *reason);

#endif
