#include "testgen/reach/narrowing.h"

#include "frontend/model/sample.h"

enum { MOST_VALUES_KEPT_WHOLE = 256, MOST_BOUNDARY_VALUES = 8 };

typedef struct {
    Arena *arena;
    const Model *model;
    VEC(State) states;
    Calls calls;
} Passage;

static void add_once(Arena *arena, Values *values, Value value)
{
    if (value.kind != VALUE_NULL && value_find(values->items, values->count, value) == NO_INDEX)
        VEC_PUSH(arena, values, value);
}

static void add_values_of_cell(const Passage *passage, size_t cell, Values *values)
{
    for (size_t i = 0; i < passage->states.count; i++)
        add_once(passage->arena, values, passage->states.items[i].cells[cell]);
}

/* Only numbers and text can be listed. A collection is narrowed by what is put into it. */
static const Type *narrowed(const Passage *passage, const Type *type, Values values)
{
    if ((type->kind != TYPE_INTEGER && type->kind != TYPE_STRING) ||
        type_size(type) <= MOST_VALUES_KEPT_WHOLE)
        return type;
    const size_t most = values.count + MOST_BOUNDARY_VALUES;
    for (size_t i = 0; i < passage->model->operations.count; i++) {
        const Locals *params = &passage->model->operations.items[i].params;
        for (size_t k = 0; k < params->count; k++) {
            const Values *tried = &params->items[k]->arguments;
            for (size_t n = 0; n < tried->count && values.count < most; n++)
                if (type_contains(type, tried->items[n]))
                    add_once(passage->arena, &values, tried->items[n]);
        }
    }
    return type_new(passage->arena, (Type){TYPE_LISTED, type->optional, .values = values});
}

static void narrow_variable(const Passage *passage, Variable *variable)
{
    Values values = {0};
    for (size_t i = 0; i < variable->cell_count; i++)
        add_values_of_cell(passage, variable->first_cell + i, &values);
    variable->type = narrowed(passage, variable->type, values);
}

static void narrow_field(const Passage *passage, Index index, Field *field)
{
    const Model *model = passage->model;
    Values values = {0};
    for (Index slot = 0; slot < model->slot_classes.count; slot++)
        if (class_is_a(model, model->slot_classes.items[slot], field->owner))
            add_values_of_cell(passage, cell_of_field(model, slot, index), &values);
    field->type = narrowed(passage, field->type, values);
}

/* Expressions keep the old parameter, which has the same number and so the same binding. */
static const Local *with_arguments_used(const Passage *passage, Index operation, size_t which)
{
    const Local *param = passage->model->operations.items[operation].params.items[which];
    if (param_sampling(param) != SAMPLING_BOUNDARY)
        return param;
    Local *wider = ARENA_COPY(passage->arena, Local, param, 1);
    VEC_DETACH(passage->arena, &wider->arguments);
    for (size_t i = 0; i < passage->calls.count; i++)
        if (passage->calls.items[i].operation == operation)
            add_once(passage->arena, &wider->arguments, passage->calls.items[i].arguments[which]);
    if (wider->arguments.count == 0) /* of a wait, which would else range over its type */
        add_once(passage->arena, &wider->arguments, value_integer(0));
    return wider;
}

static void add_step(Passage *passage, const Step *step)
{
    VEC_PUSH(passage->arena, &passage->calls, step->call);
    VEC_PUSH(passage->arena, &passage->states, step->outcome.state);
}

const Model *model_narrowed_to(Arena *arena, const Model *model, State start, const Steps *steps)
{
    Passage passage = {arena, model};
    VEC_PUSH(arena, &passage.states, start);
    for (size_t i = 0; i < steps->count; i++)
        add_step(&passage, &steps->items[i]);

    Model *narrow = ARENA_COPY(arena, Model, model, 1);
    VEC_DETACH(arena, &narrow->variables);
    VEC_DETACH(arena, &narrow->fields);
    VEC_DETACH(arena, &narrow->operations);
    for (size_t i = 0; i < model->variables.count; i++)
        narrow_variable(&passage, &narrow->variables.items[i]);
    for (Index i = 0; i < model->fields.count; i++)
        narrow_field(&passage, i, &narrow->fields.items[i]);
    for (Index i = 0; i < model->operations.count; i++) {
        Locals *params = &narrow->operations.items[i].params;
        VEC_DETACH(arena, params);
        for (size_t k = 0; k < params->count; k++)
            params->items[k] = with_arguments_used(&passage, i, k);
    }
    return narrow;
}
