#include "frontend/language/scope.h"

Scope *scope_new(Builder *builder, const Locals *params, Permissions may)
{
    Scope *scope = ARENA_NEW(builder->scratch, Scope);
    *scope = (Scope){.builder = builder, .may = may};
    for (size_t i = 0; params && i < params->count; i++) {
        const Local *param = params->items[i];
        scope_bind_local(scope, param->type->kind == TYPE_OBJECT ? BINDING_OBJECT : BINDING_VALUE,
                         param);
    }
    return scope;
}

Scope *scope_within(Scope *outer)
{
    Scope *scope = scope_new(outer->builder, NULL, outer->may);
    scope->outer = outer;
    return scope;
}

Binding *scope_bind(Scope *scope, BindingKind kind, const char *name, Position position)
{
    Arena *scratch = scope->builder->scratch;
    Binding *binding = ARENA_NEW(scratch, Binding);
    *binding = (Binding){.kind = kind, .name = name, .position = position, .scope = scope};
    intern_string(scratch, &scope->names, name);
    VEC_PUSH(scratch, &scope->bindings, binding);
    return binding;
}

Binding *scope_bind_local(Scope *scope, BindingKind kind, const Local *local)
{
    Binding *binding = scope_bind(scope, kind, local->name, local->position);
    binding->local = local;
    return binding;
}

bool scope_check_fresh(const Scope *scope, const char *name, Position at)
{
    const Binding *old = scope_find(scope, name);
    if (!old)
        return true;
    Diagnostics *diag = scope->builder->diag;
    diag_error(diag, at, "'%s' is already introduced on line %u", name, old->position.line);
    if (old->kind == BINDING_VALUE || old->kind == BINDING_LET)
        diag_hint(diag, "choose another name");
    else
        diag_hint(diag, "choose another name, or write just '%s' to say more about that object",
                  name);
    return false;
}

Binding *scope_find(const Scope *scope, const char *name)
{
    for (; scope; scope = scope->outer) {
        const Index found = intern_find_string(&scope->names, name);
        if (found != NO_INDEX)
            return scope->bindings.items[found];
    }
    return NULL;
}

void scope_collect(const Scope *scope, StringVec *names)
{
    for (; scope; scope = scope->outer)
        for (size_t i = 0; i < scope->bindings.count; i++)
            VEC_PUSH(scope->builder->scratch, names, scope->bindings.items[i]->name);
}

const Expr *binding_meaning(Binding *binding, Position needed_at)
{
    Builder *builder = binding->scope->builder;
    if (binding->declared)
        binding = binding->declared;
    if (definition_begin(builder, &binding->pending, needed_at)) {
        const Expr *value = binding->define(binding);
        if (value) {
            const Expr shape = {.kind = EXPR_LET, .type = value->type, .name = binding->name};
            binding->meaning = expr_new(builder->store, shape, &value, 1);
        }
        definition_end(builder, &binding->pending);
    }
    return binding->meaning;
}
