/* Derived values. The body is read anew for each call, with the parameters as lets for the
 * arguments, so that what comes out is an ordinary expression and no engine needs to know of them.
 * It is first read once by itself, so that each of its errors is reported once. */
#include "frontend/language/check.h"
#include "frontend/language/data.h"
#include "frontend/language/types.h"
#include "frontend/language/typing.h"
#include "frontend/model/layout.h"

static bool read_params(Builder *builder, const Doc *declaration, Locals *params)
{
    const Doc *map = read_section(builder, declaration, "params");
    for (size_t i = 0; i < doc_count(map); i++) {
        const DocEntry *entry = entry_at(map, i);
        const Type *type = type_read(builder, entry->value);
        if (!type)
            return false;
        Local *param = local_new(builder->store, entry->key, type, entry->key_position);
        VEC_PUSH(builder->arena, params, param);
        VEC_PUSH(builder->scratch, &builder->params, (Parameter){param, NO_INDEX});
    }
    return true;
}

static bool is_new_name(Builder *builder, const DocEntry *entry)
{
    const bool is_function = name_find(builder, NAME_FUNCTION, entry->key) != NO_INDEX;
    if (!is_function && name_find(builder, NAME_VARIABLE, entry->key) == NO_INDEX)
        return true;
    diag_error(builder->diag, entry->key_position, "'%s' is already a %s", entry->key,
               is_function ? "function" : "variable");
    diag_hint(builder->diag, "rename one of the two");
    return false;
}

void derived_declare(Builder *builder, const Doc *section)
{
    for (size_t i = 0; i < doc_count(section); i++) {
        const DocEntry *entry = entry_at(section, i);
        Derived derived = {.entry = entry};
        const bool is_short = entry->value->kind != DOC_MAP && entry->value->kind != DOC_NULL;
        if (!is_new_name(builder, entry) ||
            (!is_short && !(has_one_definition(builder, entry) &&
                            read_params(builder, entry->value, &derived.params)))) {
            excuse(builder, entry->key, NULL);
            continue;
        }
        derived.type = type_read(builder, doc_get(entry->value, "type"));
        name_declare(builder, NAME_DERIVED, entry->key, builder->derived.count);
        VEC_PUSH(builder->scratch, &builder->derived, (Pending){entry, NOT_BEGUN});
        VEC_PUSH(builder->arena, &builder->names->derived, derived);
    }
}

const Locals *derived_params(const Builder *builder, const char *name)
{
    const Index index = name_find(builder, NAME_DERIVED, name);
    return index == NO_INDEX ? NULL : &builder->names->derived.items[index].params;
}

/* A choice among the entries. Where there is none, looking in an empty map is the fault. */
static const Expr *read_as_table(Scope *scope, const Derived *derived, const Exprs *arguments)
{
    Builder *builder = scope->builder;
    const Doc *doc = doc_get(derived->entry->value, "table");
    Function function = {.params = derived->params, .type = derived->type};
    if (!table_read(scope, &function, doc) || !function.type)
        return NULL;
    const Expr *nowhere[] = {typed_map(builder, &(Exprs){0}, doc->position),
                             arguments->count > 0 ? arguments->items[0] : function.table.items[0]};
    const Expr *choice = typed_operator(builder, OP_KEY, function.type, doc->position, nowhere, 2);
    Value *row = ARENA_ARRAY(builder->scratch, Value, arguments->count);
    for (size_t ordinal = function.table.count; ordinal-- > 0;) {
        if (!function.table.items[ordinal])
            continue;
        cell_arguments(builder->store, &derived->params, ordinal, row);
        const Expr *is_row = expr_truth(builder->store, true);
        for (size_t i = 0; i < arguments->count; i++)
            is_row = expr_and(builder->store, is_row,
                              typed_binary(builder, OP_EQUAL, arguments->items[i],
                                           typed_constant(builder, row[i], doc->position)));
        choice = typed_new(builder, (Expr){EXPR_IF, doc->position, function.type},
                           (const Expr *[]){is_row, function.table.items[ordinal], choice}, 3);
    }
    return require_within_limits(builder, choice, doc->position);
}

/* With the declared type's kind and all the values of the actual one. */
static const Type *widened(const Builder *builder, const Type *declared, const Type *actual)
{
    const Type *joined = declared ? types_join(builder, declared, actual) : NULL;
    return joined ? joined : actual;
}

static const Expr *read_body(Builder *builder, const Derived *derived, const Exprs *arguments)
{
    Scope *scope = scope_new(builder, NULL, (Permissions){0});
    for (size_t i = 0; i < arguments->count; i++) {
        const Local *param = derived->params.items[i];
        const Expr shape = {
            EXPR_LET, param->position, widened(builder, param->type, arguments->items[i]->type),
            .let = LET_ALIAS,
            .name = operand_string(builder->arena, builder->model, arguments->items[i])};
        Binding *binding = scope_bind(scope, BINDING_LET, param->name, param->position);
        binding->pending.progress = FINISHED;
        binding->meaning = typed_new(builder, shape, &arguments->items[i], 1);
    }
    const Doc *doc = derived->entry->value;
    if (doc_get(doc, "table"))
        return read_as_table(scope, derived, arguments);
    return expression_read(scope, doc->kind == DOC_MAP ? doc_get(doc, "value") : doc,
                           derived->type);
}

static bool is_sound(Builder *builder, Index index, Position needed_at)
{
    Derived *derived = &builder->names->derived.items[index];
    if (index >= builder->derived.count) /* the model is already built */
        return true;
    Pending *pending = &builder->derived.items[index];
    if (definition_begin(builder, pending, needed_at)) {
        Exprs params = {0};
        for (size_t i = 0; i < derived->params.count; i++)
            VEC_PUSH(builder->scratch, &params,
                     expr_local(builder->store, derived->params.items[i]));
        derived->is_sound = read_body(builder, derived, &params) != NULL;
        definition_end(builder, pending);
    }
    return derived->is_sound;
}

void derived_define(Builder *builder)
{
    for (Index i = 0; i < builder->derived.count; i++)
        is_sound(builder, i, builder->derived.items[i].entry->key_position);
}

static const char *call_text(Builder *builder, const char *name, const Exprs *arguments)
{
    StringVec parts = {0};
    for (size_t i = 0; i < arguments->count; i++)
        VEC_PUSH(builder->scratch, &parts,
                 expr_string(builder->scratch, builder->model, arguments->items[i]));
    name = name_in_expression(builder->arena, name);
    return parts.count == 0 ? name
                            : string_format(builder->arena, "%s(%s)", name,
                                            string_join(builder->scratch, &parts, ", "));
}

const Expr *check_derived(Scope *scope, const Syntax *call, Index index)
{
    Builder *builder = scope->builder;
    const Derived *derived = &builder->names->derived.items[index];
    const char *name = derived->entry->key;
    if (!require_state(scope, name, call->position) || !is_sound(builder, index, call->position))
        return NULL;
    Scope *reading = scope_within(scope);
    reading->may.created_objects = false;
    Exprs arguments = {0};
    if (!check_arguments(reading, call, &derived->params, &arguments))
        return NULL;
    const Expr *body = read_body(builder, derived, &arguments);
    if (!body)
        return NULL;
    const Expr shape = {EXPR_LET, call->position, widened(builder, derived->type, body->type),
                        .let = LET_DERIVED, .name = call_text(builder, name, &arguments)};
    return typed_new(builder, shape, &body, 1);
}
