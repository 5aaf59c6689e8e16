/* Making the nodes of checked expressions, and demanding things of them. */
#include "frontend/language/check.h"
#include "frontend/language/typing.h"

const Expr *typed_new(Builder *builder, Expr shape, const Expr *const *operands, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!operands[i])
            return NULL;
    Expr *expr = expr_new(builder->store, shape, operands, count);
    expr->position = shape.position;
    return expr;
}

const Expr *typed_operator(Builder *builder, ExprOperator op, const Type *type, Position at,
                           const Expr *const *operands, size_t count)
{
    return typed_new(builder, (Expr){EXPR_OPERATOR, at, type, .op = op}, operands, count);
}

const Expr *typed_constant(Builder *builder, Value value, Position at)
{
    const Type *type = expr_constant(builder->store, value)->type;
    return typed_new(builder, (Expr){EXPR_CONSTANT, at, type, .value = value}, NULL, 0);
}

const Expr *typed_text(Builder *builder, const char *text, Position at)
{
    const Value value = value_symbol(builder->store, text);
    const Type *type =
        type_new(builder->arena, (Type){TYPE_STRING, .max_length = value.symbol->length});
    return typed_new(builder, (Expr){EXPR_CONSTANT, at, type, .value = value}, NULL, 0);
}

const Expr *typed_class(Builder *builder, Index class, Position at)
{
    const Type *set = type_of_class(builder->arena, TYPE_OBJECTS, class);
    return typed_new(builder, (Expr){EXPR_CLASS, at, set, .index = class}, NULL, 0);
}

const Expr *typed_local(Builder *builder, const Local *local, Position at)
{
    return typed_new(builder, (Expr){EXPR_LOCAL, at, local->type, .local = local}, NULL, 0);
}

const Expr *typed_field(Builder *builder, const Expr *object, Index field, Position at)
{
    const Type *type = builder->model->fields.items[field].type;
    return typed_new(builder, (Expr){EXPR_FIELD, at, type, .index = field}, &object, 1);
}

const Expr *typed_binary(Builder *builder, ExprOperator op, const Expr *left, const Expr *right)
{
    const Type *type = operator_compares(op) ? &type_bool : &type_any_integer;
    const Expr *operands[] = {left, right};
    return left ? typed_operator(builder, op, type, left->position, operands, 2) : NULL;
}

const Expr *typed_one_if(Builder *builder, const Expr *condition)
{
    const Position at = condition->position;
    const Expr *operands[] = {condition, typed_constant(builder, value_integer(1), at),
                              typed_constant(builder, value_integer(0), at)};
    return typed_new(builder, (Expr){EXPR_IF, at, type_range(builder->arena, 0, 1)}, operands, 3);
}

const Expr *typed_values_of(Builder *builder, const Type *type, Position at)
{
    if (!type)
        return NULL;
    const Type *sequence = type_sequence(builder, type, (size_t)type_size(type));
    return typed_new(builder, (Expr){EXPR_TYPE, at, sequence, .values_of = type}, NULL, 0);
}

