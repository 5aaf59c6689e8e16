/* The parts of the state. A variable or an attribute is a fluent with a value, and so is a single
 * link, which may be null. Booleans and `many` links are relations. A composite state is a fluent
 * whose value is its active child, so regions stay apart instead of multiplying. */
#include "frontend/export/pddl/logic/domains.h"
#include "frontend/export/pddl/moves/system.h"

enum { MOST_WHOLE_SEQUENCES = 2000 }; /* a type with more is spread: see sequences.c */

static Fluent *add_fluent(System *system, const char *name, const char *comment, const Type *type)
{
    Fluent *fluent = ARENA_NEW(system->arena, Fluent);
    *fluent = (Fluent){(Index)system->fluents.count, name, comment, .type = type,
                       .domain = ARENA_NEW(system->arena, Domain)};
    fluent->is_relation =
        type && ((type->kind == TYPE_BOOL && !type->optional) || type->kind == TYPE_OBJECTS);
    VEC_PUSH(system->arena, &system->fluents, fluent);
    return fluent;
}

static const Values *slots_by_class(Arena *arena, const Model *model)
{
    Values *slots = ARENA_ARRAY(arena, Values, model->classes.count);
    for (Index slot = 0; slot < model->slot_classes.count; slot++) {
        const IndexVec *ancestors = &slot_class(model, slot)->ancestors;
        for (size_t i = 0; i < ancestors->count; i++)
            VEC_PUSH(arena, &slots[ancestors->items[i]], value_object(slot));
    }
    return slots;
}

Node *system_object_local(const System *system, const char *name, Index class)
{
    return node_local(system->logic, name, type_of_class(system->arena, TYPE_OBJECT, class),
                      system->slots[class]);
}

static void add_index(System *system, Fluent *fluent, const char *name, const Type *type)
{
    const Values range = type_values(system->arena, system->model->store, type);
    VEC_PUSH(system->arena, &fluent->params, node_local(system->logic, name, type, range));
}

/* The positions beyond the length hold null. */
static void spread(System *system, Index variable)
{
    Fluent *items = system->variables[variable];
    const Type *sequence = items->type;
    const int64_t max = (int64_t)sequence->max_length;
    Fluent *length = add_fluent(system, string_format(system->arena, "%s length", items->name),
                                NULL, type_range(system->arena, 0, max));
    VEC_APPEND(system->arena, &length->params, &items->params);
    system->lengths[variable] = length;

    Type *item = ARENA_COPY(system->arena, Type, sequence->element, 1);
    item->optional = true;
    items->type = item;
    add_index(system, items, "position", type_range(system->arena, 0, max - 1));
}

static void add_variable(System *system, Index index)
{
    const Variable *variable = &system->model->variables.items[index];
    const Type *type = variable->type;
    system->variables[index] = add_fluent(system, variable->name, NULL, type);
    for (size_t i = 0; i < variable->params.count; i++)
        add_index(system, system->variables[index], variable->params.items[i]->name,
                  variable->params.items[i]->type);
    if (type->kind == TYPE_SEQUENCE && !type->optional && type_size(type) > MOST_WHOLE_SEQUENCES &&
        type->max_length <= UNROLL_MAX)
        spread(system, index);
    if (variable->is_input && !system->prepared)
        system->prepared =
            add_fluent(system, "inputs are for", "the next call, once an input is set", NULL);
}

static Fluent *add_field(System *system, const Field *field)
{
    const char *name = string_format(system->arena, "%s %s",
                                     system->model->classes.items[field->owner].name, field->name);
    Fluent *fluent = add_fluent(system, name, NULL, field->type);
    VEC_PUSH(system->arena, &fluent->params, system_object_local(system, "object", field->owner));
    if (field->type->kind == TYPE_OBJECTS)
        VEC_PUSH(system->arena, &fluent->params,
                 system_object_local(system, "target", field->type->class));
    return fluent;
}

static void add_objects(System *system)
{
    const Model *model = system->model;
    if (model->classes.count > 0) {
        system->active = add_fluent(system, "active", "an object lives in this slot", &type_bool);
        VEC_PUSH(system->arena, &system->active->params, system_object_local(system, "slot", 0));
    }
    for (size_t i = 0; i < model->fields.count; i++)
        system->fields[i] = add_field(system, &model->fields.items[i]);
    for (size_t i = 0; i < model->classes.count; i++)
        if (model->classes.items[i].has_stale)
            system->stale[i] = add_fluent(
                system, string_format(system->arena, "has stale %s", model->classes.items[i].name),
                "one was deleted, and none created since", &type_bool);
}

static void add_history(System *system, Index history)
{
    const MachineState *states = system->model->states.items;
    const Index parent = states[history].parent;
    const Index end = states[history].kind == STATE_DEEP_HISTORY ? states[parent].end : parent + 1;
    StateParts *parts = &system->states[history];
    parts->was_left =
        add_fluent(system, string_format(system->arena, "%s remembers", states[history].name), NULL,
                   &type_bool);
    for (Index region = parent; region < end; region++) {
        if (states[region].kind != STATE_COMPOSITE)
            continue;
        const char *name =
            string_format(system->arena, "%s of %s", states[history].name, states[region].name);
        VEC_PUSH(system->arena, &parts->memories,
                 (Memory){region, add_fluent(system, name, NULL, NULL)});
    }
}

