/* Two objects are twins if they are of one class, have the same fields, and nothing points at
 * either. Swapping them leaves the state as it is, so a rule does the same to the one as to the
 * other, and a hundred free seats need not be tried one by one. */
#ifndef FRONTEND_SEMANTICS_TWINS_H
#define FRONTEND_SEMANTICS_TWINS_H

#include "base/bits.h"
#include "frontend/semantics/interp.h"
#include "frontend/semantics/match.h"

/* The slots that a cell, an argument or a name in the model points at. */
const BitWord *twins_ruled_out(Arena *arena, const Model *model, State state, const Call *call);

/* Whether the match is the one before it, but for an object that has given way to its twin. */
bool matches_are_twins(const Model *model, State state, const BitWord *ruled_out,
                       const Matches *matches, size_t which);

#endif
