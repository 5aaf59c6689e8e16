/* The initial state. A call that would leave a type is merely never made, but a model that starts
 * outside one is wrong, and is told so when it is read. */
#include "frontend/language/data.h"

#include "base/index_set.h"
#include "frontend/semantics/eval.h"

static bool starts_within(Builder *builder, Evaluator *evaluator, const Expr *expr,
                          const Type *type)
{
    Value value;
    if (!eval_expr(evaluator, expr, (State){0}, &value)) {
        const Fault fault = eval_fault(evaluator, builder->scratch);
        diag_error(builder->diag, fault.position, "%s", fault.message);
        diag_hint(builder->diag, "the initial value on line %u needs it", expr->position.line);
        return false;
    }
    if (type_contains(type, value))
        return true;
    diag_error(builder->diag, expr->position, "the initial value %s is not a value of %s",
               value_string(builder->scratch, value),
               type_string(builder->scratch, builder->model, type));
    diag_hint(builder->diag, "start within the type, or widen it");
    return false;
}

static void check_variable(Builder *builder, Evaluator *evaluator, const Variable *variable)
{
    const Locals *params = &variable->params;
    Value *indices = ARENA_ARRAY(builder->scratch, Value, params->count);
    for (size_t cell = 0; cell < variable->cell_count; cell++) {
        cell_arguments(builder->store, params, cell, indices);
        for (size_t i = 0; i < params->count; i++)
            eval_bind(evaluator, params->items[i], indices[i]);
        if (!starts_within(builder, evaluator, variable->initial, variable->type))
            return;
    }
}

void initial_state_check(Builder *builder)
{
    const Model *model = builder->model;
    Evaluator *evaluator = evaluator_new(builder->scratch, model);
    for (size_t i = 0; i < model->variables.count; i++)
        check_variable(builder, evaluator, &model->variables.items[i]);
    for (size_t i = 0; i < model->objects.sets.count; i++) {
        const FieldChange *set = &model->objects.sets.items[i];
        const Field *field = &model->fields.items[set->field];
        if (!field_is_link(field))
            starts_within(builder, evaluator, set->value, field->type);
    }
}

Expr *initial_object_named(Builder *builder, Index object, Position at)
{
    const Local *local = builder->model->objects.created.items[object];
    const Expr shape = {EXPR_CONSTANT, at, local->type, .value = value_object(object)};
    Expr *constant = expr_new(builder->store, shape, NULL, 0);
    VEC_PUSH(builder->scratch, &builder->named_objects, constant);
    const Expr alias = {EXPR_LET, at, local->type, .let = LET_ALIAS,
                        .name = name_in_expression(builder->arena, local->name)};
    return expr_new(builder->store, alias, (const Expr *[]){constant}, 1);
}

void initial_objects_settle(Builder *builder)
{
    for (size_t i = 0; i < builder->named_objects.count; i++) {
        Value *object = &builder->named_objects.items[i]->value;
        *object = value_object(initial_object_slot(builder->model, (Index)object->integer));
        index_set_add(builder->arena, builder->model->named_slots, (Index)object->integer);
    }
}
