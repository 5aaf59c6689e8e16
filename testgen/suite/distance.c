#include "testgen/suite/distance.h"

#include "testgen/cover/condition.h"

#include <math.h>

enum { WORK_PER_LEAF = 10 };

static double distance_of_leaf(const Gauge *gauge, const Expr *leaf, bool truth)
{
    Value value;
    if (!budget_spend(gauge->budget, WORK_PER_LEAF))
        return 0;
    if (!eval_expr(gauge->evaluator, leaf, gauge->state, &value))
        return 1;
    if (value_is_true(value) == truth)
        return 0;
    Value left;
    Value right;
    if (!compares_integers(leaf) ||
        !eval_expr(gauge->evaluator, leaf->operands.items[0], gauge->state, &left) ||
        !eval_expr(gauge->evaluator, leaf->operands.items[1], gauge->state, &right))
        return 1;
    return 1 - 1 / (2 + log1p(fabs((double)left.integer - (double)right.integer)));
}

/* All parts must be right, or just one. */
static double join(bool needs_all, double so_far, double next)
{
    return needs_all ? so_far + next : fmin(so_far, next);
}

static double distance_of_match(const Gauge *gauge, const Pattern *pattern, size_t bound)
{
    const Model *model = gauge->model;
    if (bound == pattern->objects.count) {
        double sum = 0;
        for (size_t i = 0; i < pattern->clauses.count; i++)
            sum += distance_to(gauge, pattern->clauses.items[i].condition, true);
        return sum;
    }
    const Local *object = pattern->objects.items[bound];
    double least = INFINITY;
    for (Index slot = 0; slot < model->slot_classes.count && least > 0; slot++) {
        if (slot_is_live(model, gauge->state, slot) &&
            class_is_a(model, model->slot_classes.items[slot], object->type->class)) {
            eval_bind(gauge->evaluator, object, value_object(slot));
            least = fmin(least, distance_of_match(gauge, pattern, bound + 1));
        }
    }
    if (isfinite(least))
        return least;
    eval_bind(gauge->evaluator, object, NULL_VALUE); /* every clause about it is then wrong */
    return 1 + distance_of_match(gauge, pattern, bound + 1);
}

static double distance_of_fold(const Gauge *gauge, const Expr *fold, bool truth)
{
    Value source;
    if (!eval_expr(gauge->evaluator, fold->operands.items[FOLD_SOURCE], gauge->state, &source) ||
        source.kind != VALUE_SEQUENCE)
        return distance_of_leaf(gauge, fold, truth);
    const bool needs_all = (fold->fold == FOLD_ALL) == truth;
    double distance = needs_all ? 0 : INFINITY;
    for (size_t i = 0; i < source.sequence->count && (needs_all || distance > 0); i++) {
        eval_bind(gauge->evaluator, fold->local, source.sequence->items[i]);
        const double filter = distance_to(gauge, fold->operands.items[FOLD_FILTER], !needs_all);
        const double element = distance_to(gauge, fold->operands.items[FOLD_ELEMENT], truth);
        distance = join(needs_all, distance, join(!needs_all, filter, element));
    }
    return isfinite(distance) ? distance : 2 * (double)expr_child_count(fold);
}

double distance_to(const Gauge *gauge, const Expr *condition, bool truth)
{
    const Expr *expr = expr_without_let(condition);
    if (expr_applies(expr, OP_NOT))
        return distance_to(gauge, expr->operands.items[0], !truth);
    if (expr->kind == EXPR_FAILS && truth)
        return distance_to(gauge, expr->operands.items[0], false);
    if (expr->kind == EXPR_MATCH && truth)
        return distance_of_match(gauge, expr->pattern, 0);
    if (expr->kind == EXPR_FOLD)
        return distance_of_fold(gauge, expr, truth);
    if ((expr->kind != EXPR_AND && expr->kind != EXPR_OR) || expr->operands.count == 0)
        return distance_of_leaf(gauge, expr, truth);
    const bool needs_all = (expr->kind == EXPR_AND) == truth;
    double distance = distance_to(gauge, expr->operands.items[0], truth);
    for (size_t i = 1; i < expr->operands.count; i++)
        distance = join(needs_all, distance, distance_to(gauge, expr->operands.items[i], truth));
    return distance;
}
