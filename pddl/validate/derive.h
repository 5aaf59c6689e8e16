/* The validator's derived atoms, worked out only when asked for. */
#ifndef PDDL_VALIDATE_DERIVE_H
#define PDDL_VALIDATE_DERIVE_H

#include "pddl/validate/query.h"

Derivations *derivations_new(Arena *arena, const PddlTask *task);

/* The derived atoms that match the pattern. Good until something is forgotten. */
const Atoms *derivations_matches(ReplayWorld *world, const Index *pattern);

/* Forgets what may have followed from the atoms of a predicate, after one of them changed. */
void derivations_forget(Derivations *derivations, Index predicate);

#endif