static void hint_at_mismatch(Builder *builder, const Expr *expr, const Type *wanted)
{
    const Type *given = expr->type;
    const char *text = expr_string(builder->scratch, builder->model, expr);
    if (wanted->kind == TYPE_BOOL && given->kind != TYPE_NULL) {
        if (type_element(builder, given) || given->kind == TYPE_STRING)
            diag_hint(builder->diag, "for a condition write 'len(%s) > 0'", text);
        else if (given->optional || type_is_number(given))
            diag_hint(builder->diag, "for a condition compare it: '%s != %s'", text,
                      given->optional ? "null" : "0");
        else
            diag_hint(builder->diag, "write true, false or a comparison");
    } else if (given->kind == TYPE_NULL) {
        diag_hint(builder->diag, "only a type that is declared 'optional' has null");
    } else if (given->kind == TYPE_REAL && type_is_integer(wanted)) {
        diag_hint(builder->diag, "convert it with int() or round(), or divide with '//'");
    } else if (wanted->kind == TYPE_LISTED) {
        StringVec values = {0};
        for (size_t i = 0; i < wanted->values.count; i++) {
            const Value value = wanted->values.items[i];
            VEC_PUSH(builder->scratch, &values,
                     value.kind == VALUE_SYMBOL ? value.symbol->text
                                                : value_string(builder->scratch, value));
        }
        const bool is_symbol = expr->kind == EXPR_CONSTANT && expr->value.kind == VALUE_SYMBOL;
        diag_suggest(builder->diag, is_symbol ? expr->value.symbol->text : "", values.items,
                     values.count);
    } else if (wanted->kind == TYPE_SEQUENCE && type_is_set(given)) {
        diag_hint(builder->diag, "a set has no order; give it one with sorted()");
    } else if (wanted->kind == TYPE_SET && given->kind != TYPE_SET) {
        diag_hint(builder->diag, "write set(%s)", text);
    } else if (wanted->kind == TYPE_STRING && type_is_integer(given)) {
        diag_hint(builder->diag, "convert it with str(), or write text in quotes: \"'%s'\"", text);
    } else if (wanted->kind == TYPE_INTEGER && given->kind == TYPE_STRING) {
        diag_hint(builder->diag, "int() reads it as a number, and len() gives its length");
    } else if (wanted->kind == TYPE_SEQUENCE && type_is_data(given)) {
        diag_hint(builder->diag, "a sequence of one item is written list(x)");
    } else if (wanted->kind == TYPE_INTEGER && given->kind == TYPE_BOOL) {
        diag_hint(builder->diag, "for a number write '1 if %s else 0'", text);
    } else {
        diag_hint(builder->diag, "write %s here, or change the declared type",
                  type_phrase(builder, wanted));
    }
}

static void refuse_type(Builder *builder, const Expr *expr, const char *wanted)
{
    diag_error(builder->diag, expr->position, "expected %s, but this is %s", wanted,
               type_phrase(builder, expr->type));
}

static const Expr *refuse_mismatch(Builder *builder, const Expr *expr, const Type *wanted)
{
    refuse_type(builder, expr, type_phrase(builder, wanted));
    hint_at_mismatch(builder, expr, wanted);
    return NULL;
}

/* The parts of a list or a conditional that each must suit a type, so that a misspelt value among
 * them does not pass on the strength of the others. */
static bool parts_pass(Builder *builder, const Expr *expr, const Type *type,
                       const Expr *(*require)(Builder *, const Expr *, const Type *))
{
    bool pass = true;
    if (expr->kind == EXPR_OPERATOR && (expr->op == OP_LIST || expr->op == OP_SET) &&
        type->kind == expr->type->kind && type->element && type->max_length > 0)
        for (size_t i = 0; i < expr->operands.count; i++)
            pass &= require(builder, expr->operands.items[i], type->element) != NULL;
    if (expr->kind == EXPR_IF && require == require_fit && type->kind == TYPE_LISTED)
        for (size_t i = IF_THEN; i <= IF_ELSE; i++)
            pass &= expr->operands.items[i]->type->kind == TYPE_NULL ||
                    require(builder, expr->operands.items[i], type) != NULL;
    return pass;
}

const Expr *require_fit(Builder *builder, const Expr *expr, const Type *wanted)
{
    if (!expr || !wanted)
        return expr;
    if (!parts_pass(builder, expr, wanted, require_fit))
        return NULL;
    return type_fits(builder->model, expr->type, wanted) ? expr
                                                         : refuse_mismatch(builder, expr, wanted);
}

const Expr *require_comparable(Builder *builder, const Expr *expr, const Type *type)
{
    if (!expr || types_comparable(builder->model, expr->type, type))
        return expr;
    return parts_pass(builder, expr, type, require_comparable)
               ? refuse_mismatch(builder, expr, type)
               : NULL;
}

