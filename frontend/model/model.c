#include "frontend/model/model.h"

bool usage_is_absent(Usage usage, const char *user, Diagnostics *diag)
{
    if (usage.words) {
        diag_error(diag, usage.position, "%s cannot take a model with %s", user, usage.words);
        diag_hint(diag, "'prestate run' tests a system against such a model");
    }
    return !usage.words;
}

bool class_is_a(const Model *model, Index class, Index ancestor)
{
    return index_vec_find(&model->classes.items[class].ancestors, ancestor) != NO_INDEX;
}

bool classes_overlap(const Model *model, Index a, Index b)
{
    for (Index class = 0; class < model->classes.count; ++class)
        if (class_is_a(model, class, a) && class_is_a(model, class, b))
            return true;
    return false;
}

static bool contains_all(const Model *model, Index outer, const IndexVec *states)
{
    for (size_t i = 0; i < states->count; i++)
        if (!state_properly_contains(model, outer, states->items[i]))
            return false;
    return true;
}

static bool can_be_scope(const Model *model, Index state, const Transition *transition)
{
    return !(model->follows_scxml && model->states.items[state].kind == STATE_PARALLEL) &&
           contains_all(model, state, &transition->sources) &&
           contains_all(model, state, &transition->targets);
}

bool completion_climbs_to(const Model *model, Index final, Index ancestor)
{
    const Index parent = model->states.items[final].parent;
    return ancestor != NO_INDEX && (!model->follows_scxml || ancestor == parent ||
                                    ancestor == model->states.items[parent].parent);
}

Index transition_scope(const Model *model, const Transition *transition, bool is_local)
{
    if (transition->targets.count == 0)
        return NO_INDEX;
    Index scope = transition->sources.items[0];
    if (is_local && transition->sources.count == 1 &&
        contains_all(model, scope, &transition->targets))
        return scope;
    while (scope != 0 && !can_be_scope(model, scope, transition))
        scope = model->states.items[scope].parent;
    return scope;
}

const Expr *expr_variable(const Model *model, Index variable, const Expr *const *indices)
{
    const Variable *declared = &model->variables.items[variable];
    const Expr shape = {EXPR_VARIABLE, declared->position, declared->type, .index = variable};
    return expr_new(model->store, shape, indices, declared->params.count);
}

const Expr *expr_field(const Model *model, const Expr *object, Index field)
{
    const Expr shape = {EXPR_FIELD, .type = model->fields.items[field].type, .index = field};
    return expr_new(model->store, shape, &object, 1);
}

const Expr *expr_active(const Model *model, Index state)
{
    const Expr shape = {EXPR_ACTIVE, model->states.items[state].position, &type_bool,
                        .index = state};
    return expr_new(model->store, shape, NULL, 0);
}

bool operation_is_always_enabled(const Operation *operation)
{
    for (size_t i = 0; i < operation->cases.count && operation->transitions.count == 0; i++) {
        const Pattern *match = &operation->cases.items[i].rule.match;
        if (match->objects.count == 0 && match->clauses.count == 0 &&
            operation->cases.items[i].choices.names.count == 0 && operation->by == BY_TEST)
            return true;
    }
    return false;
}

bool operation_has_result(const Model *model, const Operation *operation)
{
    bool has_result = false;
    for (size_t i = 0; i < operation->cases.count; i++)
        has_result |= operation->cases.items[i].returns.count > 0;
    for (size_t i = 0; i < operation->transitions.count; i++)
        has_result |= model->transitions.items[operation->transitions.items[i]].returns.count > 0;
    return has_result;
}
