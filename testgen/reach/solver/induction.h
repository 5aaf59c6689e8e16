/* Proofs for every depth. They start from any state of the model's types that meets an invariant,
 * which is found by Houdini's method: guess all that the known states have in common (hull.h), and
 * weaken it by each step that leads out of it, until none does. */
#ifndef TESTGEN_REACH_SOLVER_INDUCTION_H
#define TESTGEN_REACH_SOLVER_INDUCTION_H

#include "testgen/reach/solver/property.h"

/* It lives as long as the Reach, which keeps it. */
typedef struct Induction Induction;

/* Goes on looking for the invariant with so much more of the budget's work; until it is found, the
 * types alone must do. NULL if the model is
 * too large for that, or not all of it has an encoding. Close what it gives before the budget goes.
 */
Induction *induction_open(Reach *reach, Budget *budget, uint64_t work);
void induction_close(Induction *induction);

/* Whether no state meets the invariant and the property; or, failing that, whether no step from
 * outside the property leads into it. */
bool induction_refutes(Induction *induction, const Property *property, uint64_t work);

/* Whether Spacer shows that no calls beat the property's best. */
bool induction_refutes_by_spacer(Induction *induction, const Property *property, uint64_t work);

#endif
