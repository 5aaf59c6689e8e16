#include "testgen/suite/conjuncts.h"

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

static void add_object(const Targets *all, Conjuncts *conjuncts, const Local *object)
{
    VEC_PUSH(all->arena, &conjuncts->objects, object);
    VEC_PUSH(all->arena, &conjuncts->parts, (Conjunct){NULL, object, object->position});
}

static void add_pattern(const Targets *all, Conjuncts *conjuncts, const Pattern *pattern);

static void add_condition(const Targets *all, Conjuncts *conjuncts, const Expr *condition,
                          Position at)
{
    at = condition->position.source ? condition->position : at;
    if (condition->kind == EXPR_AND) {
        for (size_t i = 0; i < condition->operands.count; i++)
            add_condition(all, conjuncts, condition->operands.items[i], at);
    } else if (condition->kind == EXPR_MATCH && conjuncts->objects.count == 0) {
        add_pattern(all, conjuncts, condition->pattern);
    } else if (is_about_state(all->model, condition)) {
        VEC_PUSH(all->arena, &conjuncts->parts, (Conjunct){condition, NULL, at});
    }
}

static void add_pattern(const Targets *all, Conjuncts *conjuncts, const Pattern *pattern)
{
    for (size_t i = 0; i < pattern->objects.count; i++)
        add_object(all, conjuncts, pattern->objects.items[i]);
    for (size_t i = 0; i < pattern->clauses.count; i++)
        add_condition(all, conjuncts, pattern->clauses.items[i].condition, NOWHERE);
}

static void add_call(const Targets *all, Conjuncts *conjuncts, const Goal *goal)
{
    const Operation *operation = &all->model->operations.items[goal->operation];
    for (size_t i = 0; i < operation->params.count; i++) {
        const Local *param = operation->params.items[i];
        if (param->type->kind == TYPE_OBJECT)
            add_object(all, conjuncts, param);
        else if (param->type->kind != TYPE_STALE)
            VEC_PUSH(all->arena, &conjuncts->params, param);
    }
    if (goal->kind != GOAL_ENABLED)
        return;
    if (goal->taken != NO_INDEX || operation->cases.count == 1)
        add_pattern(all, conjuncts,
                    &operation->cases.items[goal->taken == NO_INDEX ? 0 : goal->taken].rule.match);
    const Index fired = goal->fired == NO_INDEX && operation->transitions.count == 1
                            ? operation->transitions.items[0]
                            : goal->fired;
    if (fired != NO_INDEX) {
        const Transition *transition = &all->model->transitions.items[fired];
        add_condition(all, conjuncts, sources_are_active(all->model, transition),
                      transition->position);
        if (transition->when)
            add_condition(all, conjuncts, transition->when, transition->position);
    }
}

Conjuncts conjuncts_of(const Targets *all, const Goal *goal)
{
    Conjuncts conjuncts = {0};
    if (goal->operation != NO_INDEX)
        add_call(all, &conjuncts, goal);
    if (goal->condition)
        add_condition(all, &conjuncts, goal->condition, NOWHERE);
    return conjuncts;
}

static bool needs(const Conjuncts *conjuncts, const Local *local)
{
    for (size_t i = 0; i < conjuncts->parts.count; i++) {
        const Conjunct *part = &conjuncts->parts.items[i];
        if (part->condition ? expr_mentions(part->condition, local) : part->object == local)
            return true;
    }
    return false;
}

const Expr *conjuncts_condition(const Model *model, const Conjuncts *conjuncts)
{
    Store *store = model->store;
    Pattern pattern = {0};
    for (size_t i = 0; i < conjuncts->objects.count; i++)
        if (needs(conjuncts, conjuncts->objects.items[i]))
            VEC_PUSH(store->arena, &pattern.objects, conjuncts->objects.items[i]);
    for (size_t i = 0; i < conjuncts->parts.count; i++) {
        const Expr *part = conjuncts->parts.items[i].condition;
        if (part && expr_may_fault(model, part)) /* what guarded it may have been left out */
            part = expr_fails(store, expr_not(store, part));
        if (part)
            VEC_PUSH(store->arena, &pattern.clauses, (Clause){CLAUSE_REQUIRES, NULL, part});
    }
    const Expr *condition = condition_matches(store, &pattern, expr_truth(store, true));
    for (size_t i = conjuncts->params.count; i-- > 0;) {
        const Local *param = conjuncts->params.items[i];
        const Value arguments =
            value_sequence(store, param->arguments.items, param->arguments.count);
        if (needs(conjuncts, param))
            condition = condition_for_any(store, param, expr_constant(store, arguments), condition);
    }
    return condition;
}
