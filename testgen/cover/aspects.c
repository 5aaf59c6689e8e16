#include "testgen/cover/aspects.h"

#include "testgen/cover/condition.h"
#include "testgen/cover/footprint.h"

static void add_the_rest(const Targets *all, Aspect *aspect)
{
    const Expr *rest = expr_not(all->store, expr_any(all->store, aspect));
    VEC_PUSH(all->arena, aspect, rest);
}

/* None, one, several. */
static Aspect aspect_of_size(const Targets *all, const Expr *collection)
{
    Aspect aspect = {0};
    VEC_PUSH(all->arena, &aspect, condition_on_size(all->store, collection, OP_EQUAL, 0));
    VEC_PUSH(all->arena, &aspect, condition_on_size(all->store, collection, OP_EQUAL, 1));
    VEC_PUSH(all->arena, &aspect, condition_on_size(all->store, collection, OP_GREATER, 1));
    return aspect;
}

static Aspect aspect_of_variable(const Targets *all, Index variable)
{
    const Expr *read = expr_variable(all->model, variable, NULL);
    if (type_is_collection(read->type))
        return aspect_of_size(all, read);
    Values values = telling_values(all->store, read->type);
    if (type_size(read->type) > MOST_VALUES_TO_CLIMB)
        values.count = 1;
    Aspect aspect = {0};
    for (size_t i = 0; i < values.count; i++)
        VEC_PUSH(all->arena, &aspect, condition_equals(all->store, read, values.items[i]));
    if (values.count < type_size(read->type))
        add_the_rest(all, &aspect);
    return aspect;
}

/* The children that the operation does not ask about are all one to it. */
static Aspect aspect_of_region(const Targets *all, const MachineState *region,
                               const Footprint *print)
{
    Aspect aspect = {0};
    for (size_t i = 0; region->kind == STATE_COMPOSITE && i < region->children.count; i++)
        if (footprint_reads_state(print, region->children.items[i]))
            VEC_PUSH(all->arena, &aspect, expr_active(all->model, region->children.items[i]));
    if (aspect.count > 0)
        add_the_rest(all, &aspect);
    return aspect;
}

static void keep_if_varied(const Targets *all, Aspects *aspects, Aspect aspect)
{
    if (aspect.count > 1)
        VEC_PUSH(all->arena, aspects, aspect);
}

Aspects aspects_of_prestate(const Targets *all, const Operation *operation)
{
    const Model *model = all->model;
    const Footprint print = footprint_of_operation(all->arena, model, operation);
    Aspects aspects = {0};
    for (Index i = 0; i < model->variables.count; i++) {
        const Variable *variable = &model->variables.items[i];
        if (footprint_reads_variable(&print, i) && variable->params.count == 0 &&
            !variable->is_input)
            keep_if_varied(all, &aspects, aspect_of_variable(all, i));
    }
    for (Index i = 0; i < model->classes.count; i++)
        if (footprint_reads_class(&print, i))
            keep_if_varied(all, &aspects, aspect_of_size(all, objects_of_class(all->store, i)));
    for (Index i = 0; i < model->states.count; i++)
        keep_if_varied(all, &aspects, aspect_of_region(all, &model->states.items[i], &print));
    return aspects;
}
