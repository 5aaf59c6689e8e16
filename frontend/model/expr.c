#include "frontend/model/expr.h"

const char *fold_spelling(FoldKind fold)
{
    static const char *const spellings[] = {
        [FOLD_ALL] = "all",    [FOLD_ANY] = "any",        [FOLD_SUM] = "sum",
        [FOLD_MIN] = "min",    [FOLD_MAX] = "max",        [FOLD_LIST] = "list",
        [FOLD_CHAIN] = "list", [FOLD_CLOSURE] = "closure"};
    return spellings[fold];
}

Local *local_new(Store *store, const char *name, const Type *type, Position position)
{
    const Local local = {name, position, type, store->local_count++};
    return ARENA_COPY(store->arena, Local, &local, 1);
}

Expr *expr_new(Store *store, Expr shape, const Expr *const *operands, size_t count)
{
    shape.operands = (Exprs){ARENA_COPY(store->arena, const Expr *, operands, count), count, count};
    if (!shape.position.source && count > 0)
        shape.position = operands[0]->position;
    return ARENA_COPY(store->arena, Expr, &shape, 1);
}

const Expr *expr_constant(Store *store, Value value)
{
    const Expr shape = {EXPR_CONSTANT, .type = type_of_value(store->arena, value), .value = value};
    return expr_new(store, shape, NULL, 0);
}

const Expr *expr_integer(Store *store, int64_t integer)
{
    return expr_constant(store, value_integer(integer));
}

const Expr *expr_truth(Store *store, bool truth)
{
    return expr_constant(store, value_bool(truth));
}

const Expr *expr_local(Store *store, const Local *local)
{
    return expr_new(store, (Expr){EXPR_LOCAL, local->position, local->type, .local = local}, NULL,
                    0);
}

const Expr *expr_not(Store *store, const Expr *operand)
{
    if (operand->kind == EXPR_CONSTANT)
        return expr_truth(store, !value_is_true(operand->value));
    if (operand->kind == EXPR_OPERATOR && operand->op == OP_NOT)
        return operand->operands.items[0];
    return expr_new(store, (Expr){EXPR_OPERATOR, .type = &type_bool, .op = OP_NOT}, &operand, 1);
}

/* A constant that decides the whole drops the other operands too, and with them their faults. */
static const Expr *connect(Store *store, ExprKind kind, const Expr *const *operands, size_t count)
{
    const bool neutral = kind == EXPR_AND;
    Exprs kept = {0};
    for (size_t i = 0; i < count; i++) {
        if (expr_is_truth(operands[i], !neutral))
            return operands[i];
        if (!expr_is_truth(operands[i], neutral))
            VEC_PUSH(store->arena, &kept, operands[i]);
    }
    if (kept.count <= 1)
        return kept.count == 1 ? kept.items[0] : expr_truth(store, neutral);
    return expr_new(store, (Expr){kind, .type = &type_bool}, kept.items, kept.count);
}

const Expr *expr_and(Store *store, const Expr *left, const Expr *right)
{
    return connect(store, EXPR_AND, (const Expr *[]){left, right}, 2);
}

const Expr *expr_or(Store *store, const Expr *left, const Expr *right)
{
    return connect(store, EXPR_OR, (const Expr *[]){left, right}, 2);
}

const Expr *expr_all(Store *store, const Exprs *operands)
{
    return connect(store, EXPR_AND, operands->items, operands->count);
}

const Expr *expr_any(Store *store, const Exprs *operands)
{
    return connect(store, EXPR_OR, operands->items, operands->count);
}

/* Wide enough for what is built by program: integers, and values of one type or null. */
static const Type *type_of_either(Arena *arena, const Type *a, const Type *b)
{
    if (a == b)
        return a;
    Type either = a->kind == TYPE_NULL ? *b : *a;
    if (type_is_integer(a) && type_is_integer(b)) {
        either = type_any_integer;
    } else if (b->kind == TYPE_STRING) {
        either = *b;
    } else if (a->kind == TYPE_LISTED && b->kind == TYPE_LISTED) {
        Values values = {0};
        VEC_APPEND(arena, &values, &a->values);
        VEC_APPEND(arena, &values, &b->values);
        either = *type_listing(arena, values.items, values.count);
    }
    either.max_length = MAX(a->max_length, b->max_length);
    either.optional = a->optional || b->optional;
    return ARENA_COPY(arena, Type, &either, 1);
}

const Expr *expr_if(Store *store, const Expr *condition, const Expr *then, const Expr *otherwise)
{
    if (condition->kind == EXPR_CONSTANT || then == otherwise)
        return expr_is_truth(condition, true) ? then : otherwise;
    const Expr shape = {EXPR_IF, then->position,
                        type_of_either(store->arena, then->type, otherwise->type)};
    return expr_new(store, shape, (const Expr *[]){condition, then, otherwise}, 3);
}

