#include "testgen/conform/trace/unbounded.h"

#include "frontend/language/overrides.h"
#include "testgen/walk/growth.h"

/* Listed values, patterns and scales say what a value is, not how large, and so they stay. */
static const Type *type_unbounded(Arena *arena, const Type *type)
{
    if (!type)
        return NULL;
    Type *wide = ARENA_COPY(arena, Type, type, 1);
    if (type->kind == TYPE_INTEGER) {
        wide->lo = INT64_MIN;
        wide->hi = INT64_MAX;
    }
    wide->max_length = SIZE_MAX;
    wide->element = type_unbounded(arena, type->element);
    wide->mapped = type_unbounded(arena, type->mapped);
    VEC_DETACH(arena, &wide->members);
    for (size_t i = 0; i < wide->members.count; i++)
        wide->members.items[i].type = type_unbounded(arena, type->members.items[i].type);
    return wide;
}

/* The types of an output say what the system may pick, but the default length of text does not. */
static const Type *type_with_long_text(Arena *arena, const Type *type)
{
    if (type->kind != TYPE_STRING || type->pattern || type->max_length != STRING_DEFAULT_MAX)
        return type;
    Type *wide = ARENA_COPY(arena, Type, type, 1);
    wide->max_length = SIZE_MAX;
    return wide;
}

/* Expressions know a local by its number, so a copy stands for it. */
static void unbind_params(Arena *arena, Locals *params, const Type *(*widen)(Arena *, const Type *))
{
    VEC_DETACH(arena, params);
    for (size_t i = 0; i < params->count; i++) {
        Local *param = ARENA_COPY(arena, Local, params->items[i], 1);
        param->type = widen(arena, param->type);
        params->items[i] = param;
    }
}

/* The model was built for this, and nobody else has seen it. */
static void lift_bounds(Arena *arena, const Model *model)
{
    for (size_t i = 0; i < model->variables.count; i++)
        model->variables.items[i].type = type_unbounded(arena, model->variables.items[i].type);
    for (size_t i = 0; i < model->fields.count; i++)
        model->fields.items[i].type = type_unbounded(arena, model->fields.items[i].type);
    for (size_t i = 0; i < model->operations.count; i++)
        unbind_params(arena, &model->operations.items[i].params,
                      model->operations.items[i].by == BY_TEST ? type_unbounded
                                                               : type_with_long_text);
    for (size_t i = 0; i < model->functions.count; i++)
        if (model->functions.items[i].body)
            unbind_params(arena, &model->functions.items[i].params, type_unbounded);
}

const Model *model_with_bounds_lifted(Arena *arena, const Model *declared)
{
    if (declared->has_varying_range)
        return declared;
    Model *copy = ARENA_COPY(arena, Model, declared, 1);
    VEC_DETACH(arena, &copy->variables);
    VEC_DETACH(arena, &copy->fields);
    VEC_DETACH(arena, &copy->operations);
    VEC_DETACH(arena, &copy->functions);
    lift_bounds(arena, copy);
    return copy;
}

static const Model *with_more_objects(Arena *arena, const Model *declared, unsigned doublings)
{
    LoadOptions options = {0};
    bool has_grown = doublings == 0;
    for (size_t i = 0; doublings > 0 && i < declared->classes.count; i++) {
        const Class *class = &declared->classes.items[i];
        const size_t wanted = (class->max > 0 ? class->max : 1) << doublings;
        has_grown |= wanted / 2 < TRACE_MAX_OBJECTS;
        if (class->max < TRACE_MAX_OBJECTS)
            VEC_PUSH(arena, &options.maxima,
                     string_format(arena, "%s=%zu", class->name, MIN(wanted, TRACE_MAX_OBJECTS)));
    }
    return has_grown
               ? model_with_overrides(arena, declared->source, declared->description, &options)
               : NULL;
}

static bool has_same_cells(const Model *a, const Model *b)
{
    for (size_t i = 0; i < a->variables.count; i++)
        if (a->variables.items[i].cell_count != b->variables.items[i].cell_count)
            return false;
    return true;
}

const Model *model_unbounded(Arena *arena, const Model *declared, unsigned doublings)
{
    if (declared->has_varying_range) {
        const Model *grown = doublings <= MOST_DOUBLINGS
                                 ? model_grown(arena, declared, doublings, &(StringVec){0})
                                 : NULL;
        return grown && has_same_cells(declared, grown) ? grown : NULL;
    }
    const Model *model = with_more_objects(arena, declared, doublings);
    if (model)
        lift_bounds(arena, model);
    return model;
}

bool doubling_may_help(const Model *model, const Call *call, const Outcome *outcome)
{
    if (outcome->kind != OUTCOME_OUT_OF_BOUNDS || outcome->taken == NO_INDEX)
        return false;
    const Rule *rule = &model->operations.items[call->operation].cases.items[outcome->taken].rule;
    return model->has_varying_range || rule->created.count + rule->each.count > 0;
}

Index slot_moved(const Model *from, const Model *to, Index slot)
{
    const Index class = from->slot_classes.items[slot];
    return slot - from->classes.items[class].first_slot + to->classes.items[class].first_slot;
}

typedef struct {
    Arena *scratch;
    const Model *from, *to;
} Move;

static Value value_moved(const Move *move, Value value);

static const Value *values_moved(const Move *move, const Value *values, size_t count)
{
    Value *moved = ARENA_ARRAY(move->scratch, Value, count);
    for (size_t i = 0; i < count; i++)
        moved[i] = value_moved(move, values[i]);
    return moved;
}

/* Slots keep their order, so sets and keys stay sorted. */
static Value value_moved(const Move *move, Value value)
{
    Store *store = move->to->store;
    if (value.kind == VALUE_SYMBOL)
        return value_symbol(store, value.symbol->text);
    if (value.kind == VALUE_OBJECT)
        return value_object(slot_moved(move->from, move->to, (Index)value.integer));
    if (!value_has_items(value))
        return value;
    const Sequence *parts = value.sequence;
    const Value *items = values_moved(move, parts->items, parts->count);
    return value.kind == VALUE_MAP
               ? value_sorted_map(store, items, values_moved(move, parts->values, parts->count),
                                  parts->count)
               : value_sequence(store, items, parts->count);
}

static void move_cells(const Move *move, const Value *from, Value *to, size_t count)
{
    for (size_t i = 0; i < count; i++)
        to[i] = value_moved(move, from[i]);
}

State state_moved(Arena *arena, const Model *from, const Model *to, State state)
{
    const Move move = {arena_new(arena), from, to};
    const State moved = {ARENA_ARRAY(arena, Value, to->cell_count)};
    for (size_t i = 0; i < from->variables.count; i++) {
        const Variable *variable = &from->variables.items[i];
        move_cells(&move, state.cells + variable->first_cell, moved.cells + variable->first_cell,
                   variable->cell_count);
    }
    for (Index slot = 0; slot < to->slot_classes.count; slot++)
        moved.cells[cell_of_slot(to, slot)] = value_bool(false);
    for (Index slot = 0; slot < from->slot_classes.count; slot++)
        if (slot_is_live(from, state, slot))
            move_cells(&move, state.cells + cell_of_slot(from, slot),
                       moved.cells + cell_of_slot(to, slot_moved(from, to, slot)),
                       1 + slot_class(from, slot)->fields.count);
    move_cells(&move, state.cells + from->machine_cell, moved.cells + to->machine_cell,
               from->cell_count - from->machine_cell);
    arena_destroy(move.scratch);
    return moved;
}
