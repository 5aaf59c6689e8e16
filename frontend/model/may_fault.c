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
    const OperatorRow *row = &operator_table[expr->op];
    if (row->faults == FAULTS_ON_OVERFLOW || row->gives == GIVES_LENGTH)
        return true; /* its own operands are looked at in their turn */
    if (row->gives != GIVES_NUMBER)
        return expr->type->kind == TYPE_SEQUENCE || is_modest_number(expr, INT64_C(1) << 40);
    for (size_t i = expr->op == OP_MODULO || expr->op == OP_REM; i < expr->operands.count; i++)
        if (!cannot_overflow(operands[i]))
            return false;
    return true;
}

/* Dividing the least integer by -1 overflows. */
static bool division_is_safe(const Expr *dividend, const Expr *divisor)
{
    divisor = expr_without_let(divisor);
    return divisor->kind == EXPR_CONSTANT && divisor->value.integer != 0 &&
           (divisor->value.integer != -1 || cannot_overflow(dividend));
}

static bool operands_are_safe(const Expr *expr)
{
    for (size_t i = 0; i < expr->operands.count; i++) {
        const Type *type = expr->operands.items[i]->type;
        const Takes takes = operator_takes(expr->op, i);
        const bool may_be_a_name = type->kind == TYPE_LISTED && !type_is_integer(type);
        if ((type->optional && (null_fault(takes) || takes == TAKES_TRUTH)) ||
            (may_be_a_name && takes >= TAKES_NUMBER && takes <= TAKES_BOUND))
            return false;
    }
    return true;
}

static bool operator_is_safe(const Expr *expr)
{
    const Exprs *operands = &expr->operands;
    if (!operands_are_safe(expr))
        return false;
    switch (operator_table[expr->op].faults) {
    case FAULTS_NEVER: return true;
    case FAULTS_ON_ZERO: return division_is_safe(operands->items[0], operands->items[1]);
    case FAULTS_SOMETIMES: return false;
    case FAULTS_ON_OVERFLOW: break;
    }
    if (expr->op == OP_MULTIPLY)
        return cannot_overflow(expr);
    return cannot_overflow(operands->items[0]) && cannot_overflow(VEC_LAST(operands));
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
        if (expr->fold == FOLD_LIST || expr->fold == FOLD_CLOSURE)
            return expr->operands.items[FOLD_SOURCE]->type->optional;
        return expr->fold == FOLD_MIN || expr->fold == FOLD_MAX || any_child_is_optional(expr) ||
               (expr->fold == FOLD_SUM && !cannot_overflow(expr));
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
