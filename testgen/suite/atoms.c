#include "testgen/suite/atoms.h"

#include "frontend/model/sample.h"

/* The awkward values of a narrower range are its ends, which are targets anyway. */
enum { LEAST_WIDE_RANGE = 1 << 16 };

static bool is_atom(const Type *type, Value value)
{
    return value.kind != VALUE_NULL &&
           (type->kind == TYPE_STRING ||
            (type->kind == TYPE_INTEGER && type_size(type) > LEAST_WIDE_RANGE));
}

void atoms_add(Arena *arena, Atoms *atoms, const char *place, const Type *type, Value value)
{
    if (!type || type->samples.count > 0)
        return;
    if (is_atom(type, value))
        VEC_PUSH(arena, atoms, (Atom){value, type, place});
    for (size_t i = 0; value_has_items(value) && i < value.sequence->count; i++) {
        const Value item = value.sequence->items[i];
        const bool is_record = type->kind == TYPE_RECORD;
        if (!is_record)
            atoms_add(arena, atoms, place, type->element, item);
        if (value.kind == VALUE_MAP)
            atoms_add(
                arena, atoms,
                string_format(arena, "%s.%s", place, is_record ? item.symbol->text : "values"),
                type_of_entry(type, value, i), value.sequence->values[i]);
    }
}

void atoms_add_call(Arena *arena, Atoms *atoms, const Model *model, const Call *call)
{
    const Locals *params = call_params(model, call);
    for (size_t i = 0; i < params->count; i++)
        if (param_sampling(params->items[i]) == SAMPLING_BOUNDARY)
            atoms_add(arena, atoms, params->items[i]->name, params->items[i]->type,
                      call->arguments[i]);
}

const Atom *atoms_find(const Atoms *atoms, Value value)
{
    for (size_t i = 0; i < atoms->count; i++)
        if (value_equal(atoms->items[i].value, value))
            return &atoms->items[i];
    return NULL;
}

Atoms atoms_of_steps(Arena *arena, const Model *model, const Steps *steps)
{
    Atoms all = {0}, distinct = {0};
    for (size_t i = 0; i < steps->count; i++)
        atoms_add_call(arena, &all, model, &steps->items[i].call);
    for (size_t i = 0; i < all.count; i++)
        if (!atoms_find(&distinct, all.items[i].value))
            VEC_PUSH(arena, &distinct, all.items[i]);
    return distinct;
}

typedef struct {
    Arena *arena;
    Store *store;
    Value old, new;
} Replacement;

static Value replaced(const Replacement *replacement, const Type *type, Value value)
{
    if (type->samples.count > 0)
        return value;
    if (is_atom(type, value) && value_equal(value, replacement->old) &&
        type_contains(type, replacement->new))
        return replacement->new;
    if (!value_has_items(value))
        return value;
    const size_t count = value.sequence->count;
    Value *items = ARENA_COPY(replacement->arena, Value, value.sequence->items, count);
    Value *mapped = ARENA_ARRAY(replacement->arena, Value, count);
    for (size_t i = 0; i < count; i++) {
        if (type->kind != TYPE_RECORD)
            items[i] = replaced(replacement, type->element, items[i]);
        if (value.kind == VALUE_MAP)
            mapped[i] =
                replaced(replacement, type_of_entry(type, value, i), value.sequence->values[i]);
    }
    if (value.kind == VALUE_MAP)
        return value_map(replacement->store, items, mapped, count);
    return (type_is_set(type) ? value_set : value_sequence)(replacement->store, items, count);
}

Value atom_replace_in(Arena *arena, Store *store, const Type *type, Value value, Value old,
                      Value new)
{
    return replaced(&(Replacement){arena, store, old, new}, type, value);
}

Calls atom_replace(Arena *arena, const Model *model, const Steps *steps, const Atom *atom,
                   Value new)
{
    const Replacement replacement = {arena, model->store, atom->value, new};
    Calls calls = {0};
    if (!type_contains(atom->type, new))
        return calls;
    for (size_t i = 0; i < steps->count; i++) {
        Call call = steps->items[i].call;
        const Locals *params = call_params(model, &call);
        Value *arguments = ARENA_COPY(arena, Value, call.arguments, params->count);
        for (size_t k = 0; k < params->count; k++)
            if (param_sampling(params->items[k]) == SAMPLING_BOUNDARY)
                arguments[k] = replaced(&replacement, params->items[k]->type, arguments[k]);
        call.arguments = arguments;
        VEC_PUSH(arena, &calls, call);
    }
    return calls;
}
