/* The atoms of a test: the texts and wide integers in its arguments, where the model leaves them
 * free. To replace one wherever it stands keeps which of them are equal, and that is all that
 * matters to a model that only stores and compares them. */
#ifndef TESTGEN_SUITE_ATOMS_H
#define TESTGEN_SUITE_ATOMS_H

#include "frontend/semantics/interp.h"

typedef struct {
    Value value;
    const Type *type;
    const char *place; /* the parameter, with the way into it: "message.topic" */
} Atom;

typedef VEC(Atom) Atoms;

/* Appends the atoms of a value, with repeats. */
void atoms_add(Arena *arena, Atoms *atoms, const char *place, const Type *type, Value value);
void atoms_add_call(Arena *arena, Atoms *atoms, const Model *model, const Call *call);

/* Each value once, as it first occurs. */
Atoms atoms_of_steps(Arena *arena, const Model *model, const Steps *steps);

/* NULL if none has the value. */
const Atom *atoms_find(const Atoms *atoms, Value value);

/* A value of the type with `new` for the atom `old`, in each place that can have it. */
Value atom_replace_in(Arena *arena, Store *store, const Type *type, Value value, Value old,
                      Value new);

/* The calls with `new` for the atom, in each place whose type has it. None if the atom's own type
 * has not. */
Calls atom_replace(Arena *arena, const Model *model, const Steps *steps, const Atom *atom,
                   Value new);

#endif
