#include "frontend/model/closed.h"

Usage obstacle_to_closing(const Model *model)
{
    for (size_t i = 0; i < model->transitions.count; i++) {
        const Transition *transition = &model->transitions.items[i];
        if (model->has_free_ties || transition->choices.names.count > 0)
            return (Usage){"a choice in its machine", transition->position};
        /* The twin's `wait` would fire it. */
        if (transition->event == NO_INDEX && model->now != NO_INDEX)
            return (Usage){"both 'now' and eventless transitions", transition->position};
    }
    for (size_t i = 0; model_has_time(model) && i < model->variables.count; i++)
        if (model->variables.items[i].is_input)
            return (Usage){"both time and inputs", model->variables.items[i].position};
    for (size_t i = 0; i < model->operations.count; i++) {
        const Operation *operation = &model->operations.items[i];
        for (size_t k = 0; k < operation->cases.count; k++) {
            const Locals *names = &operation->cases.items[k].choices.names;
            for (size_t n = 0; n < names->count; n++)
                if (names->items[n]->type->kind == TYPE_STALE)
                    return (Usage){"a choice of a deleted object", names->items[n]->position};
        }
    }
    return (Usage){0};
}

/* No samples hold the system back. */
static Local *as_parameter(Arena *arena, const Local *pick)
{
    Local *param = ARENA_COPY(arena, Local, pick, 1);
    Type type = *pick->type;
    type.samples = (Values){0};
    param->type = type_new(arena, type);
    return param;
}

static bool has_parameter(const Operation *operation, const Local *local)
{
    for (size_t i = 0; i < operation->params.count; i++)
        if (operation->params.items[i]->number == local->number)
            return true;
    return false;
}

/* Returns what they must meet. An object may be null for the sake of the other cases, which need
 * none. */
static const Expr *pass_choices(Arena *arena, Store *store, Operation *operation,
                                const Choices *choices)
{
    const Expr *condition = expr_truth(store, true);
    for (size_t i = 0; i < choices->names.count; i++) {
        Local *param = as_parameter(arena, choices->names.items[i]);
        if (param->type->kind == TYPE_OBJECT && !param->type->optional) {
            Type optional = *param->type;
            optional.optional = true;
            param->type = type_new(arena, optional);
            condition = expr_and(store, condition,
                                 expr_binary(store, OP_NOT_EQUAL, expr_local(store, param),
                                             expr_constant(store, NULL_VALUE)));
        }
        if (!has_parameter(operation, param))
            VEC_PUSH(arena, &operation->params, param);
    }
    return choices->where ? expr_and(store, condition, choices->where) : condition;
}

/* The number of the case to take, where the system may take any of several. */
static const Local *add_selector(Arena *arena, Store *store, Operation *operation)
{
    Local *selector =
        local_new(store, "outcome", type_range(arena, 0, (int64_t)operation->cases.count - 1),
                  operation->position);
    for (size_t i = 0; i < operation->cases.count; i++)
        VEC_PUSH(arena, &selector->arguments, value_integer((int64_t)i));
    VEC_PUSH(arena, &operation->params, selector);
    return selector;
}

static void close_cases(Arena *arena, Store *store, Operation *operation)
{
    const Case *open = operation->cases.items;
    const Local *selector = NULL;
    VEC_DETACH(arena, &operation->cases);
    for (size_t i = 0; i < operation->cases.count; i++) {
        Case *closed = &operation->cases.items[i];
        const Expr *condition = pass_choices(arena, store, operation, &open[i].choices);
        if (open[i].is_alternative ||
            (i + 1 < operation->cases.count && open[i + 1].is_alternative)) {
            selector = selector ? selector : add_selector(arena, store, operation);
            condition = expr_and(store,
                                 expr_binary(store, OP_EQUAL, expr_local(store, selector),
                                             expr_integer(store, (int64_t)i)),
                                 condition);
        }
        VEC_DETACH(arena, &closed->rule.match.clauses);
        VEC_PUSH(arena, &closed->rule.match.clauses, (Clause){CLAUSE_REQUIRES, NULL, condition});
        closed->choices = (Choices){0};
        closed->is_alternative = false;
    }
}

static void close_wait(Arena *arena, const Model *model, Operation *wait)
{
    Local *duration = as_parameter(arena, wait->params.items[0]);
    VEC_PUSH(arena, &duration->arguments, value_integer(1));
    wait->params.items[0] = duration;
    wait->is_internal = false;
    const Expr *later = expr_binary(model->store, OP_ADD, expr_variable(model, model->now, NULL),
                                    expr_local(model->store, duration));
    VEC_PUSH(arena, &wait->cases.items[0].ensures,
             (Assignment){wait->position, model->now, .value = later});
}

const Model *model_closed(Arena *arena, const Model *model)
{
    Model *twin = ARENA_COPY(arena, Model, model, 1);
    VEC_DETACH(arena, &twin->operations);
    for (Index i = 0; i < twin->operations.count; i++) {
        Operation *operation = &twin->operations.items[i];
        VEC_DETACH(arena, &operation->params);
        for (size_t k = 0; operation->by != BY_TEST && k < operation->params.count; k++)
            operation->params.items[k] = as_parameter(arena, operation->params.items[k]);
        close_cases(arena, model->store, operation);
        operation->is_internal &= operation->by == BY_TEST;
        operation->by = BY_TEST;
        if (i == model->wait && model->now != NO_INDEX)
            close_wait(arena, model, operation);
    }
    twin->openness = (Usage){0};
    twin->own_steps = (IndexVec){0};
    twin->wait = twin->now = NO_INDEX;
    twin->cell_count = model->stale_cell + model->classes.count;
    return twin;
}
