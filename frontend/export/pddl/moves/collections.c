/* Sets and folds. A set of objects is never a value, only a test of membership. A sum runs along
 * the slots, each partial sum a term over the one before: k + 1 values each, where the subsets
 * would be 2 to the k. */
#include "frontend/export/pddl/moves/world.h"

static Node *is_live_member(World *world, Node *object, Index class)
{
    return node_and(world->logic, system_is_live(world->system, object),
                    system_is_of_class(world->system, object, class));
}

static Node *matches_member(World *world, Node *object, const Pattern *pattern)
{
    const Local *member = pattern->objects.items[0];
    Node *outer = world_bind(world, member, object);
    Node *matches = translate_pattern(world, pattern, &(Nodes){0});
    world_bind(world, member, outer);
    return node_and(world->logic, is_live_member(world, object, member->type->class), matches);
}

Node *translate_membership(World *world, Node *element, const Expr *collection)
{
    Logic *logic = world->logic;
    collection = expr_without_let(collection);
    const Expr *const *operands = collection->operands.items;
    if (collection->kind == EXPR_CLASS)
        return is_live_member(world, element, collection->index);
    if (collection->kind == EXPR_MEMBERS)
        return matches_member(world, element, collection->pattern);
    if (collection->kind == EXPR_TYPE)
        return node_defined(logic, node_fit(logic, element, collection->values_of));
    if (collection->kind == EXPR_IF)
        return node_choose(logic, translate_condition(world, operands[IF_CONDITION]),
                           translate_membership(world, element, operands[IF_THEN]),
                           translate_membership(world, element, operands[IF_ELSE]));
    if (collection->kind == EXPR_FIELD && collection->type->kind == TYPE_OBJECTS)
        return node_holds(logic, world->system->fields[collection->index],
                          (Node *[]){translate_term(world, operands[0]), element});
    if (is_built_of_objects(collection))
        return built_membership(world, element, collection);
    if (!expr_applies(collection, OP_LIST) && !sequence_is_spread(world->system, collection))
        return node_compare(logic, OP_IN, element, translate_term(world, collection));
    const Elements elements = translate_elements(world, collection);
    Nodes alternatives = {0};
    for (size_t i = 0; i < elements.count; i++)
        VEC_PUSH(logic->arena, &alternatives,
                 node_and(logic, elements.items[i].is_present,
                          node_equal(logic, elements.items[i].value, element)));
    return node_any(logic, &alternatives);
}

static uint64_t most_elements(const System *system, const Expr *collection)
{
    if (collection->type->kind == TYPE_OBJECTS)
        return system->slots[collection->type->class].count;
    if (collection->kind == EXPR_TYPE)
        return type_size(collection->values_of);
    return expr_applies(collection, OP_LIST) ? collection->operands.count
                                             : collection->type->max_length;
}

static Element element_at(World *world, const Expr *collection, size_t at)
{
    Logic *logic = world->logic;
    if (collection->type->kind == TYPE_OBJECTS) {
        Node *object =
            node_constant(logic, world->system->slots[collection->type->class].items[at]);
        return (Element){translate_membership(world, object, collection), object};
    }
    if (collection->kind == EXPR_TYPE)
        return (Element){
            logic->truth,
            node_constant(logic, type_value_at(logic->model->store, collection->values_of, at))};
    Node *position = node_integer(logic, (int64_t)at);
    return (Element){node_compare(logic, OP_LESS, position, sequence_length(world, collection)),
                     sequence_item(world, collection, position)};
}

Elements translate_elements(World *world, const Expr *collection)
{
    collection = expr_without_let(collection);
    const uint64_t count = most_elements(world->system, collection);
    Elements elements = {0};
    if (count > UNROLL_MAX)
        world->system->too_large = collection;
    for (size_t i = 0; count <= UNROLL_MAX && i < count; i++)
        VEC_PUSH(world->logic->arena, &elements, element_at(world, collection, i));
    return elements;
}

Node *translate_is_inhabited(World *world, const Expr *set)
{
    Node *member = system_object_local(world->system, "member", set->type->class);
    return node_exists_one(world->logic, member, translate_membership(world, member, set));
}

