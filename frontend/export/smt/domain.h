/* What the solver needs of each type: to make any value of it, to tell whether a value is of it,
 * and to take a value apart into terms that invariants can speak of. */
#ifndef FRONTEND_EXPORT_SMT_DOMAIN_H
#define FRONTEND_EXPORT_SMT_DOMAIN_H

#include "frontend/export/smt/encoder.h"

Term any_truth(Encoder *encoder);

/* Conditions of which exactly one holds; the first, if their variables are all false. */
const Term *any_one_of(Encoder *encoder, size_t count);
const Symbolic *any_among(Encoder *encoder, const Values *values);

/* Any value of a type of data, provided that the encoder's proviso holds. NULL if the type
 * has no encoding. */
const Symbolic *any_value(Encoder *encoder, const Type *type);

Collection any_text(Encoder *encoder, size_t most);

typedef struct {
    Term fits;
    const Symbolic *value; /* the same where it fits, but no larger than the type needs */
} Fit;

Fit fit_to_type(Encoder *encoder, const Type *type, const Symbolic *value);

/* Adds as many terms for each value of the type, which together tell it from all others, but that
 * of text they say only the length. Where the guard does not hold they are false or 0. */
void add_features(Encoder *encoder, const Type *type, const Symbolic *value, Term guard,
                  Terms *features);

#endif
