#include "testgen/cover/condition.h"

const Expr *condition_equals(Store *store, const Expr *expr, Value value)
{
    if (expr->type->kind == TYPE_BOOL && !expr->type->optional)
        return value_is_true(value) ? expr : expr_not(store, expr);
    return expr_binary(store, OP_EQUAL, expr, expr_constant(store, value));
}

const Expr *condition_differs(Store *store, const Expr *left, const Expr *right)
{
    if (left->kind == EXPR_CONSTANT && right->kind == EXPR_CONSTANT)
        return expr_truth(store, !value_equal(left->value, right->value));
    if (right->kind == EXPR_CONSTANT && right->value.kind == VALUE_BOOL)
        return expr_not(store, condition_equals(store, left, right->value));
    return expr_binary(store, OP_NOT_EQUAL, left, right);
}

const Expr *condition_false(const Model *model, const Expr *expr)
{
    return expr_may_fault(model, expr) ? expr_fails(model->store, expr)
                                       : expr_not(model->store, expr);
}

const Expr *condition_not_false(const Model *model, const Expr *expr)
{
    return expr_not(model->store, condition_false(model, expr));
}

const Expr *condition_matches(Store *store, const Pattern *pattern, const Expr *extra)
{
    if (pattern->objects.count == 0 || expr_is_truth(extra, false)) {
        Exprs parts = {0};
        for (size_t i = 0; i < pattern->clauses.count; i++)
            VEC_PUSH(store->arena, &parts, pattern->clauses.items[i].condition);
        VEC_PUSH(store->arena, &parts, extra);
        return expr_all(store, &parts);
    }
    Pattern *extended = ARENA_NEW(store->arena, Pattern);
    extended->objects = pattern->objects;
    VEC_APPEND(store->arena, &extended->clauses, &pattern->clauses);
    if (!expr_is_truth(extra, true))
        VEC_PUSH(store->arena, &extended->clauses, (Clause){CLAUSE_REQUIRES, NULL, extra});
    return expr_match(store, extended);
}

const Expr *condition_but_for(const Model *model, const Pattern *pattern, size_t clause,
                              const Expr *instead)
{
    if (expr_is_truth(instead, false))
        return instead;
    Pattern changed = {.objects = pattern->objects};
    for (size_t i = 0; i < pattern->clauses.count; i++) {
        Clause each = pattern->clauses.items[i];
        if (i == clause)
            each = (Clause){CLAUSE_REQUIRES, NULL, instead};
        else if (i > clause && expr_may_fault(model, each.condition))
            each = (Clause){CLAUSE_REQUIRES, NULL, condition_not_false(model, each.condition)};
        VEC_PUSH(model->store->arena, &changed.clauses, each);
    }
    return condition_matches(model->store, &changed, expr_truth(model->store, true));
}

const Expr *condition_faults_at(const Model *model, const Pattern *pattern, size_t clause,
                                const Expr *instead)
{
    Store *store = model->store;
    const Expr *rest = instead;
    for (size_t i = clause + 1; i < pattern->clauses.count; i++)
        rest = expr_and(store, rest, pattern->clauses.items[i].condition);
    if (!expr_may_fault(model, rest))
        return expr_truth(store, false);
    const Pattern before = {pattern->objects, {pattern->clauses.items, clause, clause}};
    return condition_matches(store, &before,
                             expr_and(store, condition_not_false(model, rest),
                                      condition_not_false(model, expr_not(store, rest))));
}

const Expr *condition_another(const Model *model, Index operation, const Pattern *match,
                              const Local *other, const Expr *extra)
{
    Store *store = model->store;
    Locals named = {0};
    VEC_APPEND(store->arena, &named, &model->operations.items[operation].params);
    VEC_APPEND(store->arena, &named, &match->objects);
    Pattern pattern = {0};
    VEC_PUSH(store->arena, &pattern.objects, other);
    for (size_t i = 0; i < named.count; i++) {
        const Type *type = named.items[i]->type;
        if (type->kind != TYPE_OBJECT || !classes_overlap(model, type->class, other->type->class))
            continue;
        const Expr *distinct =
            condition_differs(store, expr_local(store, other), expr_local(store, named.items[i]));
        VEC_PUSH(store->arena, &pattern.clauses, (Clause){CLAUSE_DISTINCT, NULL, distinct});
    }
    return condition_matches(store, &pattern, extra);
}

