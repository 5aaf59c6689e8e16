/* A state of a model is one flat array of values, `model->cell_count` long:
 *
 *   for each variable     a cell for each combination of indices
 *   for each slot         whether an object lives there, then its fields in the order of its class;
 *                         all null in an empty slot but the first, which is false
 *   with a machine        the active states, root included, as an ascending sequence of integers;
 *                         the deferred events, as a sequence of integers;
 *                         for each history, the ascending states that it remembers, or null
 *   for each class        whether a stale name is to be had; false unless it `has_stale`
 *   for each own step     the milliseconds until it may come, and until it must; null while it is
 *                         not enabled, and the second also if it need never come
 *
 * A stale name is the name of a deleted object. It is to be had from the deletion until the next
 * creation of an object that shares an ancestor with it, since the system may then reuse it,
 * unless it has `names: fresh`.
 *
 * Each class has its own slots: as many as may exist, and spare ones if an operation both creates
 * and deletes, since `max` is checked last. */
#ifndef FRONTEND_MODEL_LAYOUT_H
#define FRONTEND_MODEL_LAYOUT_H

#include "base/diag.h"
#include "frontend/model/model.h"

enum { MODEL_MAX_CELLS = 1000000 };

typedef struct {
    Value *cells;
} State;

static inline State state_copy(Arena *arena, const Model *model, State state)
{
    return (State){ARENA_COPY(arena, Value, state.cells, model->cell_count)};
}

/* Cell by cell, so objects must be in the same slots. */
bool states_are_identical(const Model *model, State a, State b);

/* The last step of building a model. Fails if a state would be too large. */
bool model_lay_out(Model *model, Diagnostics *diag);

/* For a copy of a model, with classes of its own whose `max` is lower. Returns it. */
const Model *model_laid_out_again(Arena *arena, Model *copy);

/* How fast calls can fill the pool of a class, with its subclasses. */
typedef struct {
    size_t most_objects; /* that one call creates; at least 1 */
    int64_t least_cost;  /* of a call that creates any */
} CreationRate;

CreationRate class_creation_rate(const Model *model, Index class);

/* The place of a tuple among all tuples of these parameters' types, the last counting fastest. */
size_t cell_ordinal(const Locals *params, const Value *arguments);
void cell_arguments(Store *store, const Locals *params, size_t ordinal, Value *arguments);

static inline size_t cell_of_slot(const Model *model, Index slot)
{
    return model->slot_cells.items[slot];
}

static inline bool slot_is_live(const Model *model, State state, Index slot)
{
    return state.cells[cell_of_slot(model, slot)].integer != 0;
}

static inline const Class *slot_class(const Model *model, Index slot)
{
    return &model->classes.items[model->slot_classes.items[slot]];
}

static inline size_t cell_of_field(const Model *model, Index slot, Index field)
{
    return cell_of_slot(model, slot) + 1 + index_vec_find(&slot_class(model, slot)->fields, field);
}

static inline size_t cell_of_configuration(const Model *model)
{
    return model->machine_cell;
}

static inline size_t cell_of_deferred(const Model *model)
{
    return model->machine_cell + 1;
}

size_t cell_of_history(const Model *model, Index history_state);

static inline size_t cell_of_stale(const Model *model, Index class)
{
    return model->stale_cell + class;
}

/* Of the one at that place in `model->objects.created`. */
Index initial_object_slot(const Model *model, Index object);

/* Whether creating an object of `created` ends the supply of stale names of `class`. */
bool creation_spoils_stale(const Model *model, Index created, Index class);

#define STALE_WORD "stale"

/* After its class and its slot: customer1. */
const char *object_name(Arena *arena, const Model *model, Index slot);

#endif
