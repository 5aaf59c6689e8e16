/* What a bare name means, and the fields of objects. */
#include "frontend/language/check.h"
#include "frontend/language/classes.h"
#include "frontend/language/data.h"
#include "frontend/language/open.h"
#include "frontend/language/types.h"
#include "frontend/language/typing.h"

#include <string.h>

static bool is_declared(const Builder *builder, NameKind kind, const char *name)
{
    return name_find(builder, kind, name) != NO_INDEX;
}

bool name_is_known(const Scope *scope, const char *name)
{
    for (NameKind kind = NAME_VALUE; kind <= NAME_TYPE; kind++)
        if (is_declared(scope->builder, kind, name))
            return true;
    return scope_find(scope, name) != NULL;
}

static const Expr *refuse_created(Builder *builder, const char *name, Position at)
{
    diag_error(builder->diag, at, "'%s' does not exist before the call, so it cannot be read",
               name);
    diag_hint(builder->diag, "a created object may only be linked to or returned; repeat the value "
                             "that it is given, or name that with 'let'");
    return NULL;
}

static const Expr *check_bound(const Scope *scope, Binding *binding, Position at)
{
    Builder *builder = scope->builder;
    if (binding->kind == BINDING_CREATED && !scope->may.created_objects)
        return refuse_created(builder, binding->name, at);
    if (binding->kind != BINDING_LET && binding->kind != BINDING_MULTIOBJECT)
        return typed_local(builder, binding->local, at);
    const Expr *meaning = binding_meaning(binding, at);
    if (!meaning)
        return NULL;
    Expr shape = *meaning;
    shape.position = at;
    return typed_new(builder, shape, meaning->operands.items, 1);
}

static const Expr *check_declared(Scope *scope, NameKind kind, const Token *name)
{
    Builder *builder = scope->builder;
    const Index index = name_find(builder, kind, name->text);
    const Position at = name->position;
    if (kind == NAME_VALUE)
        return typed_constant(builder, value_symbol(builder->store, name->text), at);
    if (kind == NAME_TYPE)
        return typed_values_of(builder, builder->model->types.items[index], at);
    if (kind == NAME_VARIABLE || kind == NAME_FUNCTION || kind == NAME_DERIVED)
        return check_call(scope, &(Syntax){.kind = SYNTAX_CALL, .token = name, .position = at},
                          NULL);
    if (!require_state(scope, name->text, at))
        return NULL;
    if (kind == NAME_STATE)
        return typed_new(builder, (Expr){EXPR_ACTIVE, at, &type_bool, .index = index}, NULL, 0);
    return kind == NAME_OBJECT ? initial_object_named(builder, index, at)
                               : typed_class(builder, index, at);
}

/* One name may be declared as several kinds of thing. This gives the kind that the hint asks for if
 * it is among them, else the first; NAME_KIND_COUNT if the name is not declared at all. */
static NameKind choose_kind(const Builder *builder, const char *name, const Type *hint)
{
    if (hint && hint->kind == TYPE_BOOL && is_declared(builder, NAME_STATE, name))
        return NAME_STATE;
    if (hint && type_is_number(hint) && is_declared(builder, NAME_FUNCTION, name))
        return NAME_FUNCTION;
    const bool wants_collection =
        hint && type_element(builder, hint) && !is_declared(builder, NAME_VARIABLE, name);
    for (NameKind kind = NAME_CLASS; wants_collection && kind <= NAME_TYPE; kind++)
        if (is_declared(builder, kind, name))
            return kind;
    for (NameKind kind = NAME_VALUE; kind <= NAME_TYPE; kind++)
        if (is_declared(builder, kind, name))
            return kind;
    return NAME_KIND_COUNT;
}

static const Expr *check_built_in(Builder *builder, const char *name, Position at)
{
    if (words_find(WORDS("true", "True", "false", "False"), name) != NO_INDEX)
        return typed_constant(builder, value_bool(name[1] == 'r'), at);
    if (words_find(WORDS("null", "None"), name) != NO_INDEX)
        return typed_constant(builder, NULL_VALUE, at);
    int64_t number = 0;
    if (integer_from_word(name, &number))
        return typed_constant(builder, value_integer(number), at);
    return string_equal(name, "bool") ? typed_values_of(builder, &type_bool, at) : NULL;
}

/* A name such as c-100 is lexed as several tokens. Gives the longest that starts with this one. */
static const char *longer_name(const StringVec *candidates, const Token *name)
{
    const char *longest = name->text;
    for (size_t i = 0; i < candidates->count; i++)
        if (string_starts_with(name->start, candidates->items[i]) &&
            strlen(candidates->items[i]) > strlen(longest))
            longest = candidates->items[i];
    return longest == name->text ? NULL : longest;
}

