/* Solvers, asked about terms. Linear arithmetic goes to Z3, which is loaded when first needed.
 * Plain logic, and everything from the first term that is not linear, goes to a SAT solver
 * (clauses.h). Their effort is counted and charged to the budget, so the same questions get the
 * same answers on every run. */
#ifndef FRONTEND_EXPORT_SMT_PROVER_H
#define FRONTEND_EXPORT_SMT_PROVER_H

#include "frontend/export/smt/term.h"

typedef enum { PROVER_UNKNOWN, PROVER_SATISFIED, PROVER_REFUTED } ProverAnswer;

typedef struct Prover Prover;

/* NULL if Z3 can be loaded; else why not, for the user. */
const char *prover_obstacle(void);

/* It charges the pool's budget. Close it before its arena goes. */
Prover *prover_open(Arena *arena, TermPool *pool);
void prover_close(Prover *prover);

void prover_assert(Prover *prover, Term fact);

/* Whether all that was asserted can hold with these assumptions, using at most so much work. */
ProverAnswer prover_check(Prover *prover, const Terms *assumptions, uint64_t work);

/* The values that the last satisfied check found. */
Valuation *prover_valuation(const Prover *prover);

/* A transition system, in which a state is a row of terms. */
typedef struct {
    Terms initial, before, after;
    Term step; /* `before` leads to `after` */
    Term bad;  /* of `before` */
} SafetyProblem;

/* Whether Spacer finds, with at most so much work, an invariant that rules out the bad states.
 * The invariant is checked by the ordinary solver before it is believed. Only linear problems are
 * tried. */
bool prover_shows_safe(Arena *arena, TermPool *pool, const SafetyProblem *problem, uint64_t work);

#endif
