/* What builds a collection or a record from its parts, and what names a field without its owner:
 * `sorted(S, by=field)` and `closure(d, link)`. */
#include "frontend/language/check.h"
#include "frontend/language/classes.h"
#include "frontend/language/data.h"
#include "frontend/language/typing.h"

/* The type of every `step`th item from `first` on; NULL after an error. */
static const Type *common_type(Builder *builder, const Exprs *items, size_t first, size_t step)
{
    const Type *common = &type_null;
    for (size_t i = first; i < items->count; i += step) {
        const Expr *item = items->items[i];
        if (!item)
            return NULL;
        const Type *joined = i == first ? item->type : types_join(builder, common, item->type);
        if (!joined) {
            diag_error(builder->diag, item->position,
                       "this item is %s, but those before it give %s",
                       type_phrase(builder, item->type), type_phrase(builder, common));
            diag_hint(builder->diag, "give all items one type; any may be null");
            return NULL;
        }
        common = joined;
    }
    return common;
}

const Expr *typed_list(Builder *builder, const Exprs *items, Position at)
{
    const Type *element = common_type(builder, items, 0, 1);
    return element ? typed_operator(builder, OP_LIST, type_sequence(builder, element, items->count),
                                    at, items->items, items->count)
                   : NULL;
}

static const Expr *typed_set(Builder *builder, const Exprs *items, Position at)
{
    const Type *element = common_type(builder, items, 0, 1);
    return element ? typed_operator(builder, OP_SET, type_set(builder, element, items->count), at,
                                    items->items, items->count)
                   : NULL;
}

const Expr *typed_map(Builder *builder, const Exprs *entries, Position at)
{
    const Type *key = common_type(builder, entries, 0, 2);
    const Type *mapped = key ? common_type(builder, entries, 1, 2) : NULL;
    if (!mapped)
        return NULL;
    if (type_holds_objects(key)) {
        diag_error(builder->diag, at, "the keys of a map are data, not objects");
        diag_hint(builder->diag, "give the class an attribute or a link instead");
        return NULL;
    }
    return typed_operator(builder, OP_MAP, type_map(builder, key, mapped, entries->count / 2), at,
                          entries->items, entries->count);
}

const Expr *typed_display(Builder *builder, const Exprs *items, const Type *hint, Position at)
{
    if (hint && hint->kind == TYPE_MAP && items->count == 0)
        return typed_map(builder, items, at);
    const bool wants_set =
        hint && (hint->kind == TYPE_SET || (hint->kind == TYPE_OBJECTS && items->count > 0));
    return wants_set ? typed_set(builder, items, at) : typed_list(builder, items, at);
}

const Expr *typed_default(Builder *builder, const Type *type, Position at)
{
    if (type->optional)
        return typed_constant(builder, NULL_VALUE, at);
    return type_is_collection(type) ? typed_display(builder, &(Exprs){0}, type, at) : NULL;
}

const Expr *typed_record(Builder *builder, const Exprs *entries, const Type *hint, Position at)
{
    Type type = {TYPE_RECORD};
    Exprs operands = {0};
    VEC_APPEND(builder->scratch, &operands, entries);
    for (size_t i = 0; i < entries->count; i += 2) {
        const Expr *name = entries->items[i], *value = entries->items[i + 1];
        if (!value)
            return NULL;
        if (type_member(&type, name->value)) {
            diag_error(builder->diag, name->position, "'%s' is given twice",
                       name->value.symbol->text);
            diag_hint(builder->diag, "remove one");
            return NULL;
        }
        VEC_PUSH(builder->arena, &type.members, (RecordMember){name->value, value->type});
    }
    for (size_t i = 0; hint && i < hint->members.count; i++) {
        const RecordMember *member = &hint->members.items[i];
        if (!member->type->optional || type_member(&type, member->name))
            continue;
        VEC_PUSH(builder->arena, &type.members, *member);
        VEC_PUSH(builder->scratch, &operands, typed_constant(builder, member->name, at));
        VEC_PUSH(builder->scratch, &operands, typed_constant(builder, NULL_VALUE, at));
    }
    return typed_operator(builder, OP_RECORD, type_new(builder->arena, type), at, operands.items,
                          operands.count);
}

