/* What the system picks is a parameter of the move, like an argument. */
#include "frontend/export/pddl/moves/world.h"

#include "frontend/export/pddl/openness.h"
#include "frontend/language/typing.h"

static void add_contained(Arena *arena, const Type *type, const Values *more, Values *range)
{
    for (size_t i = 0; i < more->count; i++)
        if (type_contains(type, more->items[i]) &&
            value_find(range->items, range->count, more->items[i]) == NO_INDEX)
            VEC_PUSH(arena, range, more->items[i]);
}

/* What is picked from a collection has most likely been put there as an argument. */
static Values range_of_pick(const System *system, const Local *name)
{
    const Model *model = system->model;
    if (pick_is_listed_in_full(name))
        return type_values(system->arena, model->store, name->type);
    Values range = {0};
    VEC_APPEND(system->arena, &range, &name->arguments);
    for (size_t i = 0; name->sources.count > 0 && i < model->operations.count; i++) {
        const Locals *params = &model->operations.items[i].params;
        for (size_t k = 0; k < params->count; k++)
            add_contained(system->arena, name->type, &params->items[k]->arguments, &range);
    }
    return range;
}

void system_declare_picks(System *system, const Locals *names)
{
    World world = world_new(system);
    for (size_t i = 0; i < names->count; i++) {
        const Local *name = names->items[i];
        if (type_is_data(name->type))
            world_bind(
                &world, name,
                node_local(system->logic, name->name, name->type, range_of_pick(system, name)));
    }
}

static Node *translate_choices(World *world, const Choices *choices, Nodes *chosen)
{
    Node *are_allowed = translate_condition(world, choices->where);
    for (size_t i = 0; i < choices->names.count; i++) {
        Node *name = world_local(world, choices->names.items[i]);
        VEC_PUSH(world->logic->arena, chosen, name);
        if (choices->names.items[i]->type->kind == TYPE_OBJECT)
            are_allowed = node_and(world->logic, system_is_live(world->system, name), are_allowed);
    }
    return are_allowed;
}

Node *translate_has_choice(World *world, const Choices *choices, Node *also)
{
    Nodes chosen = {0};
    Node *are_allowed = translate_choices(world, choices, &chosen);
    return node_exists(world->logic, &chosen, node_and(world->logic, are_allowed, also));
}

Node *translate_choice_faults(World *world, const Choices *choices, Node *then)
{
    Node *faults =
        node_or(world->logic, translate_faults(world, choices->where),
                node_and(world->logic, translate_condition(world, choices->where), then));
    return translate_has_choice(world, &(Choices){choices->names}, faults);
}

void move_add_choices(World *world, Move *move, const Choices *choices)
{
    if (choices->names.count == 0)
        return;
    Arena *arena = world->logic->arena;
    Nodes params = {0};
    VEC_APPEND(arena, &params, &((Nodes){move->params.items, move->argument_count}));
    move->guard = node_and(world->logic, move->guard, translate_choices(world, choices, &params));
    for (size_t i = move->argument_count; i < move->params.count; i++)
        VEC_PUSH(arena, &params, move->params.items[i]);
    move->params = params;
    move->argument_count += choices->names.count;
    move->meaning.choice_count += choices->names.count;
}
