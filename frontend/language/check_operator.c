/* Signs, subscripts and comparisons: what the table of operators does not say about them. */
#include "frontend/language/check.h"
#include "frontend/language/typing.h"

#include <string.h>

static const Expr *negated_constant(Builder *builder, const Expr *operand, Position at)
{
    if (operand->kind != EXPR_CONSTANT)
        return NULL;
    if (operand->value.kind == VALUE_REAL)
        return typed_constant(builder, value_real(-operand->value.real), at);
    return operand->value.kind == VALUE_INTEGER && operand->value.integer != INT64_MIN
               ? typed_constant(builder, value_integer(-operand->value.integer), at)
               : NULL;
}

static const Expr *check_concatenation(Scope *scope, const Syntax *syntax, const Expr *left,
                                       const Type *hint)
{
    Builder *builder = scope->builder;
    const Expr *right = check(scope, syntax->parts.items[1], hint ? hint : left->type);
    if (!right || !require_sequence(builder, left))
        return NULL;
    const Type *joined =
        right->type->kind == TYPE_SEQUENCE ? types_join(builder, left->type, right->type) : NULL;
    if (!joined) {
        diag_error(builder->diag, right->position, "cannot append %s to %s",
                   type_phrase(builder, right->type), type_phrase(builder, left->type));
        diag_hint(builder->diag, "one item is appended with 's + list(x)'");
        return NULL;
    }
    const Type *type = type_sequence(builder, joined->element,
                                     length_sum(left->type->max_length, right->type->max_length));
    const Expr *operands[] = {left, require_sequence(builder, right)};
    return typed_operator(builder, OP_ADD, type, syntax->position, operands, 2);
}

const Expr *check_operator(Scope *scope, const Syntax *syntax, const Type *hint)
{
    Builder *builder = scope->builder;
    const OperatorUse use = {operator_spelling(syntax->op), syntax->token, syntax->position,
                             syntax->parts.items, syntax->parts.count};
    const Expr *first = check_first_operand(scope, &use, hint);
    /* An unknown name such as id-taken has been reported by its first word. */
    if (!first && syntax->op == OP_SUBTRACT && syntax->token->start[1] != ' ')
        return NULL;
    if (first && syntax->op == OP_ADD && first->type->kind == TYPE_SEQUENCE)
        return check_concatenation(scope, syntax, first, hint);
    if (first && first->type->kind == TYPE_BOOL && strchr("&|^~", use.spelling[0])) {
        diag_error(builder->diag, use.token->position, "'%s' is for integers and sets",
                   use.spelling);
        diag_hint(builder->diag, "join conditions with 'and', 'or' and 'not'");
        return NULL;
    }
    const Expr *constant = first && syntax->op == OP_NEGATE
                               ? negated_constant(builder, first, syntax->position)
                               : NULL;
    return constant ? constant : check_by_row(scope, &use, first);
}

/* Whether the syntax is a value whose meaning is better told from what it is compared with. */
static bool takes_hint(const Scope *scope, const Syntax *syntax)
{
    if (syntax->kind != SYNTAX_NAME)
        return syntax->kind == SYNTAX_LITERAL;
    const char *name = syntax->token->text;
    return !name_is_known(scope, name) ||
           (!scope_find(scope, name) && name_find(scope->builder, NAME_VALUE, name) != NO_INDEX);
}

static const Expr *check_equality(Scope *scope, const Syntax *syntax)
{
    Builder *builder = scope->builder;
    const Syntax *const *parts = syntax->parts.items;
    const size_t first = takes_hint(scope, parts[0]) && !takes_hint(scope, parts[1]) ? 1 : 0;
    const Expr *operands[2];
    const Expr *leading = operands[first] = check(scope, parts[first], NULL);
    if (!leading && takes_hint(scope, parts[1 - first]))
        return NULL;
    const Expr *other = check(scope, parts[1 - first], leading ? leading->type : NULL);
    operands[1 - first] = leading ? require_comparable(builder, other, leading->type) : NULL;
    return typed_operator(builder, syntax->op, &type_bool, syntax->position, operands, 2);
}

/* `colour in red` is more likely a slip than a search within a name. */
static bool is_searched_as_text(const Expr *whole, const Expr *item, const Syntax *written)
{
    return whole->type->kind == TYPE_STRING ||
           (type_is_text(whole->type) &&
            (item ? item->type->kind == TYPE_STRING : written->token->kind == TOKEN_STRING));
}

