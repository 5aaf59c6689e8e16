#include "frontend/semantics/bounds.h"

#include "frontend/model/sample.h"
#include "frontend/model/walk.h"
#include "frontend/semantics/describe.h"

enum { VALUES_SHOWN = 24 };

static const char *list_values(Arena *arena, const Model *model, const Values *values)
{
    Text out = text_new(arena);
    for (size_t i = 0; i < values->count && i < VALUES_SHOWN; i++)
        text_format(&out, "%s%s", i > 0 ? ", " : "",
                    describe_value(arena, model, values->items[i]));
    if (values->count > VALUES_SHOWN)
        text_format(&out, " and %zu more", values->count - VALUES_SHOWN);
    return text_string(&out);
}

const char *describe_extent(Arena *arena, const Model *model, const Type *type)
{
    if (type->kind == TYPE_LISTED && !type->optional)
        return list_values(arena, model, &type->values);
    Type nameless = *type;
    nameless.name = NULL;
    return type_string(arena, model, &nameless);
}

static bool is_bounded(const Type *type)
{
    return type->kind == TYPE_INTEGER || type->kind == TYPE_STRING || type_is_collection(type);
}

static void add_bound(Arena *arena, const Model *model, StringVec *bounds, const char *name,
                      const Type *type)
{
    if (type_has_part(type, is_bounded) && !type_holds_objects(type))
        VEC_PUSH(arena, bounds,
                 string_format(arena, "%s: %s", name, describe_extent(arena, model, type)));
}

static void add_queue_bounds(Arena *arena, const Model *model, StringVec *bounds)
{
    if (machine_has(model, STATEMENT_RAISE))
        VEC_PUSH(arena, bounds,
                 string_format(arena, "at most %d events in the event queue", MACHINE_QUEUE_LIMIT));
    if (machine_has(model, STATEMENT_DEFER))
        VEC_PUSH(arena, bounds,
                 string_format(arena, "at most %d deferred events", MACHINE_DEFERRED_LIMIT));
}

StringVec describe_bounds(Arena *arena, const Model *model)
{
    StringVec bounds = {0};
    for (size_t i = 0; i < model->classes.count; i++) {
        const Class *class = &model->classes.items[i];
        VEC_PUSH(arena, &bounds, string_format(arena, "at most %zu %s", class->max, class->name));
    }
    for (size_t i = 0; i < model->variables.count; i++)
        if (i != model->now)
            add_bound(arena, model, &bounds, model->variables.items[i].name,
                      model->variables.items[i].type);
    for (size_t i = 0; i < model->fields.count; i++) {
        const Field *field = &model->fields.items[i];
        const char *owner = model->classes.items[field->owner].name;
        add_bound(arena, model, &bounds, string_format(arena, "%s.%s", owner, field->name),
                  field->type);
    }
    add_queue_bounds(arena, model, &bounds);
    return bounds;
}

const char *describe_arguments(Arena *arena, const Model *model, const Local *param)
{
    const Type *type = param->type;
    if (type->kind == TYPE_OBJECT || type->kind == TYPE_STALE)
        return string_format(arena, "%s %s", type->kind == TYPE_STALE ? "a deleted" : "any",
                             model->classes.items[type->class].name);
    const Values *arguments = &param->arguments;
    if (arguments->count == 0)
        return "the times around each deadline";
    const bool is_whole = arguments->count == type_size(type);
    if (is_whole && (type_has_part(type, is_bounded) || type->kind == TYPE_RECORD))
        return describe_extent(arena, model, type);
    const char *listed = list_values(arena, model, arguments);
    return is_whole
               ? listed
               : string_format(arena, "%s (of %s)", listed, describe_extent(arena, model, type));
}

StringVec describe_bounds_and_samples(Arena *arena, const Model *model, SampleStyle style)
{
    StringVec bounds = describe_bounds(arena, model);
    for (size_t i = 0; i < model->operations.count; i++) {
        const Operation *operation = &model->operations.items[i];
        for (size_t k = 0; k < operation->params.count; k++) {
            const Local *param = operation->params.items[k];
            if (param_sampling(param) == SAMPLING_STATED &&
                param->arguments.count < type_size(param->type))
                VEC_PUSH(arena, &bounds,
                         string_format(arena,
                                       style == SAMPLES_AS_CALLS ? "%s(%s): %s" : "%s's %s: %s",
                                       operation->name, param->name,
                                       describe_arguments(arena, model, param)));
        }
    }
    return bounds;
}
