/* Which expressions are sure to have a value. Only declared types are trusted for their bounds. */
#include "frontend/model/model.h"

static bool surely_within(const Model *model, const Expr *expr, const Type *type)
{
    expr = expr_without_let(expr);
    switch (expr->kind) {
    case EXPR_CONSTANT: return type_contains(type, expr->value);
    case EXPR_LOCAL:
    case EXPR_VARIABLE:
    case EXPR_FIELD: return type_within(model->store, expr->type, type);
    default: return false;
    }
}

static bool indices_are_safe(const Model *model, const Expr *read)
{
    const Locals *params = &model->variables.items[read->index].params;
    for (size_t i = 0; i < params->count; i++)
        if (!surely_within(model, read->operands.items[i], params->items[i]->type))
            return false;
    return true;
}

/* Small enough that sums and differences of a few thousand such cannot overflow. */
static bool is_modest_number(const Expr *expr, int64_t bound)
{
    const Type *type = expr->type;
    for (size_t i = 0; type->kind == TYPE_LISTED && i < type->values.count; i++) {
        const Value value = type->values.items[i];
        if (value.kind != VALUE_INTEGER || value.integer > bound || value.integer < -bound)
            return false;
    }
    return type->kind == TYPE_LISTED ||
           (type->kind == TYPE_INTEGER && type->lo >= -bound && type->hi <= bound);
}

static bool cannot_overflow(const Expr *expr)
{
    expr = expr_without_let(expr);
    const Expr *const *operands = expr->operands.items;
    if (expr->kind == EXPR_IF)
        return cannot_overflow(operands[IF_THEN]) && cannot_overflow(operands[IF_ELSE]);
    if (expr->kind == EXPR_FOLD)
        return cannot_overflow(operands[FOLD_ELEMENT]);
    if (expr->kind != EXPR_OPERATOR)
        return expr->type->kind == TYPE_SEQUENCE || is_modest_number(expr, INT64_C(1) << 40);
    if (expr->op == OP_MULTIPLY)
        return is_modest_number(operands[0], 1 << 20) && is_modest_number(operands[1], 1 << 20);
    return true; /* its own operands are looked at in their turn */
}

static bool is_nonzero_constant(const Expr *expr)
{
    expr = expr_without_let(expr);
    return expr->kind == EXPR_CONSTANT && expr->value.integer != 0;
}

static bool operator_is_safe(const Expr *expr)
{
    const Exprs *operands = &expr->operands;
    switch (expr->op) {
    case OP_EQUAL:
    case OP_NOT_EQUAL:
    case OP_LIST: return true;
    case OP_IN: return !operands->items[1]->type->optional;
    case OP_DIVIDE:
    case OP_ITEM:
    case OP_INDEX:
    case OP_RINDEX: return false;
    default: break;
    }
    for (size_t i = 0; i < operands->count; i++) {
        const Type *type = operands->items[i]->type;
        const bool is_open_bound = expr->op == OP_SLICE && i > 0;
        if ((type->optional && !is_open_bound) ||
            (type->kind == TYPE_LISTED && !type_is_integer(type)))
            return false;
    }
    switch (expr->op) {
    case OP_NEGATE:
    case OP_ABS: return cannot_overflow(operands->items[0]);
    case OP_ADD:
    case OP_SUBTRACT:
        return cannot_overflow(operands->items[0]) && cannot_overflow(operands->items[1]);
    case OP_MULTIPLY: return cannot_overflow(expr);
    case OP_FLOOR_DIVIDE:
    case OP_MODULO:
    case OP_QUOT:
    case OP_REM: return is_nonzero_constant(operands->items[1]);
    default: return expr->op < OP_INT;
    }
}

static bool any_child_is_optional(const Expr *expr)
{
    for (size_t i = 0; i < expr_child_count(expr); i++)
        if (expr_child(expr, i)->type->optional)
            return true;
    return false;
}

bool node_may_fault(const Model *model, const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_VARIABLE: return !indices_are_safe(model, expr);
    case EXPR_FUNCTION: return true;
    case EXPR_OPERATOR: return !operator_is_safe(expr);
    case EXPR_IF: return expr->operands.items[IF_CONDITION]->type->optional;
    case EXPR_FOLD:
        return expr->fold == FOLD_MIN || expr->fold == FOLD_MAX || any_child_is_optional(expr);
    case EXPR_FIELD:
    case EXPR_AND:
    case EXPR_OR:
    case EXPR_MATCH:
    case EXPR_MEMBERS: return any_child_is_optional(expr);
    default: return false;
    }
}

bool expr_may_fault(const Model *model, const Expr *expr)
{
    for (size_t i = 0; expr->kind != EXPR_FAILS && i < expr_child_count(expr); i++)
        if (expr_may_fault(model, expr_child(expr, i)))
            return true;
    return node_may_fault(model, expr);
}