static void report_unknown_name(const Scope *scope, const Token *name, const Type *hint)
{
    Builder *builder = scope->builder;
    if (!report_unknown(builder, name->position, "name", name->text))
        return;
    StringVec candidates = {0};
    for (size_t i = 0; hint && hint->kind == TYPE_LISTED && i < hint->values.count; i++)
        if (hint->values.items[i].kind == VALUE_SYMBOL)
            VEC_PUSH(builder->scratch, &candidates, hint->values.items[i].symbol->text);
    const size_t value_count = candidates.count;
    scope_collect(scope, &candidates);
    for (NameKind kind = NAME_VARIABLE; kind <= NAME_TYPE; kind++)
        names_collect(builder, kind, &candidates);
    names_collect(builder, NAME_OBJECT, &candidates);
    if (value_count == 0)
        names_collect(builder, NAME_VALUE, &candidates);
    VEC_PUSH(builder->scratch, &candidates, "true");
    VEC_PUSH(builder->scratch, &candidates, "false");

    const char *longer = longer_name(&candidates, name);
    const char quote = longer && is_declared(builder, NAME_VALUE, longer) ? '\'' : '`';
    if (longer)
        diag_hint(builder->diag, "within an expression write %c%s%c", quote, longer, quote);
    else if (name->text[0] == '0')
        diag_hint(builder->diag, "an integer has no leading zero, and fits in 64 bits");
    else if (hint && hint->kind == TYPE_BOOL &&
             words_find(WORDS("yes", "no", "on", "off"), name->text) != NO_INDEX)
        diag_hint(builder->diag, "a boolean is true or false");
    else
        diag_suggest(builder->diag, name->text, candidates.items, candidates.count);
    if (hint && hint->kind == TYPE_STRING)
        diag_hint(builder->diag, "text stands in quotes of its own, within YAML's: \"'%s'\"; or %s",
                  name->text, VEC_LAST(&builder->diag->list).hint);
}

const Expr *check_name(Scope *scope, const Token *name, const Type *hint)
{
    Builder *builder = scope->builder;
    Binding *binding = scope_find(scope, name->text);
    const bool is_object =
        binding && binding->kind != BINDING_VALUE && binding->kind != BINDING_LET;
    if ((!binding || is_object) && type_has_symbol(builder, hint, name->text))
        return check_declared(scope, NAME_VALUE, name);
    const bool is_reserved = name->kind == TOKEN_NAME &&
                             words_find(WORDS("true", "false", "null"), name->text) != NO_INDEX;
    if (binding && !is_reserved)
        return check_bound(scope, binding, name->position);
    const NameKind kind = choose_kind(builder, name->text, hint);
    const Expr *built_in = check_built_in(builder, name->text, name->position);
    const bool means_built_in = is_reserved || (built_in && kind == NAME_VALUE && hint);
    if (kind != NAME_KIND_COUNT && !means_built_in)
        return check_declared(scope, kind, name);
    if (!built_in && is_declared(builder, NAME_OBJECT, name->text))
        return check_declared(scope, NAME_OBJECT, name);
    if (string_equal(name->text, "now"))
        return check_now(scope, name->position);
    if (!built_in)
        report_unknown_name(scope, name, hint);
    return built_in;
}

/* Where a multiobject's member is being described, `m.field` is that member's. */
static const Expr *check_owner(Scope *scope, const Syntax *syntax)
{
    const Binding *binding =
        syntax->kind == SYNTAX_NAME ? scope_find(scope, syntax->token->text) : NULL;
    if (binding && binding->kind == BINDING_MULTIOBJECT && binding->local)
        return typed_local(scope->builder, binding->local, syntax->position);
    Scope *reading = scope_within(scope);
    reading->may.created_objects = false;
    return check(reading, syntax, NULL);
}

const Expr *check_field(Scope *scope, const Syntax *syntax)
{
    Builder *builder = scope->builder;
    const Token *name = syntax->token;
    const Expr *object = check_owner(scope, syntax->parts.items[0]);
    if (!object)
        return NULL;
    if (object->type->kind == TYPE_RECORD)
        return typed_member(builder, object, name, syntax->position);
    if (object->type->kind != TYPE_OBJECT) {
        diag_error(builder->diag, name->position, "%s has no field '%s'",
                   type_phrase(builder, object->type), name->text);
        if (object->type->kind == TYPE_OBJECTS)
            diag_hint(builder->diag, "go through its members, as in any(x.%s ... for x in %s)",
                      name->text, expr_string(builder->scratch, builder->model, object));
        return NULL;
    }
    const Index field = field_resolve(builder, object->type->class, name->text, name->position);
    return field == NO_INDEX ? NULL : typed_field(builder, object, field, syntax->position);
}
