/* Finds rows that satisfy formulas, through CaDiCaL. */
#ifndef TESTGEN_COMBINE_SOLVER_H
#define TESTGEN_COMBINE_SOLVER_H

#include "base/sat.h"
#include "testgen/combine/model.h"

typedef struct Solver Solver;
typedef VEC(SatLiteral) SatLiterals;

/* Knows the model's parameters, but none of its constraints. Destroy it before its arena. */
Solver *solver_new(Arena *arena, const CombineModel *model);
void solver_destroy(Solver *solver);

void solver_require(Solver *solver, const Formula *formula);

/* A literal that holds exactly when the formula does, or one of two literals. */
SatLiteral solver_literal(Solver *solver, const Formula *formula);
SatLiteral solver_either(Solver *solver, SatLiteral a, SatLiteral b);

/* Is there a row that agrees with `partial` and makes the assumptions true? Either may be NULL.
 * If so, `row` receives the values of `partial` and of the parameters that formulas have mentioned.
 * Also false once the budget has run out. */
bool solver_solve(Solver *solver, const Index *partial, const SatLiterals *assumptions, Index *row,
                  Budget *budget);

#endif
