/* From the model's expressions to terms and conditions. */
#include "frontend/export/pddl/moves/world.h"

static bool is_set(const Expr *expr)
{
    return expr->type->kind == TYPE_OBJECTS;
}

static Node *const *translate_operands(World *world, const Expr *expr)
{
    Node **operands = ARENA_ARRAY(world->logic->arena, Node *, expr->operands.count);
    for (size_t i = 0; i < expr->operands.count; i++)
        operands[i] = translate_term(world, expr->operands.items[i]);
    return operands;
}

Node *translate_pattern(World *world, const Pattern *pattern, Nodes *objects)
{
    Nodes parts = {0};
    for (size_t i = 0; i < pattern->objects.count; i++) {
        Node *object = world_local(world, pattern->objects.items[i]);
        VEC_PUSH(world->logic->arena, objects, object);
        VEC_PUSH(world->logic->arena, &parts, system_is_live(world->system, object));
    }
    for (size_t i = 0; i < pattern->clauses.count; i++) {
        const Clause *clause = &pattern->clauses.items[i];
        Node *condition = translate_condition(world, clause->condition);
        if (clause->kind == CLAUSE_SOME)
            node_named(condition, string_format(world->logic->arena, "has some %s", clause->name));
        else if (clause->name)
            node_named(condition->kind == NODE_NOT ? node_operand(condition, 0) : condition,
                       clause->name);
        VEC_PUSH(world->logic->arena, &parts, condition);
    }
    return node_all(world->logic, &parts);
}

/* The pattern's objects may be bound outside as well, as when a target asks whether the case that
 * it is about has another match. Here they are new. */
Node *translate_match(World *world, const Pattern *pattern)
{
    Node **outer = ARENA_ARRAY(world->logic->arena, Node *, pattern->objects.count);
    for (size_t i = 0; i < pattern->objects.count; i++) {
        outer[i] = world_local(world, pattern->objects.items[i]);
        if (outer[i]->kind != NODE_LOCAL)
            world_bind(world, pattern->objects.items[i], NULL);
    }
    Nodes objects = {0};
    Node *is_match = translate_pattern(world, pattern, &objects);
    for (size_t i = 0; i < pattern->objects.count; i++)
        world_bind(world, pattern->objects.items[i], outer[i]);
    return node_exists(world->logic, &objects, is_match);
}

/* `len(s) > 0` and its kin need no counting. NULL for any other comparison. */
static Node *as_emptiness_test(World *world, const Expr *comparison)
{
    const Expr *size = expr_without_let(comparison->operands.items[0]);
    const Expr *bound = comparison->operands.items[1];
    if (!expr_applies(size, OP_LEN) || !is_set(size->operands.items[0]) ||
        bound->kind != EXPR_CONSTANT || bound->value.kind != VALUE_INTEGER)
        return NULL;
    const ExprOperator op = comparison->op;
    if (bound->value.integer != (op == OP_LESS || op == OP_GREATER_EQUAL))
        return NULL;
    Node *is_inhabited = translate_is_inhabited(world, size->operands.items[0]);
    const bool wants_some = op == OP_NOT_EQUAL || op == OP_GREATER || op == OP_GREATER_EQUAL;
    return wants_some ? is_inhabited : node_not(world->logic, is_inhabited);
}

static Node *translate_equality(World *world, const Expr *left, const Expr *right)
{
    if (is_set(left) || is_set(right))
        return translate_set_equality(world, left, right);
    const bool can_be_null = left->type->optional || right->type->optional;
    if (!can_be_null &&
        (sequence_is_spread(world->system, left) || sequence_is_spread(world->system, right)))
        return sequence_equality(world, left, right);
    return node_equal(world->logic, translate_term(world, left), translate_term(world, right));
}

static bool compares_object_sets(const Expr *expr)
{
    return (expr->op == OP_SUBSET || expr->op == OP_PROPER_SUBSET) &&
           (is_set(expr->operands.items[0]) || is_set(expr->operands.items[1]));
}

static Node *translate_comparison(World *world, const Expr *expr)
{
    Logic *logic = world->logic;
    const Expr *left = expr->operands.items[0];
    const Expr *right = expr->operands.items[1];
    if (expr->op == OP_IN)
        return translate_membership(world, translate_term(world, left), right);
    if (compares_object_sets(expr))
        return node_unless(logic, translate_subset(world, left, right),
                           expr->op == OP_SUBSET ? logic->falsity
                                                 : translate_subset(world, right, left));
    Node *emptiness = as_emptiness_test(world, expr);
    if (emptiness)
        return emptiness;
    const bool has_reals = left->type->kind == TYPE_REAL || right->type->kind == TYPE_REAL;
    if ((expr->op != OP_EQUAL && expr->op != OP_NOT_EQUAL) || has_reals)
        return node_is_true(
            logic, node_from(node_apply(logic, expr, translate_operands(world, expr)), expr));
    Node *equal = translate_equality(world, left, right);
    return expr->op == OP_EQUAL ? equal : node_not(logic, equal);
}

