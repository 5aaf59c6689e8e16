/* Building terms. */
#include "frontend/export/pddl/logic/node.h"

Node *node_constant(Logic *logic, Value value)
{
    return node_intern(logic, (Node){NODE_CONSTANT, .is_total = true, .value = value}, NULL, 0);
}

Node *node_integer(Logic *logic, int64_t integer)
{
    return node_constant(logic, value_integer(integer));
}

Node *node_local(Logic *logic, const char *name, const Type *type, Values range)
{
    const Node shape = {NODE_LOCAL, .is_total = true, .type = type, .range = range, .name = name};
    return node_intern(logic, shape, NULL, 0);
}

Node *node_local_like(Logic *logic, const Node *local)
{
    return node_local(logic, local->name, local->type, local->range);
}

static bool surely_fits(const Logic *logic, const Node *term, const Type *type)
{
    if (term->kind == NODE_CONSTANT)
        return type_contains(type, term->value);
    if (term->kind != NODE_LOCAL)
        return term->type && type_within(logic->model->store, term->type, type);
    for (size_t i = 0; term->type != type && i < term->range.count; i++)
        if (!type_contains(type, term->range.items[i]))
            return false;
    return true;
}

/* A local that ranges over objects is read only where it is live, but a fold names
 * empty slots too. */
static bool is_safe_index(const Logic *logic, const Node *index, const Type *type)
{
    if (type->kind == TYPE_OBJECT)
        return index->kind == NODE_LOCAL && node_ranges_over_objects(index);
    return index->is_total && surely_fits(logic, index, type);
}

Node *node_read(Logic *logic, const Fluent *fluent, Node *const *indices)
{
    if (fluent->is_relation)
        return node_truth_value(logic, node_holds(logic, fluent, indices));
    Node shape = {NODE_READ, .is_total = true, .type = fluent->type, .fluent = fluent,
                  .name = fluent->name};
    for (size_t i = 0; i < fluent->params.count; i++)
        shape.is_total &= is_safe_index(logic, indices[i], fluent->params.items[i]->type);
    return node_intern(logic, shape, indices, fluent->params.count);
}

bool node_apply_to(Logic *logic, const Expr *apply, const Value *arguments, Value *result)
{
    for (size_t i = 0; i < apply->operands.count; i++)
        eval_bind(logic->evaluator, apply->operands.items[i]->local, arguments[i]);
    return eval_expr(logic->evaluator, apply, (State){0}, result);
}

/* The call with a new local in place of each operand. */
static const Expr *with_placeholders(Logic *logic, const Expr *call)
{
    Store *store = logic->model->store;
    const Expr **operands = ARENA_ARRAY(logic->arena, const Expr *, call->operands.count);
    for (size_t i = 0; i < call->operands.count; i++)
        operands[i] =
            expr_local(store, local_new(store, "x", call->operands.items[i]->type, NOWHERE));
    return expr_with_children(store, call, operands);
}

Node *node_apply(Logic *logic, const Expr *call, Node *const *operands)
{
    const size_t count = call->operands.count;
    const size_t known = logic->nodes.count;
    const Type *type = call->type->kind == TYPE_BOOL && !call->type->optional ? &type_bool : NULL;
    Node *node =
        node_intern(logic, (Node){NODE_APPLY, .type = type, .apply = call}, operands, count);
    if (node->id >= known && node->kind == NODE_APPLY)
        node->apply = with_placeholders(logic, call);

    Value *arguments = ARENA_ARRAY(logic->arena, Value, count);
    for (size_t i = 0; i < count; i++) {
        if (operands[i]->kind != NODE_CONSTANT)
            return node;
        arguments[i] = operands[i]->value;
    }
    Value result;
    return node_apply_to(logic, node->apply, arguments, &result) ? node_constant(logic, result)
                                                                 : node;
}

Node *node_unary(Logic *logic, ExprOperator op, Node *operand)
{
    Store *store = logic->model->store;
    const Expr *stand_in = expr_integer(store, 0);
    return node_apply(
        logic,
        expr_new(store, (Expr){EXPR_OPERATOR, .type = &type_any_integer, .op = op}, &stand_in, 1),
        &operand);
}

Node *node_binary(Logic *logic, ExprOperator op, Node *left, Node *right)
{
    const Expr *operand = expr_integer(logic->model->store, 0);
    const Expr *call = expr_binary(logic->model->store, op, operand, operand);
    return node_apply(logic, call, (Node *[]){left, right});
}

/* The conditionals that stand for a fold or a block share too much to be walked
 * branch by branch. */
static bool is_written_conditional(const Node *term)
{
    return term->kind == NODE_IF && term->origin && term->origin->kind == EXPR_IF;
}

Node *node_fits(Logic *logic, Node *term, const Type *type)
{
    if (surely_fits(logic, term, type))
        return logic->truth;
    if (!is_written_conditional(term))
        return node_defined(logic, node_fit(logic, term, type));
    return node_choose(logic, node_operand(term, IF_CONDITION),
                       node_fits(logic, node_operand(term, IF_THEN), type),
                       node_fits(logic, node_operand(term, IF_ELSE), type));
}

Node *node_fit(Logic *logic, Node *term, const Type *type)
{
    if (surely_fits(logic, term, type))
        return term;
    if (is_written_conditional(term))
        return node_from(node_if(logic, node_operand(term, IF_CONDITION),
                                 node_fit(logic, node_operand(term, IF_THEN), type),
                                 node_fit(logic, node_operand(term, IF_ELSE), type)),
                         term->origin);
    return node_intern(logic, (Node){NODE_FIT, .type = type, .origin = term->origin}, &term, 1);
}

static const Type *common_type(const Logic *logic, const Node *a, const Node *b)
{
    if (a->type && surely_fits(logic, b, a->type))
        return a->type;
    if (b->type && surely_fits(logic, a, b->type))
        return b->type;
    return surely_fits(logic, a, &type_bool) && surely_fits(logic, b, &type_bool) ? &type_bool
                                                                                  : NULL;
}

Node *node_if(Logic *logic, Node *condition, Node *then, Node *otherwise)
{
    if (condition == logic->truth || then == otherwise)
        return then;
    if (condition == logic->falsity)
        return otherwise;
    const Node shape = {NODE_IF, .is_total = then->is_total && otherwise->is_total,
                        .type = common_type(logic, then, otherwise)};
    return node_intern(logic, shape, (Node *[]){condition, then, otherwise}, 3);
}

Node *node_truth_value(Logic *logic, Node *condition)
{
    return node_if(logic, condition, node_constant(logic, value_bool(true)),
                   node_constant(logic, value_bool(false)));
}

Node *node_count_if(Logic *logic, Node *count, Node *condition)
{
    return node_if(logic, condition, node_binary(logic, OP_ADD, count, node_integer(logic, 1)),
                   count);
}
