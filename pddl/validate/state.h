/* The validator's state: the atoms that hold, found by any pattern. */
#ifndef PDDL_VALIDATE_STATE_H
#define PDDL_VALIDATE_STATE_H

#include "base/intern.h"
#include "pddl/task.h"

/* A pattern is an array: a predicate, then for each argument an object, or NO_INDEX for any. One
 * without NO_INDEX is an atom. */
typedef VEC(const Index *) Atoms;

typedef struct {
    bool holds;
    IndexVec places; /* while it holds: where in its group it stands, for each shape */
} AtomEntry;

typedef struct {
    IndexVec atoms; /* of the predicate, whether they still hold or not */
    Atoms shapes;   /* a pattern for each choice of open arguments that was asked for */
} Relation;

typedef struct {
    Arena *arena;
    const PddlTask *task;
    Relation *relations; /* for each predicate */
    Interner atoms;
    VEC(AtomEntry) entries; /* for each of `atoms` */
    Interner patterns;
    VEC(Atoms *) groups; /* for each of `patterns`, the atoms that hold and match it */
    IndexVec pattern;    /* scratch */
} AtomState;

/* In bytes. */
size_t pattern_size(const PddlTask *task, const Index *pattern);

AtomState *atom_state_new(Arena *arena, const PddlTask *task);
bool atom_state_holds(const AtomState *state, const Index *atom);

/* Whether that changed anything. */
bool atom_state_set(AtomState *state, const Index *atom, bool holds);

/* Good until the next atom_state_set(). */
const Atoms *atom_state_matches(AtomState *state, const Index *pattern);

#endif
