/* What the two halves of the C emitter share. */
#ifndef TESTGEN_EMIT_C_H
#define TESTGEN_EMIT_C_H

#include "testgen/emit/emitter.h"

extern const Language c_language;

/* Whether a parameter is a Datum, because no plain C type holds all its values. */
bool c_needs_datum(const Type *type);

/* The header, and the skeleton. */
void c_emit_adapter(const Emission *emission, const Signature *signatures);

#endif