Node *translate_subset(World *world, const Expr *inner, const Expr *outer)
{
    Logic *logic = world->logic;
    const Elements elements = translate_elements(world, inner);
    Nodes parts = {0};
    for (size_t i = 0; i < elements.count; i++)
        VEC_PUSH(logic->arena, &parts,
                 node_implies(logic, elements.items[i].is_present,
                              translate_membership(world, elements.items[i].value, outer)));
    return node_all(logic, &parts);
}

Node *translate_set_equality(World *world, const Expr *left, const Expr *right)
{
    if (left->type->kind == TYPE_NULL || right->type->kind == TYPE_NULL)
        return world->logic->falsity;
    return node_and(world->logic, translate_subset(world, left, right),
                    translate_subset(world, right, left));
}

Node *translate_size(World *world, const Expr *set)
{
    const Elements elements = translate_elements(world, set);
    Node *size = node_integer(world->logic, 0);
    for (size_t i = 0; i < elements.count; i++)
        size = node_named(node_count_if(world->logic, size, elements.items[i].is_present), "count");
    return size;
}

/* That the fold's variable, as it is bound, passes the filter and decides the fold. */
static Node *is_decisive(World *world, const Expr *fold)
{
    Node *verdict = translate_condition(world, fold->operands.items[FOLD_ELEMENT]);
    return node_and(world->logic, translate_condition(world, fold->operands.items[FOLD_FILTER]),
                    fold->fold == FOLD_ANY ? verdict : node_not(world->logic, verdict));
}

static Node *some_element_decides(World *world, const Expr *fold)
{
    Logic *logic = world->logic;
    const Expr *source = expr_without_let(fold->operands.items[FOLD_SOURCE]);
    if (source->kind == EXPR_TYPE || source->type->kind == TYPE_OBJECTS) {
        Node *local = world_local(world, fold->local);
        return node_exists_one(
            logic, local,
            node_and(logic, translate_membership(world, local, source), is_decisive(world, fold)));
    }
    const Elements elements = translate_elements(world, source);
    Nodes alternatives = {0};
    for (size_t i = 0; i < elements.count; i++) {
        Node *outer = world_bind(world, fold->local, elements.items[i].value);
        VEC_PUSH(logic->arena, &alternatives,
                 node_and(logic, elements.items[i].is_present, is_decisive(world, fold)));
        world_bind(world, fold->local, outer);
    }
    return node_any(logic, &alternatives);
}

Node *translate_quantifier(World *world, const Expr *fold)
{
    Node *decided = some_element_decides(world, fold);
    return fold->fold == FOLD_ANY ? decided : node_not(world->logic, decided);
}

/* A minimum or maximum is null until it has seen an element. */
static Node *accumulate(Logic *logic, FoldKind fold, Node *so_far, Node *element)
{
    if (fold == FOLD_LIST)
        element = node_unary(logic, OP_LIST, element);
    if (fold != FOLD_MIN && fold != FOLD_MAX)
        return node_binary(logic, OP_ADD, so_far, element);
    return node_if(logic, node_equal(logic, so_far, logic->null), element,
                   node_binary(logic, fold == FOLD_MIN ? OP_MIN : OP_MAX, so_far, element));
}

Node *translate_aggregate(World *world, const Expr *fold)
{
    Logic *logic = world->logic;
    const Elements elements = translate_elements(world, fold->operands.items[FOLD_SOURCE]);
    const bool is_extreme = fold->fold == FOLD_MIN || fold->fold == FOLD_MAX;
    Node *so_far = is_extreme ? logic->null
                   : fold->fold == FOLD_SUM
                       ? node_integer(logic, 0)
                       : node_constant(logic, value_sequence(logic->model->store, NULL, 0));
    for (size_t i = 0; i < elements.count; i++) {
        Node *outer = world_bind(world, fold->local, elements.items[i].value);
        Node *counts = node_and(logic, elements.items[i].is_present,
                                translate_condition(world, fold->operands.items[FOLD_FILTER]));
        Node *next = accumulate(logic, fold->fold, so_far,
                                translate_term(world, fold->operands.items[FOLD_ELEMENT]));
        so_far = node_from(
            node_named(node_if(logic, counts, next, so_far), fold_spelling(fold->fold)), fold);
        world_bind(world, fold->local, outer);
    }
    return is_extreme ? node_fit(logic, so_far, &type_any_integer) : so_far;
}
