/* What inputs assume of each other. An assumption binds a call only if that reads all its inputs:
 * the others are not handed to the system, and could always be given values that fit. */
#include "frontend/semantics/interpreter.h"

#include "frontend/semantics/evaluator.h"

static bool all_were_read(const Evaluator *evaluator, const Expr *expr)
{
    for (size_t i = 0; i < expr_child_count(expr); i++)
        if (!all_were_read(evaluator, expr_child(expr, i)))
            return false;
    return expr->kind != EXPR_VARIABLE ||
           index_vec_find(&evaluator->inputs_read, expr->index) != NO_INDEX;
}

const Expr *interp_broken_assumption(Interpreter *interp, State with_inputs)
{
    Evaluator *evaluator = interp->evaluator;
    for (size_t i = 0; i < evaluator->inputs_read.count; i++) {
        const Exprs *assumptions =
            &interp->model->variables.items[evaluator->inputs_read.items[i]].assumptions;
        for (size_t k = 0; k < assumptions->count; k++) {
            Value holds;
            if (all_were_read(evaluator, assumptions->items[k]) &&
                eval_expr(evaluator, assumptions->items[k], with_inputs, &holds) &&
                !value_is_true(holds))
                return assumptions->items[k];
        }
    }
    return NULL;
}
