/* All pairs of argument values of an operation, in the few calls of a covering array. A value that
 * the operation rejects whatever the state is stands alone in its call, lest it mask the others. */
#include "testgen/combine/combine.h"
#include "testgen/cover/condition.h"
#include "testgen/cover/criteria.h"

enum { SHRINKING_EFFORT = 1000000 };

static bool reads_only(const Expr *expr, const Operation *operation, const Rule *rule,
                       const Local *param)
{
    for (size_t i = 0; i < operation->params.count; i++)
        if (operation->params.items[i] != param && expr_mentions(expr, operation->params.items[i]))
            return false;
    for (size_t i = 0; i < rule->match.objects.count; i++)
        if (expr_mentions(expr, rule->match.objects.items[i]))
            return false;
    return !expr_reads_state(expr);
}

static bool is_ever_accepted(Evaluator *evaluator, const Operation *operation, const Local *param)
{
    for (size_t taken = 0; taken < operation->cases.count; taken++) {
        const Case *body = &operation->cases.items[taken];
        bool is_possible = !body->error;
        for (size_t i = 0; i < body->rule.match.clauses.count && is_possible; i++) {
            const Expr *clause = body->rule.match.clauses.items[i].condition;
            Value truth;
            is_possible =
                !reads_only(clause, operation, &body->rule, param) ||
                (eval_expr(evaluator, clause, (State){0}, &truth) && value_is_true(truth));
        }
        if (is_possible)
            return true;
    }
    return false;
}

static const BitWord *rejected_values(Objectives *all, const Operation *operation,
                                      const Local *param, const Values *values)
{
    Evaluator *evaluator = evaluator_new(all->arena, all->model);
    BitWord *rejected = bits_new(all->arena, values->count);
    size_t count = 0;
    for (size_t i = 0; i < values->count; i++) {
        eval_bind(evaluator, param, values->items[i]);
        if (!is_ever_accepted(evaluator, operation, param)) {
            bits_add(rejected, i);
            count++;
        }
    }
    return count > 0 && count < values->count ? rejected : NULL;
}

static void cover_operation(Objectives *all, Index index)
{
    const Operation *operation = &all->model->operations.items[index];
    CombineModel table = {.arena = all->arena};
    Locals params = {0};
    VEC(Values) values = {0};
    for (size_t i = 0; i < operation->params.count; i++) {
        const Local *param = operation->params.items[i];
        const Values telling = telling_arguments(all->arena, param);
        if (telling.count < 2)
            continue;
        VEC_PUSH(all->arena, &params, param);
        VEC_PUSH(all->arena, &values, telling);
        combine_add_parameter(&table, telling.count);
        VEC_LAST(&table.parameters).negative = rejected_values(all, operation, param, &telling);
    }
    if (params.count < 2)
        return;
    const CombineRows rows =
        combine_cover(all->arena, &table, (CombineOptions){2, SHRINKING_EFFORT, all->seed},
                      all->budget)
            .rows;
    for (size_t i = 0; i < rows.count; i++) {
        Exprs given = {0};
        for (size_t k = 0; k < params.count; k++)
            VEC_PUSH(all->arena, &given,
                     condition_equals(all->store, expr_local(all->store, params.items[k]),
                                      values.items[k].items[rows.items[i][k]]));
        const Expr *row = expr_all(all->store, &given);
        objective_add(all, operation->position, aims_of_any_call(all, index, row), "%s with %s",
                      operation->name, in_words(all, row));
    }
}

void cover_pairwise(Objectives *all)
{
    for (Index i = 0; i < all->model->operations.count; i++)
        if (!all->model->operations.items[i].is_internal)
            cover_operation(all, i);
}
