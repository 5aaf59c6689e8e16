/* States that differ only in which slots their objects have are the same state. A proof about all
 * states and calls, if it speaks of no slot, needs only one of each such family. */
#ifndef FRONTEND_EXPORT_SMT_SYMMETRY_H
#define FRONTEND_EXPORT_SMT_SYMMETRY_H

#include "frontend/export/smt/step.h"

/* The objects of each class have its first slots. */
Term state_is_packed(Encoder *encoder, SymbolicState state);

/* The objects that the call is given, and then with `and_match` those that it matches, take the
 * first slots in turn. */
Term call_is_packed(Encoder *encoder, const SymbolicCall *call, bool and_match);

#endif
