#include "frontend/export/groove/scope.h"

#include "frontend/model/walk.h"

typedef struct {
    ExprVisitor visitor;
    GrooveVocabulary *vocabulary;
} Inspection;

static const char *rich_operation(Arena *arena, const Expr *expr)
{
    if (expr->kind == EXPR_CONSTANT && expr->value.kind == VALUE_OBJECT)
        return "an initial object by its name";
    if (expr->kind == EXPR_FOLD && expr->fold >= FOLD_LIST)
        return expr->fold == FOLD_CLOSURE ? "'closure'"
                                          : "a comprehension that builds a collection";
    const bool is_rich = expr->kind == EXPR_OPERATOR && expr->op >= OP_BIT_AND &&
                         !(expr->op >= OP_LIST && expr->op <= OP_RINDEX);
    return is_rich ? string_format(arena, "the operator '%s'", operator_spelling(expr->op)) : NULL;
}

static void inspect(ExprVisitor *visitor, const Expr *expr)
{
    const Inspection *inspection = (const Inspection *)visitor;
    const char *what = rich_operation(inspection->vocabulary->arena, expr);
    if (what)
        vocabulary_refuse(inspection->vocabulary, expr->position, what);
    for (size_t i = 0; !what && i < expr_child_count(expr); i++)
        inspect(visitor, expr_child(expr, i));
}

void refuse_rich_data(GrooveVocabulary *vocabulary, const Model *model, const Expr *target)
{
    Inspection inspection = {{inspect}, vocabulary};
    for (size_t i = 0; i < model->operations.count; i++) {
        const Operation *operation = &model->operations.items[i];
        for (size_t k = 0; k < operation->params.count; k++) {
            const Local *param = operation->params.items[k];
            vocabulary_accepts(vocabulary, param->type, param->name, param->position);
        }
        walk_operation(&inspection.visitor, model, operation);
    }
    for (size_t i = 0; i < model->goals.count; i++)
        inspect(&inspection.visitor, model->goals.items[i].condition);
    for (size_t i = 0; i < model->invariants.count; i++)
        inspect(&inspection.visitor, model->invariants.items[i].condition);
    if (target)
        inspect(&inspection.visitor, target);
}
