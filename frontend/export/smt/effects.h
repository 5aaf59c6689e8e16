/* What a call changes, as frontend/semantics/run.h and rewrite.h carry it out. Faults go to the
 * encoder's hazards. Expressions read the encoder's state, which must be another array. */
#ifndef FRONTEND_EXPORT_SMT_EFFECTS_H
#define FRONTEND_EXPORT_SMT_EFFECTS_H

#include "frontend/export/smt/encoder.h"

typedef struct {
    size_t cell;
    Term when;
    const Symbolic *value;
} GuardedWrite;

typedef VEC(GuardedWrite) GuardedWrites;

typedef struct {
    Encoder *encoder;
    SymbolicState state; /* changed in place */
    Term is_out_of_bounds;
    Term has_halted; /* the interpreter would have stopped: nothing after counts */
    GuardedWrites writes;
} Effects;

/* The writes wait for one of the next two, so that they are simultaneous. */
void effects_assign(Effects *effects, const Assignments *assignments);
void effects_commit(Effects *effects);

/* The rule's match is bound. Leaves the created objects bound. */
void effects_rewrite(Effects *effects, const Rule *rule);

/* From here on, a fault or a bound that was met so far has ended the call. */
void effects_checkpoint(Effects *effects);

#endif
