/* Running assignments and statements on a World. */
#include "frontend/export/pddl/moves/world.h"

/* The new value of a variable's cells, over the fluent's parameters. */
typedef struct {
    const Fluent *fluent;
    Node *is_written, *value;
} Pending;

static void require(World *world, Node *condition)
{
    world->in_bounds = node_and(world->logic, world->in_bounds, condition);
}

/* Where an assignment writes, over the fluent's parameters. */
typedef struct {
    Node *condition, *is_written;
    Nodes every;
} Place;

static Place place_of(World *world, Node *condition, const Assignment *assignment)
{
    Logic *logic = world->logic;
    Node *const *params = world->system->variables[assignment->variable]->params.items;
    const Exprs *indices = &assignment->indices;
    Place place = {condition, condition};
    for (size_t i = 0; i < indices->count; i++) {
        if (expr_is_any(indices->items[i], &assignment->every)) {
            world_bind(world, indices->items[i]->local, params[i]);
            VEC_PUSH(logic->arena, &place.every, params[i]);
        }
    }
    for (size_t i = 0; i < indices->count; i++)
        place.is_written =
            node_and(logic, place.is_written,
                     node_equal(logic, translate_term(world, indices->items[i]), params[i]));
    return place;
}

static void require_at(World *world, const Place *place, Node *condition)
{
    require(world, node_implies(world->logic, place->condition,
                                node_forall(world->logic, &place->every, condition)));
}

static Pending pending_value(World *world, const Place *place, const Fluent *fluent, Node *value)
{
    require_at(world, place, node_fits(world->logic, value, fluent->type));
    return (Pending){fluent, place->is_written, node_fit(world->logic, value, fluent->type)};
}

static Pending pending_items(World *world, const Place *place, const Assignment *assignment)
{
    Logic *logic = world->logic;
    const Fluent *items = world->system->variables[assignment->variable];
    const Type *element = logic->model->variables.items[assignment->variable].type->element;
    Node *position = VEC_LAST(&items->params);
    Node *is_used =
        node_compare(logic, OP_LESS, position, sequence_length(world, assignment->value));
    Node *item = sequence_item(world, assignment->value, position);
    const Type *given = assignment->value->type->element;
    if (given && !type_within(logic->model->store, given, element))
        require_at(world, place,
                   node_forall(logic, &(Nodes){&position, 1, 1},
                               node_implies(logic, is_used, node_fits(logic, item, element))));
    return (Pending){items, place->is_written,
                     node_if(logic, is_used, node_fit(logic, item, items->type), logic->null)};
}

void world_assign(World *world, Node *condition, const Assignments *assignments)
{
    const System *system = world->system;
    VEC(Pending) pending = {0};
    for (size_t i = 0; i < assignments->count; i++) {
        const Assignment *assignment = &assignments->items[i];
        const Fluent *length = system->lengths[assignment->variable];
        const Place place = place_of(world, condition, assignment);
        if (length) {
            VEC_PUSH(
                system->arena, &pending,
                pending_value(world, &place, length, sequence_length(world, assignment->value)));
            VEC_PUSH(system->arena, &pending, pending_items(world, &place, assignment));
        } else {
            VEC_PUSH(system->arena, &pending,
                     pending_value(world, &place, system->variables[assignment->variable],
                                   translate_term(world, assignment->value)));
        }
    }
    for (size_t i = 0; i < pending.count; i++)
        world_write(world, pending.items[i].is_written, pending.items[i].fluent,
                    pending.items[i].value);
}

static Node *is_vacant(World *world, const Fluent *place)
{
    return node_equal(world->logic, world_read(world, place, NULL), world->logic->null);
}

/* From the back, so that each place sees the one before it as it was. */
static void enqueue(World *world, Node *condition, const EventQueue *queue, Node *event)
{
    Logic *logic = world->logic;
    require(world, node_implies(logic, condition, is_vacant(world, VEC_LAST(queue))));
    for (size_t i = queue->count; i-- > 0;) {
        Node *is_next = node_and(logic, condition, is_vacant(world, queue->items[i]));
        if (i > 0)
            is_next = node_unless(logic, is_next, is_vacant(world, queue->items[i - 1]));
        world_write(world, is_next, queue->items[i], event);
    }
}

void world_raise(World *world, Node *condition, Index event)
{
    enqueue(world, condition, &world->system->raised, system_event_name(world->system, event));
}

static void recall(World *world, Node *condition)
{
    const System *system = world->system;
    for (size_t i = 0; i < system->deferred.count; i++) {
        const Fluent *place = system->deferred.items[i];
        enqueue(world, node_unless(world->logic, condition, is_vacant(world, place)),
                &system->raised, world_read(world, place, NULL));
        world_write(world, condition, place, world->logic->null);
    }
}

static void note_faults(World *world, Node *condition, const Statement *statement)
{
    Logic *logic = world->logic;
    Node *faults = node_or(logic, translate_assignment_faults(world, &statement->assignments),
                           translate_faults(world, statement->condition));
    Node *is_run = node_and(logic, condition, world->in_bounds);
    world->faults = node_or(logic, world->faults, node_and(logic, is_run, faults));
}

static void run_statement(World *world, Node *condition, const Statement *statement)
{
    if (world->system->faults)
        note_faults(world, condition, statement);
    switch (statement->kind) {
    case STATEMENT_ASSIGN: world_assign(world, condition, &statement->assignments); break;
    case STATEMENT_RAISE:
        enqueue(world, condition,
                statement->is_sent ? &world->system->sent : &world->system->raised,
                system_event_name(world->system, statement->event));
        break;
    case STATEMENT_RECALL: recall(world, condition); break;
    case STATEMENT_ACTION: break;
    case STATEMENT_DEFER:
        enqueue(world, condition, &world->system->deferred,
                system_event_name(world->system, statement->event));
        break;
    case STATEMENT_IF: {
        Node *test = translate_condition(world, statement->condition);
        world_run(world, node_and(world->logic, condition, test), &statement->then);
        world_run(world, node_unless(world->logic, condition, test), &statement->otherwise);
        break;
    }
    }
}

void world_run(World *world, Node *condition, const Block *block)
{
    for (size_t i = 0; condition != world->logic->falsity && i < block->count; i++)
        run_statement(world, condition, &block->items[i]);
}
