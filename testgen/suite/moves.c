#include "testgen/suite/moves.h"

#include "frontend/semantics/describe.h"

typedef struct {
    const Model *model;
    State before, after;
    bool *stays, *moves; /* by slot */
    bool has_grown;
} Moves;

static void mark(Moves *moves, Value object)
{
    if (object.kind != VALUE_OBJECT || !moves->stays[object.integer] ||
        moves->moves[object.integer])
        return;
    moves->moves[object.integer] = true;
    moves->has_grown = true;
}

static bool holds(Value link, Value object)
{
    return value_has_items(link) &&
           value_find(link.sequence->items, link.sequence->count, object) != NO_INDEX;
}

static void mark_by_field(Moves *moves, Index slot, Index field)
{
    const size_t cell = cell_of_field(moves->model, slot, field);
    const Value old = moves->stays[slot] ? moves->before.cells[cell] : NULL_VALUE;
    const Value new = moves->after.cells[cell];
    if (field_is_many(&moves->model->fields.items[field])) {
        for (size_t i = 0; value_has_items(new) && i < new.sequence->count; i++)
            if (moves->moves[slot] || !holds(old, new.sequence->items[i]))
                mark(moves, new.sequence->items[i]);
    } else if (!value_equal(old, new) || (new.kind == VALUE_OBJECT && moves->moves[new.integer])) {
        mark(moves, value_object(slot));
    }
}

static bool look_alike(const Model *model, State state, Index a, Index b)
{
    const IndexVec *fields = &slot_class(model, a)->fields;
    for (size_t i = 0; i < fields->count; i++)
        if (field_is_shown(model, fields->items[i], HIDDEN_LEFT_OUT) &&
            !value_equal(state.cells[cell_of_field(model, a, fields->items[i])],
                         state.cells[cell_of_field(model, b, fields->items[i])]))
            return false;
    return true;
}

static bool has_look_alike(const Model *model, State state, Index slot)
{
    const Class *class = slot_class(model, slot);
    for (Index other = class->first_slot; other < class->first_slot + class->slot_count; other++)
        if (other != slot && slot_is_live(model, state, other) &&
            look_alike(model, state, slot, other))
            return true;
    return false;
}

IndexVec moved_slots(Arena *arena, const Model *model, State before, const Outcome *outcome)
{
    const size_t count = model->slot_classes.count;
    Moves moves = {model,
                   before,
                   outcome->state,
                   ARENA_ARRAY(arena, bool, count),
                   ARENA_ARRAY(arena, bool, count),
                   true};
    for (Index slot = 0; slot < count; slot++)
        moves.stays[slot] =
            slot_is_live(model, before, slot) && slot_is_live(model, moves.after, slot);
    while (moves.has_grown) {
        moves.has_grown = false;
        for (Index slot = 0; slot < count; slot++) {
            const IndexVec *fields = &slot_class(model, slot)->fields;
            for (size_t i = 0; slot_is_live(model, moves.after, slot) && i < fields->count; i++)
                mark_by_field(&moves, slot, fields->items[i]);
        }
    }
    IndexVec moved = {0};
    for (Index slot = 0; slot < count; slot++)
        if (moves.moves[slot] && !has_look_alike(model, before, slot))
            VEC_PUSH(arena, &moved, slot);
    return moved;
}