/* Which events can get onto the queue, and whether any are deferred on the way. */
typedef struct {
    bool *is_raised;
    bool any_raised, any_sent, any_deferred;
} Raising;

static void note_event(Raising *raising, Index event)
{
    raising->is_raised[event] = true;
    raising->any_raised = true;
}

static void note_block(Raising *raising, const Block *block)
{
    for (size_t i = 0; i < block->count; i++) {
        const Statement *statement = &block->items[i];
        if (statement->kind == STATEMENT_RAISE || statement->kind == STATEMENT_DEFER)
            note_event(raising, statement->event);
        raising->any_sent |= statement->is_sent;
        raising->any_deferred |= statement->kind == STATEMENT_DEFER;
        note_block(raising, &statement->then);
        note_block(raising, &statement->otherwise);
    }
}

static EventQueue add_queue(System *system, const char *name, size_t length)
{
    EventQueue queue = {0};
    for (size_t i = 1; i <= length; i++)
        VEC_PUSH(system->arena, &queue,
                 add_fluent(system, string_format(system->arena, "%s %zu", name, i), NULL, NULL));
    return queue;
}

static void add_run_to_completion(System *system)
{
    const Model *model = system->model;
    Raising raising = {ARENA_ARRAY(system->arena, bool, model->operations.count)};
    bool any_eventless = false;
    for (size_t i = 0; i < model->states.count; i++) {
        const MachineState *state = &model->states.items[i];
        note_block(&raising, &state->start);
        note_block(&raising, &state->entry);
        note_block(&raising, &state->exit);
        if (state->completion_event != NO_INDEX)
            note_event(&raising, state->completion_event);
        any_eventless |= state->kind == STATE_CHOICE;
    }
    for (size_t i = 0; i < model->transitions.count; i++) {
        note_block(&raising, &model->transitions.items[i].effect);
        any_eventless |= model->transitions.items[i].event == NO_INDEX;
    }
    system->is_raised = raising.is_raised;
    system->raised = add_queue(system, "raised", raising.any_raised ? MACHINE_QUEUE_LIMIT : 0);
    system->sent = add_queue(system, "sent", raising.any_sent ? MACHINE_QUEUE_LIMIT : 0);
    system->deferred =
        add_queue(system, "deferred", raising.any_deferred ? MACHINE_DEFERRED_LIMIT : 0);
    if (raising.any_raised || any_eventless)
        system->settling =
            add_fluent(system, "settling", "a call is still running to completion", &type_bool);
}

static void add_machine(System *system)
{
    for (Index i = 0; i < system->model->states.count; i++) {
        const MachineState *state = &system->model->states.items[i];
        const char *name =
            i == 0 ? "state" : string_format(system->arena, "state of %s", state->name);
        if (state->kind == STATE_COMPOSITE)
            system->states[i].child = add_fluent(system, name, NULL, NULL);
        else if (state_is_history(state))
            add_history(system, i);
    }
    add_run_to_completion(system);
}

System *system_new(Arena *arena, const Model *model)
{
    System *system = ARENA_NEW(arena, System);
    *system = (System){
        .logic = logic_new(arena, model),
        .model = model,
        .arena = arena,
        .variables = ARENA_ARRAY(arena, Fluent *, model->variables.count),
        .lengths = ARENA_ARRAY(arena, Fluent *, model->variables.count),
        .fields = ARENA_ARRAY(arena, Fluent *, model->fields.count),
        .stale = ARENA_ARRAY(arena, Fluent *, model->classes.count),
        .states = ARENA_ARRAY(arena, StateParts, model->states.count),
        .slots = slots_by_class(arena, model),
        .calls = ARENA_ARRAY(arena, IndexVec, model->operations.count),
        .fired = ARENA_ARRAY(arena, Occurrences, model->transitions.count),
    };
    for (Index i = 0; i < model->variables.count; i++)
        add_variable(system, i);
    add_objects(system);
    add_machine(system);
    return system;
}

Node *system_is_live(const System *system, Node *object)
{
    return node_holds(system->logic, system->active, &object);
}

Node *system_is_of_class(const System *system, Node *object, Index class)
{
    const Type *known = object->type;
    if (known && known->kind == TYPE_OBJECT && class_is_a(system->model, known->class, class))
        return system->logic->truth;
    const Values *slots = &system->slots[class];
    const Value pool = value_sequence(system->model->store, slots->items, slots->count);
    return node_compare(system->logic, OP_IN, object, node_constant(system->logic, pool));
}

Node *system_state_name(const System *system, Index state)
{
    return node_constant(
        system->logic, value_symbol(system->model->store, system->model->states.items[state].name));
}

Node *system_event_name(const System *system, Index operation)
{
    return node_constant(
        system->logic,
        value_symbol(system->model->store, system->model->operations.items[operation].name));
}
