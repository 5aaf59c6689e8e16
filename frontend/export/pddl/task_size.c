#include "frontend/export/pddl/task_size.h"

/* Of a collection whose type does not bound it. */
enum { USUAL_LENGTH = 8 };

static double slots_of(const Model *model, Index class)
{
    double slots = 0;
    for (Index i = 0; i < model->classes.count; i++)
        if (class_is_a(model, i, class))
            slots += model->classes.items[i].slot_count;
    return slots;
}

static double tuples_of(const Model *model, const Locals *locals)
{
    double tuples = 1;
    for (size_t i = 0; i < locals->count; i++) {
        const Local *local = locals->items[i];
        if (local->type->kind == TYPE_OBJECT)
            tuples *= slots_of(model, local->type->class);
        else if (local->arguments.count > 0)
            tuples *= (double)local->arguments.count;
    }
    return tuples;
}

static double length_of(const Model *model, const Type *collection)
{
    return collection->kind == TYPE_OBJECTS ? slots_of(model, collection->class) : USUAL_LENGTH;
}

static double size_of_expr(const Model *model, const Expr *expr)
{
    double size = 1;
    for (size_t i = 0; expr && i < expr_child_count(expr); i++)
        size += size_of_expr(model, expr_child(expr, i));
    if (expr && (expr->kind == EXPR_MATCH || expr->kind == EXPR_MEMBERS))
        return size * tuples_of(model, &expr->pattern->objects);
    if (expr && expr->kind == EXPR_FOLD)
        return size * length_of(model, expr->operands.items[FOLD_SOURCE]->type);
    return size;
}

/* The conditions are shared by all choices of slots for the new objects. */
static double size_of_rule(const Model *model, const Rule *rule)
{
    double size = (double)(1 + rule->sets.count + rule->unlinks.count +
                           rule->deleted.count * model->slot_classes.count) *
                  tuples_of(model, &rule->created);
    for (size_t i = 0; i < rule->match.clauses.count; i++)
        size += size_of_expr(model, rule->match.clauses.items[i].condition);
    for (size_t i = 0; i < rule->each.count; i++)
        size += size_of_rule(model, &rule->each.items[i]);
    return size * tuples_of(model, &rule->match.objects);
}

double ground_size_of_calls(const Model *model)
{
    double size = (double)model->transitions.count;
    for (size_t i = 0; i < model->operations.count; i++) {
        const Operation *operation = &model->operations.items[i];
        for (size_t k = 0; k < operation->cases.count; k++)
            size += tuples_of(model, &operation->params) *
                    size_of_rule(model, &operation->cases.items[k].rule);
    }
    return size;
}

static double values_if_collection(const Type *type)
{
    return type_is_collection(type) && type->kind != TYPE_OBJECTS ? (double)type_size(type) : 0;
}

double ground_size_of_tables(const Model *model)
{
    double values = 0;
    for (size_t i = 0; i < model->variables.count; i++)
        values += values_if_collection(model->variables.items[i].type);
    for (size_t i = 0; i < model->fields.count; i++)
        if (!field_is_link(&model->fields.items[i]))
            values += values_if_collection(model->fields.items[i].type);
    return values * ground_size_of_calls(model);
}