const Expr *typed_member(Builder *builder, const Expr *record, const Token *name, Position at)
{
    const Value key = value_symbol(builder->store, name->text);
    const Type *type = type_member(record->type, key);
    const Expr *operands[] = {record, typed_constant(builder, key, name->position)};
    if (type)
        return typed_operator(builder, OP_MEMBER, type, at, operands, 2);
    StringVec names = {0};
    for (size_t i = 0; i < record->type->members.count; i++)
        VEC_PUSH(builder->scratch, &names, record->type->members.items[i].name.symbol->text);
    if (report_unknown(builder, name->position, "field", name->text))
        diag_suggest(builder->diag, name->text, names.items, names.count);
    return NULL;
}

static Exprs check_items(Scope *scope, const Syntax *syntax, const Type *hint)
{
    Builder *builder = scope->builder;
    const Type *element = hint ? type_element(builder, hint) : NULL;
    Exprs items = {0};
    for (size_t i = 0; i < syntax->parts.count; i++)
        VEC_PUSH(builder->scratch, &items, check(scope, syntax->parts.items[i], element));
    return items;
}

const Expr *check_brackets(Scope *scope, const Syntax *syntax, const Type *hint)
{
    const Exprs items = check_items(scope, syntax, hint);
    return typed_display(scope->builder, &items, hint, syntax->position);
}

/* Whether the only argument of list() or set() is one item, and not where the items come from. */
static bool is_one_item(const Builder *builder, const Expr *only, const Type *hint)
{
    const Type *element = hint ? type_element(builder, hint) : NULL;
    return !type_element(builder, only->type) || (element && element->kind != TYPE_NULL &&
                                                  type_fits(builder->model, only->type, element));
}

static bool is_comprehension(const Syntax *call)
{
    return call->parts.count == 1 && call->parts.items[0]->kind == SYNTAX_FOR;
}

/* list(s) of a sequence or of objects has one item. Python's list(reversed(s)) keeps its meaning.
 */
const Expr *check_list(Scope *scope, const Syntax *call, const Type *hint)
{
    Builder *builder = scope->builder;
    if (is_comprehension(call))
        return check(scope, call->parts.items[0], hint);
    const Exprs items = check_items(scope, call, hint);
    const Expr *only = items.count == 1 ? items.items[0] : NULL;
    if (only && !is_one_item(builder, only, hint)) {
        if (expr_applies(only, OP_REVERSED) || expr_applies(only, OP_VALUES) ||
            expr_applies(only, OP_SORTED) || expr_applies(only, OP_SORTED_BY))
            return only;
        if ((only->type->kind == TYPE_SET || only->type->kind == TYPE_MAP) &&
            !type_holds_objects(only->type))
            return typed_applied(builder, OP_SORTED, call->position, &only, 1);
    }
    return typed_list(builder, &items, call->position);
}

static const Expr *typed_set_of(Builder *builder, const Expr *collection, Position at)
{
    if (collection && expr_applies(collection, OP_SORTED))
        collection = collection->operands.items[0];
    return collection && type_is_set(collection->type)
               ? collection
               : typed_applied(builder, OP_SET_OF, at, &collection, 1);
}

const Expr *check_set(Scope *scope, const Syntax *call, const Type *hint)
{
    Builder *builder = scope->builder;
    if (is_comprehension(call))
        return typed_set_of(builder, check(scope, call->parts.items[0], hint), call->position);
    const Exprs items = check_items(scope, call, hint);
    if (items.count == 1 && items.items[0] && !is_one_item(builder, items.items[0], hint))
        return typed_set_of(builder, require_collection(builder, items.items[0]), call->position);
    return typed_set(builder, &items, call->position);
}