const Expr *expr_fails(Store *store, const Expr *operand)
{
    return expr_new(store, (Expr){EXPR_FAILS, .type = &type_bool}, &operand, 1);
}

const Expr *expr_match(Store *store, const Pattern *pattern)
{
    const Position position =
        pattern->objects.count > 0 ? pattern->objects.items[0]->position : NOWHERE;
    return expr_new(store, (Expr){EXPR_MATCH, position, &type_bool, .pattern = pattern}, NULL, 0);
}

const Expr *expr_binary(Store *store, ExprOperator op, const Expr *left, const Expr *right)
{
    const Type *type = operator_compares(op) ? &type_bool : &type_any_integer;
    return expr_new(store, (Expr){EXPR_OPERATOR, .type = type, .op = op},
                    (const Expr *[]){left, right}, 2);
}

static bool has_pattern(const Expr *expr)
{
    return expr->kind == EXPR_MATCH || expr->kind == EXPR_MEMBERS;
}

size_t expr_child_count(const Expr *expr)
{
    return has_pattern(expr) ? expr->pattern->clauses.count : expr->operands.count;
}

const Expr *expr_child(const Expr *expr, size_t at)
{
    return has_pattern(expr) ? expr->pattern->clauses.items[at].condition
                             : expr->operands.items[at];
}

const Expr *expr_without_let(const Expr *expr)
{
    while (expr->kind == EXPR_LET)
        expr = expr->operands.items[0];
    return expr;
}

bool expr_applies(const Expr *expr, ExprOperator op)
{
    return expr->kind == EXPR_OPERATOR && expr->op == op;
}

bool expr_is_truth(const Expr *expr, bool truth)
{
    return expr->kind == EXPR_CONSTANT && value_equal(expr->value, value_bool(truth));
}

bool expr_mentions(const Expr *expr, const Local *local)
{
    for (size_t i = 0; i < expr_child_count(expr); i++)
        if (expr_mentions(expr_child(expr, i), local))
            return true;
    return expr->kind == EXPR_LOCAL && expr->local == local;
}

bool expr_mentions_any(const Expr *expr, const Locals *locals)
{
    for (size_t i = 0; i < locals->count; i++)
        if (expr_mentions(expr, locals->items[i]))
            return true;
    return false;
}

bool expr_is_any(const Expr *expr, const Locals *locals)
{
    return expr->kind == EXPR_LOCAL && locals_have(locals, expr->local);
}

bool locals_have(const Locals *locals, const Local *local)
{
    for (size_t i = 0; i < locals->count; i++)
        if (locals->items[i] == local)
            return true;
    return false;
}

bool expr_reads_state(const Expr *expr)
{
    if (expr->kind == EXPR_VARIABLE || expr->kind == EXPR_FIELD || expr->kind == EXPR_ACTIVE ||
        expr->kind == EXPR_CLASS || (has_pattern(expr) && expr->pattern->objects.count > 0))
        return true;
    for (size_t i = 0; i < expr_child_count(expr); i++)
        if (expr_reads_state(expr_child(expr, i)))
            return true;
    return false;
}

const Expr *expr_with_children(Store *store, const Expr *expr, const Expr *const *children)
{
    if (!has_pattern(expr))
        return expr_new(store, *expr, children, expr->operands.count);
    Pattern *pattern = ARENA_NEW(store->arena, Pattern);
    pattern->objects = expr->pattern->objects;
    VEC_APPEND(store->arena, &pattern->clauses, &expr->pattern->clauses);
    for (size_t i = 0; i < pattern->clauses.count; i++)
        pattern->clauses.items[i].condition = children[i];
    Expr *copy = expr_new(store, *expr, NULL, 0);
    copy->pattern = pattern;
    return copy;
}

const Expr *expr_replace(Store *store, const Expr *expr, const Expr *old, const Expr *new)
{
    if (expr == old)
        return new;
    const Expr **children = ARENA_ARRAY(store->arena, const Expr *, expr_child_count(expr));
    bool changed = false;
    for (size_t i = 0; i < expr_child_count(expr); i++) {
        children[i] = expr_replace(store, expr_child(expr, i), old, new);
        changed |= children[i] != expr_child(expr, i);
    }
    return changed ? expr_with_children(store, expr, children) : expr;
}

const Expr *expr_substitute(Store *store, const Expr *expr, const Local *local, const Expr *new)
{
    if (!expr_mentions(expr, local))
        return expr;
    if (expr->kind == EXPR_LOCAL)
        return new;
    const Expr **children = ARENA_ARRAY(store->arena, const Expr *, expr_child_count(expr));
    for (size_t i = 0; i < expr_child_count(expr); i++)
        children[i] = expr_substitute(store, expr_child(expr, i), local, new);
    return expr_with_children(store, expr, children);
}
