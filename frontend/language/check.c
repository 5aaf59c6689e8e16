#include "frontend/language/check.h"

#include "frontend/language/types.h"
#include "frontend/language/typing.h"

#include <math.h>
#include <string.h>

static void report_too_large(Builder *builder, Position at, bool is_too_deep)
{
    diag_error(builder->diag, at, "with its lets and functions, the expression has more than %d %s",
               is_too_deep ? EXPR_MAX_DEPTH : EXPR_MAX_NODES, is_too_deep ? "levels" : "parts");
    diag_hint(builder->diag, "a 'table' or a comprehension may say the same in fewer");
}

static const Expr *check_literal(Scope *scope, const Token *token, const Type *hint)
{
    Builder *builder = scope->builder;
    int64_t integer = 0;
    double real = 0;
    if (token->kind == TOKEN_STRING && hint && hint->kind == TYPE_STRING)
        return typed_text(builder, token->text, token->position);
    if (token->kind == TOKEN_STRING || type_has_symbol(builder, hint, token->text))
        return typed_constant(builder, value_symbol(builder->store, token->text), token->position);
    if (token->kind == TOKEN_INTEGER && string_to_integer(token->text, &integer))
        return typed_constant(builder, value_integer(integer), token->position);
    if (token->kind == TOKEN_REAL && string_to_real(token->text, &real) && isfinite(real))
        return require_reals(scope, token->text, token->position)
                   ? typed_constant(builder, value_real(real), token->position)
                   : NULL;
    diag_error(builder->diag, token->position, "the number %s does not fit in 64 bits",
               token->text);
    diag_hint(builder->diag, "count in a larger unit");
    return NULL;
}

static const Expr *check_logical(Scope *scope, const Syntax *syntax)
{
    Builder *builder = scope->builder;
    Exprs operands = {0};
    for (size_t i = 0; i < syntax->parts.count; i++)
        VEC_PUSH(builder->scratch, &operands, check_as(scope, syntax->parts.items[i], &type_bool));
    if (operands.count == 1)
        return operands.items[0];
    const ExprKind kind = syntax->kind == SYNTAX_AND ? EXPR_AND : EXPR_OR;
    return typed_new(builder, (Expr){kind, syntax->position, &type_bool}, operands.items,
                     operands.count);
}

static const Expr *check_if(Scope *scope, const Syntax *syntax, const Type *hint)
{
    Builder *builder = scope->builder;
    const Expr *then = check(scope, syntax->parts.items[IF_THEN], hint);
    const Expr *condition = check_as(scope, syntax->parts.items[IF_CONDITION], &type_bool);
    const Expr *otherwise =
        check(scope, syntax->parts.items[IF_ELSE], hint || !then ? hint : then->type);
    if (!then || !otherwise)
        return NULL;
    const Type *type = types_join(builder, then->type, otherwise->type);
    if (!type) {
        diag_error(builder->diag, otherwise->position, "this is %s, but the other branch is %s",
                   type_phrase(builder, otherwise->type), type_phrase(builder, then->type));
        diag_hint(builder->diag, "give both branches one type; either may be null");
        return NULL;
    }
    const Expr *operands[] = {condition, then, otherwise};
    return typed_new(builder, (Expr){EXPR_IF, syntax->position, type}, operands, 3);
}

static const Expr *check_kind(Scope *scope, const Syntax *syntax, const Type *hint)
{
    switch (syntax->kind) {
    case SYNTAX_LITERAL: return check_literal(scope, syntax->token, hint);
    case SYNTAX_NAME: return check_name(scope, syntax->token, hint);
    case SYNTAX_FIELD: return check_field(scope, syntax);
    case SYNTAX_CALL: return check_call(scope, syntax, hint);
    case SYNTAX_LIST: return check_brackets(scope, syntax, hint);
    case SYNTAX_RANGE: return check_range(scope, syntax);
    case SYNTAX_OPERATOR: return check_operator(scope, syntax, hint);
    case SYNTAX_COMPARISON: return check_comparison(scope, syntax);
    case SYNTAX_AND:
    case SYNTAX_OR: return check_logical(scope, syntax);
    case SYNTAX_IF: return check_if(scope, syntax, hint);
    case SYNTAX_KEYWORD:
        syntax = keyword_as_comparison(scope->builder->scratch, syntax, scope->builder->diag);
        return syntax ? check_kind(scope, syntax, hint) : NULL;
    default: break;
    }
    return check_comprehension(scope, syntax, hint);
}

/* A definition is checked within the check that first needs it, and the middle of a < b < c twice,
 * so the parser's limit alone bounds neither the depth nor the work. */
const Expr *check(Scope *scope, const Syntax *syntax, const Type *hint)
{
    Builder *builder = scope->builder;
    if (builder->check_depth == 0)
        builder->check_steps = 0;
    if (builder->check_steps > EXPR_MAX_NODES)
        return NULL;
    if (++builder->check_steps > EXPR_MAX_NODES || builder->check_depth == EXPR_MAX_DEPTH) {
        report_too_large(builder, syntax->position, builder->check_depth == EXPR_MAX_DEPTH);
        builder->check_steps = EXPR_MAX_NODES + 1;
        return NULL;
    }
    builder->check_depth++;
    const Expr *expr = check_kind(scope, syntax, hint);
    builder->check_depth--;
    return expr;
}

const Expr *check_as(Scope *scope, const Syntax *syntax, const Type *wanted)
{
    return require_fit(scope->builder, check(scope, syntax, wanted), wanted);
}

