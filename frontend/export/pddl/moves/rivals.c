/* The guard against ambiguity. Another match plainly does the same if it gives the same values, and
 * each object that is changed or returned is the same one or its twin: swapping twins changes
 * nothing. Symmetries that go deeper are missed, so the guard may refuse a call that is not
 * ambiguous. */
#include "frontend/export/pddl/moves/world.h"

typedef struct {
    System *system;
    Logic *logic;
    const Nodes *objects;
    Nodes rivals; /* for each object, the other match's */
    Nodes agreements;
} Comparison;

static Node *equivalent(Logic *logic, Node *a, Node *b)
{
    return node_choose(logic, a, b, node_not(logic, b));
}

static Node *is_linked(Logic *logic, const Fluent *link, Node *source, Node *target)
{
    if (link->is_relation)
        return node_holds(logic, link, (Node *[]){source, target});
    return node_equal(logic, node_read(logic, link, &source), target);
}

static Node *agree_in_field(const System *system, Index index, Node *a, Node *b)
{
    Logic *logic = system->logic;
    const Field *field = &system->model->fields.items[index];
    const Fluent *fluent = system->fields[index];
    Node *agree = logic->truth;
    if (field_is_link(field)) {
        Node *other = system_object_local(system, "source", field->owner);
        Node *differ = node_not(logic, equivalent(logic, is_linked(logic, fluent, other, a),
                                                  is_linked(logic, fluent, other, b)));
        agree = node_not(logic, node_exists_one(logic, other, differ));
    }
    if (!classes_overlap(system->model, field->owner, a->type->class))
        return agree;
    const bool is_many = field->type->kind == TYPE_OBJECTS;
    Node *target = is_many ? system_object_local(system, "target", field->type->class) : NULL;
    Node *of_a = node_read(logic, fluent, (Node *[]){a, target});
    Node *of_b = node_read(logic, fluent, (Node *[]){b, target});
    Node *same = node_equal(logic, of_a, of_b);
    if (is_many)
        return node_and(logic, agree, node_forall(logic, &(Nodes){&target, 1, 1}, same));
    return node_and(logic, agree,
                    node_implies(logic, system_is_of_class(system, a, field->owner), same));
}

static Node *are_twins(const System *system, Node *a, Node *b)
{
    Logic *logic = system->logic;
    Nodes parts = {0};
    for (Index class = 0; class < system->model->classes.count; ++class)
        if (classes_overlap(system->model, class, a->type->class))
            VEC_PUSH(logic->arena, &parts,
                     equivalent(logic, system_is_of_class(system, a, class),
                                system_is_of_class(system, b, class)));
    for (Index field = 0; field < system->model->fields.count; field++)
        VEC_PUSH(logic->arena, &parts, agree_in_field(system, field, a, b));
    return node_all(logic, &parts);
}

static Node *for_rivals(const Comparison *comparison, Node *node)
{
    return node_replace(comparison->logic, node, comparison->objects->items,
                        comparison->rivals.items, comparison->rivals.count);
}

static void compare_objects_in(Comparison *comparison, const Node *node)
{
    Logic *logic = comparison->logic;
    for (size_t i = 0; i < comparison->objects->count; i++) {
        Node *object = comparison->objects->items[i];
        Node *rival = comparison->rivals.items[i];
        if (nodes_contain(&node->free, object))
            VEC_PUSH(logic->arena, &comparison->agreements,
                     node_or(logic, node_equal(logic, object, rival),
                             are_twins(comparison->system, object, rival)));
    }
}

static void compare_value(Comparison *comparison, Node *value, bool is_data)
{
    Node *rival = for_rivals(comparison, value);
    if (!is_data)
        compare_objects_in(comparison, value);
    else if (rival != value)
        VEC_PUSH(comparison->logic->arena, &comparison->agreements,
                 node_equal(comparison->logic, value, rival));
}

static bool is_data(const Type *type)
{
    return type && type->kind != TYPE_OBJECT && type->kind != TYPE_OBJECTS;
}

static void compare_update(Comparison *comparison, const Update *update)
{
    compare_objects_in(comparison, update->condition);
    for (size_t i = 0; i < update->indices.count; i++)
        compare_objects_in(comparison, update->indices.items[i]);
    if (update->value)
        compare_value(comparison, update->value,
                      update->locals.count == 0 && is_data(update->fluent->type));
}

static void compare_result(Comparison *comparison, const Expr *result)
{
    World world = world_new(comparison->system);
    if (result->type->kind == TYPE_OBJECTS)
        compare_objects_in(comparison, translate_is_inhabited(&world, result));
    else
        compare_value(comparison, translate_term(&world, result), is_data(result->type));
}

Node *system_has_no_rival(System *system, const Case *taken, const Move *move, const Nodes *objects)
{
    Logic *logic = system->logic;
    Comparison comparison = {system, logic, objects};
    for (size_t i = 0; i < objects->count; i++)
        VEC_PUSH(logic->arena, &comparison.rivals, node_local_like(logic, objects->items[i]));
    for (size_t i = 0; i < move->updates.count; i++)
        compare_update(&comparison, &move->updates.items[i]);
    for (size_t i = 0; i < taken->returns.count; i++)
        compare_result(&comparison, taken->returns.items[i].value);

    World world = world_new(system);
    Node *is_match = translate_pattern(&world, &taken->rule.match, &(Nodes){0});
    is_match = for_rivals(
        &comparison, node_and(logic, is_match, translate_condition(&world, taken->choices.where)));
    Node *is_rival = node_unless(logic, is_match, node_all(logic, &comparison.agreements));
    const char *name = string_format(logic->arena, "%s is ambiguous", move->name);
    return node_not(logic, node_named(node_exists(logic, &comparison.rivals, is_rival), name));
}
