/* Guesses at invariants that speak of whole classes, since no relation between single slots would
 * survive a step. Most are false; the known states and induction weed those out. */
#ifndef TESTGEN_REACH_SOLVER_CONJECTURES_H
#define TESTGEN_REACH_SOLVER_CONJECTURES_H

#include "frontend/model/model.h"

/* The model's own invariants come first: they are guesses too. */
Exprs conjectures_about(Arena *arena, const Model *model);

#endif