const Expr *require_number(Builder *builder, const Expr *expr)
{
    if (!expr || type_is_number(expr->type))
        return expr;
    refuse_type(builder, expr, "a number");
    if (expr->type->kind == TYPE_LISTED)
        diag_hint(builder->diag, "named values can only be compared with ==, != and 'in'");
    else if (type_is_set(expr->type))
        diag_hint(builder->diag, "len() gives the number of its members, and '|' joins two sets");
    else if (type_element(builder, expr->type))
        diag_hint(builder->diag, "len() gives the number of its items");
    else
        hint_at_mismatch(builder, expr, &type_any_integer);
    return NULL;
}

const Expr *require_kind(Builder *builder, const Expr *expr, bool passes, const char *wanted)
{
    if (!expr || passes)
        return expr;
    refuse_type(builder, expr, wanted);
    if (string_equal(wanted, "a set"))
        diag_hint(builder->diag, "make one with set(a, b), or of a collection with set(s)");
    else if (string_equal(wanted, "text") && type_is_integer(expr->type))
        diag_hint(builder->diag, "convert it with str()");
    else
        diag_hint(builder->diag, "write %s here, or change the declared type", wanted);
    return NULL;
}

const Expr *require_collection(Builder *builder, const Expr *expr)
{
    if (!expr)
        return NULL;
    if (!type_element(builder, expr->type)) {
        refuse_type(builder, expr, "a sequence, a set, a class or a type");
        diag_hint(builder->diag, "write list(a, b) for some values, or 1..n for a range");
        return NULL;
    }
    if (expr->kind != EXPR_TYPE || expr->type->max_length <= ENUMERATION_MAX_VALUES)
        return expr;
    diag_error(builder->diag, expr->position, "this has more than %d values to go through",
               ENUMERATION_MAX_VALUES);
    diag_hint(builder->diag, "narrow the type, or cap the end of a range: range(min(n, 100))");
    return NULL;
}

const Expr *require_sequence(Builder *builder, const Expr *expr)
{
    if (!expr || expr->type->kind == TYPE_SEQUENCE)
        return require_collection(builder, expr);
    refuse_type(builder, expr, "a sequence");
    if (expr->type->kind == TYPE_OBJECTS)
        diag_hint(builder->diag, "a set has no order; name its members in 'pre', or use 'for'");
    else if (expr->type->kind == TYPE_SET)
        diag_hint(builder->diag, "a set has no order; give it one with sorted()");
    else if (expr->type->kind == TYPE_RECORD)
        diag_hint(builder->diag, "a field of a record is read as r.name");
    else
        diag_hint(builder->diag, "an indexed variable or a function is read as name(index)");
    return NULL;
}

bool require_state(const Scope *scope, const char *name, Position at)
{
    if (!scope->may.stateless)
        return true;
    diag_error(scope->builder->diag, at, "'%s' is part of the state, which %s cannot read", name,
               scope->may.stateless);
    diag_hint(scope->builder->diag, "use a parameter, a constant or a function instead");
    return false;
}

bool require_reals(const Scope *scope, const char *what, Position at)
{
    if (scope->may.reals)
        return true;
    diag_error(scope->builder->diag, at, "'%s' needs real numbers, which only 'functions' have",
               what);
    diag_hint(scope->builder->diag, "%smove the calculation into a function",
              string_equal(what, "/") ? "divide integers with '//', or " : "");
    return false;
}

bool require_arity(Builder *builder, const Token *name, size_t given, size_t least, size_t most)
{
    if (given >= least && given <= most)
        return true;
    const char *limit = least == most ? "" : given < least ? "at least " : "at most ";
    diag_error(builder->diag, name->position, "'%s' takes %s%s, not %zu", name->text, limit,
               string_counted(builder->scratch, given < least ? least : most, "argument"), given);
    diag_hint(builder->diag, "%s",
              given < least ? "give them in parentheses, between commas"
                            : "remove those that it does not take");
    return false;
}