const Expr *condition_for_any(Store *store, const Local *local, const Expr *collection,
                              const Expr *body)
{
    const Expr *operands[] = {collection, expr_truth(store, true), body};
    const Expr any = {EXPR_FOLD, .type = &type_bool, .local = local, .fold = FOLD_ANY};
    return expr_new(store, any, operands, COUNT_OF(operands));
}

const Expr *condition_for_some(Store *store, const Locals *locals, const Expr *body)
{
    for (size_t i = locals->count; i-- > 0 && body->kind != EXPR_CONSTANT;) {
        const Local *local = locals->items[i];
        const Type all = {TYPE_SEQUENCE, .element = local->type,
                          .max_length = (size_t)type_size(local->type)};
        const Expr values = {EXPR_TYPE, local->position, ARENA_COPY(store->arena, Type, &all, 1),
                             .values_of = local->type};
        body = condition_for_any(store, local, expr_new(store, values, NULL, 0), body);
    }
    return body;
}

const Expr *condition_on_size(Store *store, const Expr *collection, ExprOperator op, size_t count)
{
    const Expr length = {EXPR_OPERATOR, .type = &type_any_integer, .op = OP_LEN};
    return expr_binary(store, op, expr_new(store, length, &collection, 1),
                       expr_integer(store, (int64_t)count));
}

static bool is_integer(const Expr *expr)
{
    return type_is_integer(expr->type) && !expr->type->optional;
}

bool compares_integers(const Expr *expr)
{
    return expr->kind == EXPR_OPERATOR && expr->op >= OP_EQUAL && expr->op <= OP_GREATER_EQUAL &&
           is_integer(expr->operands.items[0]) && is_integer(expr->operands.items[1]);
}

bool comparison_truth(ExprOperator op, int offset)
{
    switch (op) {
    case OP_EQUAL: return offset == 0;
    case OP_NOT_EQUAL: return offset != 0;
    case OP_LESS: return offset < 0;
    case OP_LESS_EQUAL: return offset <= 0;
    case OP_GREATER: return offset > 0;
    default: return offset >= 0;
    }
}

const Expr *objects_of_class(Store *store, Index class)
{
    const Type *type = type_of_class(store->arena, TYPE_OBJECTS, class);
    return expr_new(store, (Expr){EXPR_CLASS, .type = type, .index = class}, NULL, 0);
}

const Expr *sources_are_active(const Model *model, const Transition *transition)
{
    const Expr *active = expr_truth(model->store, true);
    for (size_t i = 0; i < transition->sources.count; i++)
        active = expr_and(model->store, active, expr_active(model, transition->sources.items[i]));
    return active;
}

Values telling_values(Store *store, const Type *type)
{
    const uint64_t size = type_size(type);
    if (size <= FEW_VALUES)
        return type_values(store->arena, store, type);
    Values values = {0};
    VEC_PUSH(store->arena, &values, type_value_at(store, type, 0));
    if (size < UINT64_MAX)
        VEC_PUSH(store->arena, &values, type_value_at(store, type, size - 1 - type->optional));
    if (type->optional)
        VEC_PUSH(store->arena, &values, NULL_VALUE);
    return values;
}

Values telling_arguments(Arena *arena, const Local *param)
{
    const Values *range = &param->arguments;
    if (range->count <= FEW_VALUES || param->type->samples.count > 0 ||
        param->type->kind == TYPE_LISTED)
        return *range;
    Values values = {0};
    for (size_t i = 0; i < range->count; i++)
        if (i < 2 || i + 2 + param->type->optional >= range->count)
            VEC_PUSH(arena, &values, range->items[i]);
    return values;
}
