/* How objects are named in diagrams, in patterns and effects alike. */
#include "frontend/language/pattern.h"

#include "base/utf8.h"

#include <string.h>

ObjectKey object_key_read(Builder *builder, const DocEntry *entry)
{
    Arena *scratch = builder->scratch;
    const char *colon = strchr(entry->key, ':');
    if (!colon)
        return (ObjectKey){entry->key, false, NO_INDEX, '\0'};
    const char *before = string_slice(scratch, entry->key, (size_t)(colon - entry->key));
    ObjectKey key = {string_trim(builder->arena, before), true, NO_INDEX, '\0'};
    const char *class = string_trim(scratch, colon + 1);
    const bool is_marked = string_ends_with(class, "+") || string_ends_with(class, "*");
    if (is_marked && name_find(builder, NAME_CLASS, class) == NO_INDEX) {
        key.multiplicity = class[strlen(class) - 1];
        class = string_trim(scratch, string_slice(scratch, class, strlen(class) - 1));
    }
    Position class_at = entry->key_position;
    class_at.column += (uint32_t)utf8_length(before) + 1;
    key.class = name_resolve(builder, NAME_CLASS, class, class_at);
    if (key.name[0] == '\0') {
        diag_error(builder->diag, entry->key_position, "an object needs a name before the colon");
        diag_hint(builder->diag, "write 'name:%s'", class);
        key.class = NO_INDEX;
    }
    if (key.class == NO_INDEX)
        excuse(builder, key.name, NULL);
    return key;
}

Binding *object_resolve(const Scope *scope, const char *name, Position at)
{
    Builder *builder = scope->builder;
    Binding *binding = scope_find(scope, name);
    if (binding && binding->kind != BINDING_VALUE && binding->kind != BINDING_LET)
        return binding;
    if (binding) {
        diag_error(builder->diag, at, "'%s' is not an object of the pattern", name);
        if (binding->local && binding->local->type->kind == TYPE_STALE)
            diag_hint(builder->diag, "a stale name stands for an object that no longer exists");
        else
            diag_hint(builder->diag, "introduce an object under 'pre', as 'name:Class'");
    } else if (report_unknown(builder, at, "object", name)) {
        StringVec candidates = {0};
        scope_collect(scope, &candidates);
        diag_suggest(builder->diag, name, candidates.items, candidates.count);
        if (candidates.count == 0)
            diag_hint(builder->diag, "introduce it as '%s:Class'", name);
    }
    return NULL;
}

Binding *object_described(const Scope *scope, const DocEntry *entry)
{
    Arena *scratch = scope->builder->scratch;
    const char *colon = strchr(entry->key, ':');
    if (!colon)
        return object_resolve(scope, entry->key, entry->key_position);
    const char *name = string_slice(scratch, entry->key, (size_t)(colon - entry->key));
    Binding *binding = scope_find(scope, string_trim(scratch, name));
    const bool was_introduced = binding && binding->scope == scope &&
                                binding->kind != BINDING_VALUE && binding->kind != BINDING_LET;
    return was_introduced ? binding : NULL;
}

Binding *multiobject_named(const Scope *scope, const Doc *doc)
{
    Binding *binding = doc_text(doc) ? scope_find(scope, doc_text(doc)) : NULL;
    return binding && binding->kind == BINDING_MULTIOBJECT ? binding : NULL;
}

Index binding_class(const Binding *object)
{
    return object->kind == BINDING_MULTIOBJECT ? object->class : object->local->type->class;
}

const Doc *object_fields(Builder *builder, const DocEntry *entry)
{
    return read_map(builder, entry->value, "the fields of an object");
}

bool object_is_misspaced(Builder *builder, const DocEntry *entry)
{
    const char *class = doc_text(entry->value);
    if (!class || strchr(entry->key, ':'))
        return false;
    const char *bare = string_slice(builder->scratch, class, strcspn(class, "+*"));
    if (name_find(builder, NAME_CLASS, bare) == NO_INDEX)
        return false;
    diag_error(builder->diag, entry->key_position, "an object and its class are one key");
    diag_hint(builder->diag, "write '%s:%s: {}', with no space after the first colon", entry->key,
              class);
    excuse(builder, entry->key, NULL);
    return true;
}

Scope *scope_of_member(Scope *outer, const Binding *multiobject, const Local *member)
{
    Scope *scope = scope_within(outer);
    Binding *binding = scope_bind(scope, BINDING_MULTIOBJECT, multiobject->name, member->position);
    binding->local = member;
    binding->diagram = multiobject->diagram;
    binding->class = multiobject->class;
    binding->declared = multiobject->declared;
    return scope;
}
