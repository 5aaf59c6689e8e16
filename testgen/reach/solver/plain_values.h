/* A solver's values are whatever its search ended on. People want to read small ones. */
#ifndef TESTGEN_REACH_SOLVER_PLAIN_VALUES_H
#define TESTGEN_REACH_SOLVER_PLAIN_VALUES_H

#include "frontend/export/smt/prover.h"

/* The prover's valuation satisfies the assumptions, and still does afterwards. Each variable in
 * turn is brought as near to false or 0 as a little work can, and added to the assumptions. */
void prefer_plain_values(Arena *arena, Prover *prover, TermPool *pool, const Terms *variables,
                         Terms *assumptions);

#endif
