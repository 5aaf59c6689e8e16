/* What all the points seen so far have in common, where a point is the values of a state's
 * features:
 *
 *   pairs of truth values that never occur together       frozen(a) implies not empty
 *   intervals of numbers, always and given a truth value  frozen(a) implies balance(a) >= 333334
 *   intervals of differences                              head <= tail
 *   congruences                                           count % 4 == 2
 *   linear equations                                      free + 2 * used == 100
 *
 * Each point can only weaken it, and only so often: intervals grow from threshold to threshold. */
#ifndef TESTGEN_REACH_SOLVER_HULL_H
#define TESTGEN_REACH_SOLVER_HULL_H

#include "frontend/export/smt/term.h"

typedef struct Hull Hull;

/* `features` are those of any state; the thresholds come from the comparisons that the pool has
 * now. */
Hull *hull_new(Arena *arena, TermPool *pool, const Terms *features);

/* The point is what `features` are in the valuation. */
void hull_add(Hull *hull, const Terms *features, Valuation *valuation);

/* Until now points were added exactly. */
void hull_start_widening(Hull *hull);

/* That a state with these features is inside. */
Term hull_holds(const Hull *hull, const Terms *features);

#endif
