/* Running assignments and statements on a World. */
#include "frontend/compile/moves/world.h"

/* The new value of a variable's cells, over the fluent's parameters. */
typedef struct {
    const Fluent *fluent;
    Node *is_written, *value;
} Pending;

static bool ranges_over_all(const Assignment *assignment, const Expr *index)
{
    for (size_t i = 0; index->kind == EXPR_LOCAL && i < assignment->every.count; i++)
        if (assignment->every.items[i] == index->local)
            return true;
    return false;
}

static void require(World *world, Node *condition)
{
    world->in_bounds = node_and(world->logic, world->in_bounds, condition);
}

static Pending evaluate(World *world, Node *condition, const Assignment *assignment)
{
    Logic *logic = world->logic;
    const Fluent *fluent = world->system->variables[assignment->variable];
    const Exprs *indices = &assignment->indices;
    Nodes every = {0};
    for (size_t i = 0; i < indices->count; i++) {
        if (ranges_over_all(assignment, indices->items[i])) {
            world_bind(world, indices->items[i]->local, fluent->params.items[i]);
            VEC_PUSH(logic->arena, &every, fluent->params.items[i]);
        }
    }
    Node *is_written = condition;
    for (size_t i = 0; i < indices->count; i++)
        is_written = node_and(
            logic, is_written,
            node_equal(logic, translate_term(world, indices->items[i]), fluent->params.items[i]));
    Node *value = translate_term(world, assignment->value);
    require(world, node_implies(logic, condition,
                                node_forall(logic, &every, node_fits(logic, value, fluent->type))));
    return (Pending){fluent, is_written, node_fit(logic, value, fluent->type)};
}

void world_assign(World *world, Node *condition, const Assignments *assignments)
{
    Pending *pending = ARENA_ARRAY(world->logic->arena, Pending, assignments->count);
    for (size_t i = 0; i < assignments->count; i++)
        pending[i] = evaluate(world, condition, &assignments->items[i]);
    for (size_t i = 0; i < assignments->count; i++)
        world_write(world, pending[i].is_written, pending[i].fluent, pending[i].value);
}

static Node *is_vacant(World *world, const Fluent *place)
{
    return node_equal(world->logic, world_read(world, place, NULL), world->logic->null);
}

/* From the back, so that each place sees the one before it as it was. */
static void enqueue(World *world, Node *condition, const Queue *queue, Node *event)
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

static void run_statement(World *world, Node *condition, const Statement *statement)
{
    switch (statement->kind) {
    case STATEMENT_ASSIGN: world_assign(world, condition, &statement->assignments); break;
    case STATEMENT_RAISE: world_raise(world, condition, statement->event); break;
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