const Expr *check_map(Scope *scope, const Syntax *call, const Type *hint)
{
    Builder *builder = scope->builder;
    if (call->parts.count % 2 != 0) {
        diag_error(builder->diag, call->position, "'map' takes a value for each key");
        diag_hint(builder->diag, "write map(), or map(key, value, key, value, ...)");
        return NULL;
    }
    const Type *hints[] = {hint ? hint->element : NULL, hint ? hint->mapped : NULL};
    Exprs entries = {0};
    for (size_t i = 0; i < call->parts.count; i++)
        VEC_PUSH(builder->scratch, &entries, check(scope, call->parts.items[i], hints[i % 2]));
    return typed_map(builder, &entries, call->position);
}

const Expr *check_record(Scope *scope, const Syntax *call, const Type *hint)
{
    Builder *builder = scope->builder;
    Exprs entries = {0};
    for (size_t i = 0; i < call->parts.count; i++) {
        const Syntax *part = call->parts.items[i];
        if (part->kind != SYNTAX_KEYWORD) {
            diag_error(builder->diag, part->position, "each field of a record needs its name");
            diag_hint(builder->diag, "write record(name=value, ...)");
            return NULL;
        }
        const Value name = value_symbol(builder->store, part->token->text);
        VEC_PUSH(builder->scratch, &entries, typed_constant(builder, name, part->position));
        VEC_PUSH(builder->scratch, &entries,
                 check(scope, part->parts.items[0], hint ? type_member(hint, name) : NULL));
    }
    return typed_record(builder, &entries, hint, call->position);
}

static bool has_field(const Builder *builder, const Type *type, const char *name)
{
    if (type->kind == TYPE_OBJECT)
        return field_find(builder->model, type->class, name) != NO_INDEX;
    return type_member(type, value_symbol(builder->store, name)) != NULL;
}

/* selector: FIELD | FUNCTION | DERIVED | '[' selector, ... ']', applied to the item. */
static const Expr *check_selector(Scope *outer, const Syntax *selector, const Local *item)
{
    Builder *builder = outer->builder;
    if (selector->kind == SYNTAX_LIST) {
        Exprs entries = {0};
        for (size_t i = 0; i < selector->parts.count; i++) {
            const char *rank = string_format(builder->scratch, "key%03zu", i);
            VEC_PUSH(builder->scratch, &entries, typed_text(builder, rank, selector->position));
            VEC_PUSH(builder->scratch, &entries,
                     check_selector(outer, selector->parts.items[i], item));
        }
        return typed_record(builder, &entries, NULL, selector->position);
    }
    if (selector->kind != SYNTAX_NAME) {
        diag_error(builder->diag, selector->position, "expected the name of a field");
        diag_hint(builder->diag, "a function or a derived value of one parameter will do too");
        return NULL;
    }
    Scope *scope = scope_within(outer);
    scope_bind_local(scope, BINDING_OBJECT, item);
    const char *name = selector->token->text;
    const Token token = {TOKEN_QUOTED_NAME, item->name, item->name, selector->position};
    const Syntax *argument = &(Syntax){SYNTAX_NAME, .token = &token, .position = token.position};
    const bool is_call = !has_field(builder, item->type, name) &&
                         (name_find(builder, NAME_DERIVED, name) != NO_INDEX ||
                          name_find(builder, NAME_FUNCTION, name) != NO_INDEX ||
                          string_equal(name, "len") || string_equal(name, "abs"));
    const Syntax applied = {is_call ? SYNTAX_CALL : SYNTAX_FIELD, .token = selector->token,
                            .position = selector->position, .parts = {&argument, 1, 1}};
    return check(scope, &applied, NULL);
}

static const Expr *require_order(Builder *builder, const Expr *expr, const Type *key)
{
    if (!expr || !type_holds_objects(key))
        return expr;
    diag_error(builder->diag, expr->position, "objects have no order of their own");
    diag_hint(builder->diag, "sort them by an attribute: sorted(S, by=name)");
    return NULL;
}

