/* Membership in the sets of objects that operators, comprehensions and closures build. */
#include "frontend/export/pddl/moves/world.h"

bool is_built_of_objects(const Expr *collection)
{
    if (!type_holds_objects(collection->type))
        return false;
    return collection->kind == EXPR_FOLD ||
           (collection->kind == EXPR_OPERATOR && collection->op >= OP_SET &&
            collection->op <= OP_SYMMETRIC_DIFFERENCE);
}

/* That the fold gives the element, or a collection with it, when its variable is `item`. */
static Node *yields(World *world, const Expr *fold, Node *item, Node *element)
{
    const Expr *given = fold->operands.items[FOLD_ELEMENT];
    const bool is_single = fold->fold == FOLD_LIST || given->type->kind == TYPE_OBJECT;
    Node *outer = world_bind(world, fold->local, item);
    Node *counts = translate_condition(world, fold->operands.items[FOLD_FILTER]);
    Node *is_it = is_single ? node_equal(world->logic, translate_term(world, given), element)
                            : translate_membership(world, element, given);
    world_bind(world, fold->local, outer);
    return node_and(world->logic, counts, is_it);
}

static Node *yielded_by_some(World *world, const Expr *fold, const Elements *items, Node *element)
{
    Logic *logic = world->logic;
    Nodes alternatives = {0};
    for (size_t i = 0; i < items->count; i++)
        VEC_PUSH(logic->arena, &alternatives,
                 node_and(logic, items->items[i].is_present,
                          yields(world, fold, items->items[i].value, element)));
    return node_any(logic, &alternatives);
}

/* For each slot, that it is reached in at most k steps; no path needs more than there are slots. */
static Node *closure_membership(World *world, Node *element, const Expr *closure)
{
    Logic *logic = world->logic;
    const Values *slots = &world->system->slots[closure->type->class];
    if (slots->count > CLOSURE_MAX_SLOTS ||
        expr_may_fault(logic->model, closure->operands.items[FOLD_ELEMENT])) {
        world->system->too_large = closure;
        return logic->falsity;
    }
    const Elements starts = translate_elements(world, closure->operands.items[FOLD_SOURCE]);
    Elements reached = {0};
    for (size_t steps = 0; steps < slots->count; steps++) {
        Elements further = {0};
        for (size_t i = 0; i < slots->count; i++) {
            Node *object = node_constant(logic, slots->items[i]);
            Node *is_reached = node_or(logic, yielded_by_some(world, closure, &starts, object),
                                       yielded_by_some(world, closure, &reached, object));
            VEC_PUSH(logic->arena, &further, (Element){node_named(is_reached, "reached"), object});
        }
        reached = further;
    }
    Nodes alternatives = {0};
    for (size_t i = 0; i < reached.count; i++)
        VEC_PUSH(logic->arena, &alternatives,
                 node_and(logic, reached.items[i].is_present,
                          node_equal(logic, reached.items[i].value, element)));
    return node_any(logic, &alternatives);
}

static Node *algebra_membership(World *world, Node *element, const Expr *set)
{
    Logic *logic = world->logic;
    Node *left = translate_membership(world, element, set->operands.items[0]);
    if (set->op == OP_SET_OF)
        return left;
    Node *right = translate_membership(world, element, set->operands.items[1]);
    switch (set->op) {
    case OP_UNION: return node_or(logic, left, right);
    case OP_INTERSECTION: return node_and(logic, left, right);
    case OP_DIFFERENCE: return node_unless(logic, left, right);
    default: return node_choose(logic, left, node_not(logic, right), right);
    }
}

Node *built_membership(World *world, Node *element, const Expr *collection)
{
    Logic *logic = world->logic;
    if (collection->kind == EXPR_FOLD && collection->fold == FOLD_CLOSURE)
        return closure_membership(world, element, collection);
    if (collection->kind == EXPR_FOLD) {
        const Elements items = translate_elements(world, collection->operands.items[FOLD_SOURCE]);
        return yielded_by_some(world, collection, &items, element);
    }
    if (collection->op != OP_SET)
        return algebra_membership(world, element, collection);
    Nodes alternatives = {0};
    for (size_t i = 0; i < collection->operands.count; i++)
        VEC_PUSH(logic->arena, &alternatives,
                 node_equal(logic, translate_term(world, collection->operands.items[i]), element));
    return node_any(logic, &alternatives);
}
