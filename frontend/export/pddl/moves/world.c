#include "frontend/export/pddl/moves/world.h"

#include "frontend/export/pddl/logic/domains.h"

World world_new(System *system)
{
    return (World){system, system->logic, .in_bounds = system->logic->truth,
                   .faults = system->logic->falsity};
}

static Content *find_content(const World *world, const Fluent *fluent)
{
    const Index at = intern_find_bytes(&world->fluent_ids, &fluent->id, sizeof fluent->id);
    return at == NO_INDEX ? NULL : &world->contents.items[at];
}

static Content *content_of(World *world, const Fluent *fluent)
{
    Arena *arena = world->system->arena;
    const Interned at = intern_bytes(arena, &world->fluent_ids, &fluent->id, sizeof fluent->id);
    if (at.is_new) {
        Node *read = node_read(world->logic, fluent, fluent->params.items);
        VEC_PUSH(arena, &world->contents, (Content){fluent, read, read});
    }
    return &world->contents.items[at.index];
}

void world_assume(World *world, const Fluent *fluent, Node *value)
{
    *content_of(world, fluent) = (Content){fluent, value, value};
}

void world_assume_active(World *world, Index state)
{
    const System *system = world->system;
    for (; state != 0; state = system->model->states.items[state].parent) {
        const Fluent *region = system->states[system->model->states.items[state].parent].child;
        if (region)
            world_assume(world, region, system_state_name(system, state));
    }
}

Node *world_read(World *world, const Fluent *fluent, Node *const *indices)
{
    const Content *content = find_content(world, fluent);
    if (!content)
        return node_read(world->logic, fluent, indices);
    return node_replace(world->logic, content->now, fluent->params.items, indices,
                        fluent->params.count);
}

Node *world_read_before(World *world, const Fluent *fluent)
{
    const Content *content = find_content(world, fluent);
    return content ? content->before : node_read(world->logic, fluent, NULL);
}

void world_write(World *world, Node *condition, const Fluent *fluent, Node *value)
{
    Content *content = content_of(world, fluent);
    content->now = node_if(world->logic, condition, value, content->now);
}

Node *world_was_active(World *world, Index state)
{
    const System *system = world->system;
    if (state == 0 || state_is_history(&system->model->states.items[state]))
        return state == 0 ? world->logic->truth : world->logic->falsity;
    const Index parent = system->model->states.items[state].parent;
    const Fluent *region = system->states[parent].child;
    if (!region)
        return world_was_active(world, parent);
    return node_equal(world->logic, world_read_before(world, region),
                      system_state_name(system, state));
}

Node *world_is_active(World *world, Index state)
{
    const Index at = intern_find_bytes(&world->state_ids, &state, sizeof state);
    return at == NO_INDEX ? world_was_active(world, state) : world->activities.items[at];
}

void world_set_active(World *world, Index state, Node *activity)
{
    const Interned at = intern_bytes(world->system->arena, &world->state_ids, &state, sizeof state);
    if (at.is_new)
        VEC_PUSH(world->system->arena, &world->activities, activity);
    world->activities.items[at.index] = activity;
}

void world_finish(World *world, Move *move)
{
    Logic *logic = world->logic;
    if (world->system->faults)
        world->system->faults =
            node_or(logic, world->system->faults,
                    node_exists(logic, &move->params, node_and(logic, move->guard, world->faults)));
    move->guard = node_and(world->logic, move->guard, world->in_bounds);
    for (size_t i = 0; i < world->contents.count; i++) {
        const Content *content = &world->contents.items[i];
        const Nodes *params = &content->fluent->params;
        if (content->now != content->before)
            VEC_PUSH(
                world->system->arena, &move->updates,
                (Update){*params, world->logic->truth, content->fluent, *params, content->now});
    }
}

Node *world_bind(World *world, const Local *local, Node *meaning)
{
    Nodes *bindings = &world->system->bindings;
    while (bindings->count <= local->number)
        VEC_PUSH(world->system->arena, bindings, NULL);
    Node *before = bindings->items[local->number];
    bindings->items[local->number] = meaning;
    return before;
}

static Values range_of(System *system, const Local *local)
{
    const Type *type = local->type;
    if (type->kind == TYPE_OBJECT)
        return system->slots[type->class];
    if (local->arguments.count > 0)
        return local->arguments;
    Values range = {0};
    if (type->kind == TYPE_STALE)
        VEC_PUSH(system->arena, &range, value_stale(type->class));
    else if (type_size(type) > DOMAIN_MAX_VALUES)
        system->too_large = expr_local(system->model->store, local);
    else
        range = type_values(system->arena, system->model->store, type);
    return range;
}

Node *world_local(World *world, const Local *local)
{
    Node *meaning = world_bind(world, local, NULL);
    if (!meaning)
        meaning =
            node_local(world->logic, local->name, local->type, range_of(world->system, local));
    world_bind(world, local, meaning);
    return meaning;
}