const Expr *check_sorted(Scope *scope, const Syntax *call, const Type *hint)
{
    Builder *builder = scope->builder;
    if (!require_arity(builder, call->token, call->parts.count, 1, 2))
        return NULL;
    const Type *wanted = hint && hint->element ? hint : type_sequence(builder, &type_null, 0);
    const Expr *source = require_collection(builder, check(scope, call->parts.items[0], wanted));
    if (!source)
        return NULL;
    const Type *element = type_element(builder, source->type);
    if (call->parts.count == 1)
        return expr_applies(source, OP_SORTED)
                   ? source
                   : typed_applied(builder, OP_SORTED, call->position,
                                   (const Expr *[]){require_order(builder, source, element)}, 1);
    const Syntax *by = call->parts.items[1];
    if (by->kind != SYNTAX_KEYWORD || !string_equal(by->token->text, "by")) {
        diag_error(builder->diag, by->position, "expected 'by=' here");
        diag_hint(builder->diag, "write sorted(S, by=field), or reversed(sorted(S))");
        return NULL;
    }
    const Local *item = local_new(builder->store, "item", element, by->position);
    const Expr *key = check_selector(scope, by->parts.items[0], item);
    if (!key || !require_order(builder, key, key->type))
        return NULL;
    const Type *keys =
        type_sequence(builder, key->type, type_most_items(builder->model, source->type));
    const Expr shape = {EXPR_FOLD, by->position, keys, .local = item, .fold = FOLD_LIST};
    const Expr *loop[] = {source, expr_truth(builder->store, true), key};
    return typed_applied(builder, OP_SORTED_BY, call->position,
                         (const Expr *[]){source, typed_new(builder, shape, loop, 3)}, 2);
}

/* NO_INDEX unless it is an object, or a collection of them. */
static Index class_within(const Builder *builder, const Type *type)
{
    const Type *object = type_element(builder, type) ? type_element(builder, type) : type;
    return object->kind == TYPE_OBJECT ? object->class : NO_INDEX;
}

/* The class whose objects the step can be taken from. */
static Index step_domain(const Builder *builder, const Syntax *step, Index start)
{
    const char *name = step->token->text;
    const Index field = field_find(builder->model, start, name);
    if (field != NO_INDEX)
        return builder->model->fields.items[field].owner;
    const Locals *params = derived_params(builder, name);
    if (params && params->count == 1 && params->items[0]->type->kind == TYPE_OBJECT &&
        classes_overlap(builder->model, start, params->items[0]->type->class))
        return params->items[0]->type->class;
    return start;
}

/* An object that has no such link, being of another class, is a dead end. */
const Expr *check_closure(Scope *scope, const Syntax *call, const Type *hint)
{
    (void)hint;
    Builder *builder = scope->builder;
    if (!require_arity(builder, call->token, call->parts.count, 2, 2))
        return NULL;
    Scope *reading = scope_within(scope);
    reading->may.created_objects = false;
    const Expr *start = check(reading, call->parts.items[0], NULL);
    const Index from = start ? class_within(builder, start->type) : NO_INDEX;
    if (!start || !require_kind(builder, start, from != NO_INDEX, "an object, or some objects"))
        return NULL;
    const Index domain = step_domain(builder, call->parts.items[1], from);
    const Local *item = local_new(
        builder->store, "item", type_of_class(builder->arena, TYPE_OBJECT, domain), call->position);
    const Expr *step = check_selector(reading, call->parts.items[1], item);
    const Index to = step ? class_within(builder, step->type) : NO_INDEX;
    if (!require_kind(builder, step, to != NO_INDEX, "a link"))
        return NULL;
    const Expr *filter = expr_truth(builder->store, true);
    if (!class_is_a(builder->model, from, domain) || !class_is_a(builder->model, to, domain))
        filter = typed_binary(builder, OP_IN, typed_local(builder, item, call->position),
                              typed_class(builder, domain, call->position));
    if (start->type->kind == TYPE_OBJECT)
        start = typed_list(builder, &(Exprs){&start, 1, 1}, start->position);
    const Expr shape = {EXPR_FOLD, call->position, type_of_class(builder->arena, TYPE_OBJECTS, to),
                        .local = item, .fold = FOLD_CLOSURE};
    return typed_new(builder, shape, (const Expr *[]){start, filter, step}, 3);
}
