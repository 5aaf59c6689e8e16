/* From the interpreter's cells to the values of the fluents. */
#include "frontend/export/pddl/moves/system.h"

typedef struct {
    Arena *arena;
    const System *system;
    State state;
    Settings settings;
} Conversion;

/* A relation that does not hold has no setting. */
static void add(Conversion *conversion, Fluent *fluent, const Value *indices, Value value)
{
    if (!fluent->is_relation || value_is_true(value))
        VEC_PUSH(conversion->arena, &conversion->settings,
                 (Setting){fluent,
                           ARENA_COPY(conversion->arena, Value, indices, fluent->params.count),
                           value});
}

/* `indices` has room for the position. */
static void add_spread(Conversion *conversion, Index variable, Value *indices,
                       const Sequence *sequence)
{
    Fluent *items = conversion->system->variables[variable];
    const Values *positions = &VEC_LAST(&items->params)->range;
    add(conversion, conversion->system->lengths[variable], indices,
        value_integer((int64_t)sequence->count));
    for (size_t i = 0; i < positions->count; i++) {
        indices[items->params.count - 1] = positions->items[i];
        add(conversion, items, indices, i < sequence->count ? sequence->items[i] : NULL_VALUE);
    }
}

static void add_variable(Conversion *conversion, Index index)
{
    const System *system = conversion->system;
    const Variable *variable = &system->model->variables.items[index];
    Value *indices = ARENA_ARRAY(conversion->arena, Value, variable->params.count + 1);
    for (size_t i = 0; i < variable->cell_count; i++) {
        const Value value = conversion->state.cells[variable->first_cell + i];
        cell_arguments(system->model->store, &variable->params, i, indices);
        if (system->lengths[index])
            add_spread(conversion, index, indices, value.sequence);
        else
            add(conversion, system->variables[index], indices, value);
    }
}

static void add_object(Conversion *conversion, Index slot)
{
    const System *system = conversion->system;
    const IndexVec *fields = &slot_class(system->model, slot)->fields;
    const Value object = value_object(slot);
    add(conversion, system->active, &object, value_bool(true));
    for (size_t i = 0; i < fields->count; i++) {
        Fluent *fluent = system->fields[fields->items[i]];
        const Value value =
            conversion->state.cells[cell_of_field(system->model, slot, fields->items[i])];
        if (fluent->type->kind != TYPE_OBJECTS)
            add(conversion, fluent, &object, value);
        for (size_t k = 0; fluent->type->kind == TYPE_OBJECTS && k < value.sequence->count; k++)
            add(conversion, fluent, (Value[]){object, value.sequence->items[k]}, value_bool(true));
    }
}

/* The child of the region that is, or contains, one of the states; or null. */
static Value child_among(const System *system, Index region, Value states)
{
    const Model *model = system->model;
    for (size_t i = 0; states.kind == VALUE_SEQUENCE && i < states.sequence->count; i++) {
        Index state = (Index)states.sequence->items[i].integer;
        if (!state_properly_contains(model, region, state))
            continue;
        while (model->states.items[state].parent != region)
            state = model->states.items[state].parent;
        return system_state_name(system, state)->value;
    }
    return NULL_VALUE;
}

static void add_state(Conversion *conversion, Index state)
{
    const System *system = conversion->system;
    const StateParts *parts = &system->states[state];
    const Value *cells = conversion->state.cells;
    if (parts->child)
        add(conversion, parts->child, NULL,
            child_among(system, state, cells[cell_of_configuration(system->model)]));
    if (!parts->was_left)
        return;
    const Value remembered = cells[cell_of_history(system->model, state)];
    add(conversion, parts->was_left, NULL, value_bool(remembered.kind != VALUE_NULL));
    for (size_t i = 0; i < parts->memories.count; i++)
        add(conversion, parts->memories.items[i].child, NULL,
            child_among(system, parts->memories.items[i].region, remembered));
}

static void add_queues(Conversion *conversion)
{
    const System *system = conversion->system;
    for (size_t i = 0; i < system->raised.count; i++)
        add(conversion, system->raised.items[i], NULL, NULL_VALUE);
    for (size_t i = 0; i < system->sent.count; i++)
        add(conversion, system->sent.items[i], NULL, NULL_VALUE);
    for (size_t i = 0; i < system->deferred.count; i++) {
        const Sequence *events = conversion->state.cells[cell_of_deferred(system->model)].sequence;
        add(conversion, system->deferred.items[i], NULL,
            i < events->count ? system_event_name(system, (Index)events->items[i].integer)->value
                              : NULL_VALUE);
    }
}

Settings system_settings(Arena *arena, const System *system, State state)
{
    const Model *model = system->model;
    Conversion conversion = {arena, system, state};
    for (Index i = 0; i < model->states.count; i++)
        add_state(&conversion, i);
    for (Index i = 0; i < model->variables.count; i++)
        add_variable(&conversion, i);
    for (Index slot = 0; slot < model->slot_classes.count; slot++)
        if (slot_is_live(model, state, slot))
            add_object(&conversion, slot);
    for (Index i = 0; i < model->classes.count; i++)
        if (system->stale[i])
            add(&conversion, system->stale[i], NULL, state.cells[cell_of_stale(model, i)]);
    add_queues(&conversion);
    if (system->prepared)
        add(&conversion, system->prepared, NULL, NULL_VALUE);
    return conversion.settings;
}