/* `s in Address`, where the type has too many values to go through. */
static const Expr *is_of_string_type(Builder *builder, const Expr *text, const Type *type)
{
    if (!text || !require_kind(builder, text, type_is_text(text->type), "text"))
        return NULL;
    const Position at = text->position;
    const Expr *fits =
        typed_binary(builder, OP_LESS_EQUAL, typed_applied(builder, OP_TEXT_LENGTH, at, &text, 1),
                     typed_constant(builder, value_integer((int64_t)type->max_length), at));
    if (type->pattern) {
        const Expr *operands[] = {text, typed_text(builder, type->pattern, at)};
        fits = expr_and(builder->store, fits, typed_applied(builder, OP_MATCHES, at, operands, 2));
    }
    if (!text->type->optional)
        return fits;
    const Expr *is_null =
        typed_binary(builder, OP_EQUAL, text, typed_constant(builder, NULL_VALUE, at));
    return expr_if(builder->store, is_null, expr_truth(builder->store, type->optional), fits);
}

static const Expr *check_membership(Scope *scope, const Syntax *syntax)
{
    Builder *builder = scope->builder;
    const Syntax *const *parts = syntax->parts.items;
    if (syntax_is_range(scope, parts[1]) || syntax_is_wide_type(scope, parts[1]))
        return check_in_range(scope, parts[0], parts[1]);
    const bool item_leads = !takes_hint(scope, parts[0]);
    const Expr *item = item_leads ? check(scope, parts[0], NULL) : NULL;
    const Type *hint = type_sequence(builder, item ? item->type : &type_null, 1);
    const Expr *collection = check(scope, parts[1], hint);
    if (collection && is_searched_as_text(collection, item, parts[0])) {
        item = item_leads ? item : check(scope, parts[0], &type_string_default);
        item = require_kind(builder, item, item && type_is_text(item->type), "text");
        return typed_applied(builder, OP_SUBSTRING, syntax->position,
                             (const Expr *[]){item, collection}, 2);
    }
    if (collection && collection->kind == EXPR_TYPE && collection->values_of->kind == TYPE_STRING)
        return is_of_string_type(builder,
                                 item_leads ? item : check(scope, parts[0], collection->values_of),
                                 collection->values_of);
    if (!collection || !require_collection(builder, collection) || (item_leads && !item))
        return NULL;
    if (item && expr_applies(collection, OP_LIST)) {
        for (size_t i = 0; i < collection->operands.count; i++)
            if (!require_comparable(builder, collection->operands.items[i], item->type))
                return NULL;
        return typed_binary(builder, OP_IN, item, collection);
    }
    const Type *element = type_element(builder, collection->type);
    item = require_comparable(builder, item ? item : check(scope, parts[0], element), element);
    return typed_binary(builder, OP_IN, item, collection);
}

/* Of sets or text, for which only `<` and `<=` are operators. */
static const Expr *check_other_ordering(Builder *builder, const Syntax *syntax, const Expr *left,
                                        const Expr *right)
{
    const bool of_sets = type_is_set(left->type);
    const bool is_strict = syntax->op == OP_LESS || syntax->op == OP_GREATER;
    const bool is_turned = syntax->op == OP_GREATER || syntax->op == OP_GREATER_EQUAL;
    right = of_sets ? require_kind(builder, right, type_is_set(right->type), "a set") : right;
    right = require_comparable(builder, right, left->type);
    const ExprOperator op = of_sets ? (is_strict ? OP_PROPER_SUBSET : OP_SUBSET)
                                    : (is_strict ? OP_BEFORE : OP_NOT_AFTER);
    const Expr *operands[] = {is_turned ? right : left, is_turned ? left : right};
    return typed_applied(builder, op, syntax->position, operands, 2);
}

const Expr *check_comparison(Scope *scope, const Syntax *syntax)
{
    Builder *builder = scope->builder;
    if (syntax->op == OP_EQUAL || syntax->op == OP_NOT_EQUAL)
        return check_equality(scope, syntax);
    if (syntax->op == OP_IN)
        return check_membership(scope, syntax);
    const Expr *left = check(scope, syntax->parts.items[0], &type_any_integer);
    const bool of_sets = left && type_is_set(left->type);
    const Expr *right =
        check(scope, syntax->parts.items[1], of_sets ? left->type : &type_any_integer);
    if (left && right &&
        (of_sets || left->type->kind == TYPE_STRING || right->type->kind == TYPE_STRING))
        return check_other_ordering(builder, syntax, left, right);
    if (left && !require_number(builder, left))
        return NULL;
    return typed_binary(builder, syntax->op, left, require_number(builder, right));
}
