/* A state and a change, seen from so far away that a list of 5 items and one of 500 can be told in
 * the same words: which collections there are, how large, and at which end they changed.
 *
 * Everything is hashed by the model's names, never by a position in it. So a walk does not depend
 * on the order of declarations, nor on those that it has nothing to do with. */
#ifndef TESTGEN_WALK_OUTLINE_H
#define TESTGEN_WALK_OUTLINE_H

#include "frontend/semantics/interp.h"

/* A variable, a field, the objects of a class, or the active states. */
typedef struct {
    uint64_t label;
    uint64_t summary; /* the value; of a collection, its size_class() */
    const Value *items;
    size_t count;          /* 0 unless it is a collection */
    const Type *item_type; /* NULL for the objects of a class */
} StatePart;

typedef VEC(StatePart) StateParts;

typedef struct {
    bool is_idle;   /* nothing changed */
    bool is_copy;   /* a collection took the value of another, so the two may share memory */
    bool deletes;   /* an object */
    uint64_t shape; /* what changed, and in a collection where and by how much */
    int64_t growth; /* in items and objects; a counter that moves counts as one */
    int64_t shift;  /* how many items were taken from the front, less those put there */
    size_t size, size_after; /* of the largest collection that changed */
} StateChange;

typedef struct Outliner Outliner;

Outliner *outliner_new(Arena *arena, const Model *model, State initial);

/* Without the variables that have their initial value. */
StateParts outline_state(const Outliner *outliner, Arena *arena, State state);

/* Appends the fields of an object, labelled by its `role` in a call. */
void outline_object(const Outliner *outliner, Arena *arena, State state, Value object,
                    uint64_t role, StateParts *parts);

/* The size of its largest collection of data. */
size_t outline_largest(const Outliner *outliner, State state);

StateChange outline_change(const Outliner *outliner, State before, State after);

/* The operation, its case and the transitions that fired. */
uint64_t outline_kind(const Model *model, const Step *step);

/* Small sizes stand for themselves, and so do the powers of two with their neighbours, where
 * buffers grow and nodes split. Those in between are alike. */
uint64_t size_class(size_t size);

uint64_t hash_of_name(const char *name);
uint64_t hash_of_value(Value value);

#endif
