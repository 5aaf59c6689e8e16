#include "testgen/suite/claim.h"

#include "testgen/cover/condition.h"

/* Inputs are the test's to choose, and no state tells a stale name's value. */
static bool is_about_state(const Model *model, const Expr *expr)
{
    for (size_t i = 0; i < expr_child_count(expr); i++)
        if (!is_about_state(model, expr_child(expr, i)))
            return false;
    return expr->type->kind != TYPE_STALE &&
           !(expr->kind == EXPR_VARIABLE && model->variables.items[expr->index].is_input);
}

static void add_object(const Objectives *all, Claim *claim, const Local *object)
{
    VEC_PUSH(all->arena, &claim->objects, object);
    VEC_PUSH(all->arena, &claim->parts, (ClaimPart){NULL, object, object->position});
}

static void add_pattern(const Objectives *all, Claim *claim, const Pattern *pattern);

static void add_condition(const Objectives *all, Claim *claim, const Expr *condition, Position at)
{
    at = condition->position.source ? condition->position : at;
    if (condition->kind == EXPR_AND) {
        for (size_t i = 0; i < condition->operands.count; i++)
            add_condition(all, claim, condition->operands.items[i], at);
    } else if (condition->kind == EXPR_MATCH && claim->objects.count == 0) {
        add_pattern(all, claim, condition->pattern);
    } else if (is_about_state(all->model, condition)) {
        VEC_PUSH(all->arena, &claim->parts, (ClaimPart){condition, NULL, at});
    }
}

static void add_pattern(const Objectives *all, Claim *claim, const Pattern *pattern)
{
    for (size_t i = 0; i < pattern->objects.count; i++)
        add_object(all, claim, pattern->objects.items[i]);
    for (size_t i = 0; i < pattern->clauses.count; i++)
        add_condition(all, claim, pattern->clauses.items[i].condition, NOWHERE);
}

static void add_call(const Objectives *all, Claim *claim, const Aim *aim)
{
    const Operation *operation = &all->model->operations.items[aim->operation];
    for (size_t i = 0; i < operation->params.count; i++) {
        const Local *param = operation->params.items[i];
        if (param->type->kind == TYPE_OBJECT)
            add_object(all, claim, param);
        else if (param->type->kind != TYPE_STALE)
            VEC_PUSH(all->arena, &claim->params, param);
    }
    if (aim->kind != AIM_ENABLED)
        return;
    if (aim->taken != NO_INDEX || operation->cases.count == 1)
        add_pattern(all, claim,
                    &operation->cases.items[aim->taken == NO_INDEX ? 0 : aim->taken].rule.match);
    const Index fired = aim->fired == NO_INDEX && operation->transitions.count == 1
                            ? operation->transitions.items[0]
                            : aim->fired;
    if (fired != NO_INDEX) {
        const Transition *transition = &all->model->transitions.items[fired];
        add_condition(all, claim, sources_are_active(all->model, transition), transition->position);
        if (transition->when)
            add_condition(all, claim, transition->when, transition->position);
    }
}

Claim claim_of(const Objectives *all, const Aim *aim)
{
    Claim claim = {0};
    if (aim->operation != NO_INDEX)
        add_call(all, &claim, aim);
    if (aim->condition)
        add_condition(all, &claim, aim->condition, NOWHERE);
    return claim;
}

static bool needs(const Claim *claim, const Local *local)
{
    for (size_t i = 0; i < claim->parts.count; i++) {
        const ClaimPart *part = &claim->parts.items[i];
        if (part->condition ? expr_mentions(part->condition, local) : part->object == local)
            return true;
    }
    return false;
}

const Expr *claim_condition(const Model *model, const Claim *claim)
{
    Store *store = model->store;
    Pattern pattern = {0};
    for (size_t i = 0; i < claim->objects.count; i++)
        if (needs(claim, claim->objects.items[i]))
            VEC_PUSH(store->arena, &pattern.objects, claim->objects.items[i]);
    for (size_t i = 0; i < claim->parts.count; i++) {
        const Expr *part = claim->parts.items[i].condition;
        if (part && expr_may_fault(model, part)) /* what guarded it may have been left out */
            part = expr_fails(store, expr_not(store, part));
        if (part)
            VEC_PUSH(store->arena, &pattern.clauses, (Clause){CLAUSE_REQUIRES, NULL, part});
    }
    const Expr *condition = condition_matches(store, &pattern, expr_truth(store, true));
    for (size_t i = claim->params.count; i-- > 0;) {
        const Local *param = claim->params.items[i];
        const Value arguments =
            value_sequence(store, param->arguments.items, param->arguments.count);
        if (needs(claim, param))
            condition = condition_for_any(store, param, expr_constant(store, arguments), condition);
    }
    return condition;
}
