/* Which of the system's objects is which of a script's.
 *
 * An object gets the system's name from a result or from the first observation that has it, and
 * keeps that name. Where several that look alike appear together, each has a set of possible names
 * and a guess among them; later observations narrow the sets, and to pass an object as an argument
 * settles its guess. Objects that need not keep their names are never more than guessed. */
#ifndef TESTGEN_CONFORM_PAIRING_H
#define TESTGEN_CONFORM_PAIRING_H

#include "testgen/suite/script.h"

typedef struct {
    const char *own;     /* the system's name, or NULL */
    StringVec possible;  /* just `own` once that is settled; none while any name would do */
    const Doc *returned; /* that name as a result gave it: it may be a number */
    bool may_move;       /* to another name, if the next observation lacks this one */
} Pairing;

typedef struct {
    Arena *arena;
    Pairing *items; /* by a Datum's slot */
    size_t count;
} Pairings;

static inline size_t pairings_count(const Model *model)
{
    return model->slot_classes.count + model->classes.count;
}

/* A copy of `known`; if that is NULL, no object has a name yet. */
Pairings pairings_new(Arena *arena, const Model *model, const Pairing *known);

void pairings_settle(Pairings *pairings, Index slot, const char *own);

/* Before a result is compared, which may know better. */
void pairings_drop_guesses(Pairings *pairings);

/* A string or an integer as text; else NULL. */
const char *object_name_in(Arena *arena, const Doc *doc);

/* doc_get(), but it first looks where the key would be if the system keeps the model's order. */
const Doc *doc_entry_near(const Doc *map, const char *key, size_t place);

/* An object that has no name yet agrees with any that is possible. */
bool pairings_agree(Pairings *pairings, const Datum *expected, const Doc *actual);

/* For each expected object its place in `objects`, or NO_INDEX; the pairings are left to match. If
 * there is a way to pair all so that they agree, it is such a way. Else it is one with few
 * differences, and those may be listed. */
const Index *pairings_find(Pairings *pairings, const Snapshot *expected, const Doc *objects);

#endif
