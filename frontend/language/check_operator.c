/* Arithmetic, subscripts and comparisons. */
#include "frontend/language/check.h"
#include "frontend/language/typing.h"

static const Expr *check_negation(Scope *scope, const Syntax *syntax)
{
    Builder *builder = scope->builder;
    const Expr *operand = require_number(builder, check(scope, syntax->parts.items[0], NULL));
    if (!operand)
        return NULL;
    const bool is_real = operand->type->kind == TYPE_REAL;
    if (operand->kind == EXPR_CONSTANT && (is_real || operand->value.integer != INT64_MIN))
        return typed_constant(builder,
                              is_real ? value_real(-operand->value.real)
                                      : value_integer(-operand->value.integer),
                              syntax->position);
    return typed_operator(builder, OP_NEGATE, is_real ? &type_real : &type_any_integer,
                          syntax->position, &operand, 1);
}

static const Expr *check_subscript(Scope *scope, const Syntax *syntax)
{
    Builder *builder = scope->builder;
    const Expr *operands[3] = {
        require_sequence(builder, check(scope, syntax->parts.items[0], NULL))};
    for (size_t i = 1; i < syntax->parts.count; i++)
        operands[i] = syntax->parts.items[i]
                          ? check_as(scope, syntax->parts.items[i], &type_any_integer)
                          : typed_constant(builder, NULL_VALUE, syntax->position);
    if (!operands[0])
        return NULL;
    const Type *whole = operands[0]->type;
    const Type *type = syntax->op == OP_ITEM
                           ? whole->element
                           : type_sequence(builder, whole->element, whole->max_length);
    return typed_operator(builder, syntax->op, type, syntax->position, operands,
                          syntax->parts.count);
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
    const Type *type =
        type_sequence(builder, joined->element, left->type->max_length + right->type->max_length);
    const Expr *operands[] = {left, require_sequence(builder, right)};
    return typed_operator(builder, OP_ADD, type, syntax->position, operands, 2);
}

/* A comparison counts as 0 or 1, for Python's idiom `(a > b) - (a < b)`. Any other boolean in a sum
 * is more likely a slip. */
static const Expr *check_term(Scope *scope, const Syntax *syntax, const Type *hint)
{
    const Expr *term = check(scope, syntax, hint);
    return term && syntax->kind == SYNTAX_COMPARISON ? typed_one_if(scope->builder, term) : term;
}

static const Expr *check_arithmetic(Scope *scope, const Syntax *syntax, const Type *hint)
{
    Builder *builder = scope->builder;
    const Type *left_hint = hint && hint->kind != TYPE_BOOL ? hint : &type_any_integer;
    const Expr *left = check_term(scope, syntax->parts.items[0], left_hint);
    const Token *sign = syntax->token;
    /* An unknown name such as id-taken has been reported by its first word. */
    if (!left && syntax->op == OP_SUBTRACT && sign->start[1] != ' ')
        return NULL;
    if (left && syntax->op == OP_ADD && left->type->kind == TYPE_SEQUENCE)
        return check_concatenation(scope, syntax, left, hint);
    left = require_number(builder, left);
    const Expr *right = check_term(scope, syntax->parts.items[1], &type_any_integer);
    if (!left || !require_number(builder, right) ||
        (syntax->op == OP_DIVIDE && !require_reals(scope, sign->text, sign->position)))
        return NULL;
    const bool is_real =
        syntax->op == OP_DIVIDE || left->type->kind == TYPE_REAL || right->type->kind == TYPE_REAL;
    const Expr *operands[] = {left, right};
    return typed_operator(builder, syntax->op, is_real ? &type_real : &type_any_integer,
                          syntax->position, operands, 2);
}

const Expr *check_operator(Scope *scope, const Syntax *syntax, const Type *hint)
{
    if (syntax->op == OP_NOT) {
        const Expr *operand = check_as(scope, syntax->parts.items[0], &type_bool);
        return typed_operator(scope->builder, OP_NOT, &type_bool, syntax->position, &operand, 1);
    }
    if (syntax->op == OP_NEGATE)
        return check_negation(scope, syntax);
    if (syntax->op == OP_ITEM || syntax->op == OP_SLICE)
        return check_subscript(scope, syntax);
    return check_arithmetic(scope, syntax, hint);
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

static const Expr *check_membership(Scope *scope, const Syntax *syntax)
{
    Builder *builder = scope->builder;
    const Syntax *const *parts = syntax->parts.items;
    if (syntax_is_range(scope, parts[1]) || syntax_is_wide_type(scope, parts[1]))
        return check_in_range(scope, parts[0], parts[1]);
    const bool item_leads = !takes_hint(scope, parts[0]);
    const Expr *item = item_leads ? check(scope, parts[0], NULL) : NULL;
    const Type *hint = type_sequence(builder, item ? item->type : &type_null, 1);
    const Expr *collection = require_collection(builder, check(scope, parts[1], hint));
    if (!collection || (item_leads && !item))
        return NULL;
    if (item && collection->kind == EXPR_OPERATOR && collection->op == OP_LIST) {
        for (size_t i = 0; i < collection->operands.count; i++)
            if (!require_comparable(builder, collection->operands.items[i], item->type))
                return NULL;
        return typed_binary(builder, OP_IN, item, collection);
    }
    const Type *element = type_element(builder, collection->type);
    item = require_comparable(builder, item ? item : check(scope, parts[0], element), element);
    return typed_binary(builder, OP_IN, item, collection);
}

const Expr *check_comparison(Scope *scope, const Syntax *syntax)
{
    Builder *builder = scope->builder;
    if (syntax->op == OP_EQUAL || syntax->op == OP_NOT_EQUAL)
        return check_equality(scope, syntax);
    if (syntax->op == OP_IN)
        return check_membership(scope, syntax);
    const Expr *left = check(scope, syntax->parts.items[0], &type_any_integer);
    const Expr *right = check(scope, syntax->parts.items[1], &type_any_integer);
    if (left && !require_number(builder, left))
        return NULL;
    return typed_binary(builder, syntax->op, left, require_number(builder, right));
}