/* Whether a scalar is the text itself. A misspelt name must not pass for text, so only an initial
 * value, which has few names to use, needs no quotes. */
static bool is_bare_text(const Scope *scope, const char *text)
{
    if (!scope->may.bare_text || !*text)
        return !*text;
    return !strpbrk(text, "'\"`(+[") && !name_is_known(scope, text) && !string_equal(text, "null");
}

/* A scalar that is exactly a value or a name needs no quotes or backticks, as c-100. */
static const Expr *read_scalar(Scope *scope, const Doc *doc, const Type *hint)
{
    Builder *builder = scope->builder;
    const char *text = doc_text(doc);
    int64_t number = 0;
    if (type_has_symbol(builder, hint, text))
        return typed_constant(builder, value_symbol(builder->store, text), doc->position);
    if (doc->kind != DOC_NULL &&
        (hint ? hint->kind == TYPE_STRING && is_bare_text(scope, text) : !*text))
        return typed_text(builder, text, doc->position);
    if (integer_from_text(text, &number))
        return typed_constant(builder, value_integer(number), doc->position);
    const bool wants_value = !hint || hint->kind == TYPE_LISTED;
    if (name_is_known(scope, text) &&
        (wants_value || name_find(builder, NAME_VALUE, text) == NO_INDEX))
        return check_name(scope, &(Token){TOKEN_NAME, text, text, doc->position}, hint);
    const Syntax *syntax = parse_expression(builder->scratch, doc, builder->diag);
    return syntax ? check(scope, syntax, hint) : NULL;
}

static const Expr *read_node(Scope *scope, const Doc *doc, const Type *hint);

/* A key is a constant: text as it stands, or anything else as an expression. */
static const Expr *read_mapping(Scope *scope, const Doc *doc, const Type *hint)
{
    Builder *builder = scope->builder;
    const bool is_map = hint && hint->kind == TYPE_MAP;
    Exprs entries = {0};
    for (size_t i = 0; i < doc_count(doc); i++) {
        const DocEntry *entry = entry_at(doc, i);
        const Value name = value_symbol(builder->store, entry->key);
        const bool is_text = !is_map || hint->element->kind == TYPE_STRING;
        const Expr *key = is_text && !(is_map && scope_find(scope, entry->key))
                              ? typed_text(builder, entry->key, entry->key_position)
                              : expression_read(scope, key_as_doc(builder, entry), hint->element);
        const Type *wanted = is_map ? hint->mapped : hint ? type_member(hint, name) : NULL;
        VEC_PUSH(builder->scratch, &entries, key);
        VEC_PUSH(builder->scratch, &entries,
                 require_fit(builder, read_node(scope, entry->value, wanted), wanted));
    }
    return is_map ? typed_map(builder, &entries, doc->position)
                  : typed_record(builder, &entries, hint, doc->position);
}

static const Expr *read_node(Scope *scope, const Doc *doc, const Type *hint)
{
    Builder *builder = scope->builder;
    if (doc->kind == DOC_MAP &&
        (hint ? hint->kind == TYPE_MAP || hint->kind == TYPE_RECORD : scope->may.mappings))
        return read_mapping(scope, doc, hint);
    if (doc->kind == DOC_MAP) {
        diag_error(builder->diag, doc->position, "expected an expression, not a mapping");
        diag_hint(builder->diag, "quote an expression that contains ': '");
        return NULL;
    }
    if (doc->kind == DOC_NULL && !(hint && hint->optional)) {
        diag_error(builder->diag, doc->position, "a value is missing here");
        diag_hint(builder->diag, "write one, or remove the key");
        return NULL;
    }
    if (doc->kind != DOC_LIST)
        return read_scalar(scope, doc, hint);
    const Type *element = hint ? type_element(builder, hint) : NULL;
    Exprs items = {0};
    for (size_t i = 0; i < doc_count(doc); i++)
        VEC_PUSH(builder->scratch, &items, read_node(scope, doc_item(doc, i), element));
    return typed_display(builder, &items, hint, doc->position);
}

/* Lets and functions are shared, so a short text can stand for a huge expression. */
static bool is_within_limits(const Model *model, const Expr *expr, size_t depth_left,
                             size_t *nodes_left)
{
    if (depth_left == 0 || *nodes_left == 0)
        return false;
    --*nodes_left;
    for (size_t i = 0; i < expr_child_count(expr); i++)
        if (!is_within_limits(model, expr_child(expr, i), depth_left - 1, nodes_left))
            return false;
    const Expr *body =
        expr->kind == EXPR_FUNCTION ? model->functions.items[expr->index].body : NULL;
    return !body || is_within_limits(model, body, depth_left - 1, nodes_left);
}

const Expr *require_within_limits(Builder *builder, const Expr *expr, Position at)
{
    size_t nodes_left = EXPR_MAX_NODES;
    if (!expr || is_within_limits(builder->model, expr, EXPR_MAX_DEPTH, &nodes_left))
        return expr;
    report_too_large(builder, at, nodes_left > 0);
    return NULL;
}

static const Expr *read_limited(Scope *scope, const Doc *doc, const Type *hint)
{
    return doc ? require_within_limits(scope->builder, read_node(scope, doc, hint), doc->position)
               : NULL;
}

const Expr *expression_read(Scope *scope, const Doc *doc, const Type *wanted)
{
    return require_fit(scope->builder, read_limited(scope, doc, wanted), wanted);
}

const Expr *comparand_read(Scope *scope, const Doc *doc, const Type *type)
{
    return require_comparable(scope->builder, read_limited(scope, doc, type), type);
}