static Node *translate_connective(World *world, const Expr *expr)
{
    Nodes parts = {0};
    for (size_t i = 0; i < expr->operands.count; i++)
        VEC_PUSH(world->logic->arena, &parts, translate_condition(world, expr->operands.items[i]));
    return expr->kind == EXPR_AND ? node_all(world->logic, &parts) : node_any(world->logic, &parts);
}

/* Whether the expression is, by its form, a condition rather than a term. */
static bool is_condition(const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_OPERATOR:
        return expr->op == OP_NOT || operator_compares(expr->op) || compares_object_sets(expr);
    case EXPR_FOLD: return expr->fold == FOLD_ALL || expr->fold == FOLD_ANY;
    case EXPR_ACTIVE:
    case EXPR_AND:
    case EXPR_OR:
    case EXPR_MATCH:
    case EXPR_FAILS: return true;
    default: return false;
    }
}

static Node *condition_of(World *world, const Expr *expr)
{
    Logic *logic = world->logic;
    const Expr *const *operands = expr->operands.items;
    if (expr->kind == EXPR_LET)
        return node_named(translate_condition(world, operands[0]), expr->name);
    if (expr->kind == EXPR_IF)
        return node_choose(logic, translate_condition(world, operands[IF_CONDITION]),
                           translate_condition(world, operands[IF_THEN]),
                           translate_condition(world, operands[IF_ELSE]));
    if (!is_condition(expr))
        return node_is_true(logic, translate_term(world, expr));
    switch (expr->kind) {
    case EXPR_ACTIVE: return world_is_active(world, expr->index);
    case EXPR_FOLD: return translate_quantifier(world, expr);
    case EXPR_MATCH: return translate_match(world, expr->pattern);
    case EXPR_FAILS:
        return node_unless(logic, translate_has_value(world, operands[0]),
                           translate_condition(world, operands[0]));
    case EXPR_OPERATOR:
        return expr->op == OP_NOT ? node_not(logic, translate_condition(world, operands[0]))
                                  : translate_comparison(world, expr);
    default: return translate_connective(world, expr);
    }
}

Node *translate_condition(World *world, const Expr *expr)
{
    return expr ? node_from(condition_of(world, expr), expr) : world->logic->truth;
}

static Node *translate_type(World *world, const Expr *expr)
{
    const Elements elements = translate_elements(world, expr);
    Value *values = ARENA_ARRAY(world->logic->arena, Value, elements.count);
    for (size_t i = 0; i < elements.count; i++)
        values[i] = elements.items[i].value->value;
    return node_constant(world->logic,
                         value_sequence(world->system->model->store, values, elements.count));
}

static Node *term_of(World *world, const Expr *expr)
{
    Logic *logic = world->logic;
    const System *system = world->system;
    const Expr *const *operands = expr->operands.items;
    if (is_condition(expr))
        return node_truth_value(logic, translate_condition(world, expr));
    if (sequence_is_spread(system, expr))
        return sequence_as_value(world, expr);
    if (is_sequence_query(system, expr))
        return sequence_query(world, expr);
    switch (expr->kind) {
    case EXPR_CONSTANT: return node_constant(logic, expr->value);
    case EXPR_LOCAL: return world_local(world, expr->local);
    case EXPR_VARIABLE:
        return world_read(world, system->variables[expr->index], translate_operands(world, expr));
    case EXPR_FIELD:
        return node_read(logic, system->fields[expr->index], translate_operands(world, expr));
    case EXPR_LET: return node_named(translate_term(world, operands[0]), expr->name);
    case EXPR_TYPE: return translate_type(world, expr);
    case EXPR_FOLD: return translate_aggregate(world, expr);
    case EXPR_IF:
        return node_if(logic, translate_condition(world, operands[IF_CONDITION]),
                       translate_term(world, operands[IF_THEN]),
                       translate_term(world, operands[IF_ELSE]));
    default:
        if (expr_applies(expr, OP_LEN) && is_set(operands[0]))
            return translate_size(world, operands[0]);
        return node_apply(logic, expr, translate_operands(world, expr));
    }
}

Node *translate_term(World *world, const Expr *expr)
{
    if (!is_set(expr))
        return node_from(term_of(world, expr), expr);
    world->system->too_large = expr; /* as a value, a set ranges over all subsets */
    return world->logic->null;
}
