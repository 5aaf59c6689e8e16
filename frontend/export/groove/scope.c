#include "frontend/export/groove/scope.h"

#include "frontend/model/walk.h"

typedef struct {
    ExprVisitor visitor;
    GrooveVocabulary *vocabulary;
} Inspection;

static const char *rich_kind(const Type *type)
{
    switch (type->kind) {
    case TYPE_STRING: return "a string";
    case TYPE_SET: return "a set of data";
    case TYPE_MAP: return "a map";
    case TYPE_RECORD: return "a record";
    default: return NULL;
    }
}

static void inspect_declaration(const Inspection *inspection, const char *name, const Type *type,
                                Position at)
{
    const char *kind = rich_kind(type);
    if (type->kind == TYPE_SEQUENCE && type_holds_objects(type))
        kind = "an ordered link";
    if (kind)
        vocabulary_refuse(
            inspection->vocabulary, at,
            string_format(inspection->vocabulary->arena, "'%s', which is %s", name, kind));
}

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
    for (size_t i = 0; i < model->variables.count; i++) {
        const Variable *variable = &model->variables.items[i];
        inspect_declaration(&inspection, variable->name, variable->type, variable->position);
    }
    for (size_t i = 0; i < model->fields.count; i++) {
        const Field *field = &model->fields.items[i];
        inspect_declaration(&inspection, field->name, field->type, field->position);
    }
    for (size_t i = 0; i < model->operations.count; i++) {
        const Operation *operation = &model->operations.items[i];
        for (size_t k = 0; k < operation->params.count; k++) {
            const Local *param = operation->params.items[k];
            inspect_declaration(&inspection, param->name, param->type, param->position);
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
