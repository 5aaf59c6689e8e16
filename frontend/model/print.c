/* Expressions and types as text, with no more parentheses than they need. */
#include "frontend/model/model.h"

#include <inttypes.h>

typedef enum {
    LEVEL_PATTERN,
    LEVEL_IF,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_NOT,
    LEVEL_COMPARISON,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_SIGN,
    LEVEL_ATOM,
} Level;

typedef struct {
    Text *out;
    const Model *model;
} Printer;

static Level operator_level(ExprOperator op)
{
    if (op <= OP_NEGATE)
        return op == OP_NOT ? LEVEL_NOT : LEVEL_SIGN;
    if (operator_compares(op))
        return LEVEL_COMPARISON;
    if (op <= OP_SUBTRACT)
        return LEVEL_SUM;
    return op <= OP_MODULO ? LEVEL_PRODUCT : LEVEL_ATOM;
}

static Level level_of(const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_OPERATOR: return operator_level(expr->op);
    case EXPR_AND: return LEVEL_AND;
    case EXPR_OR: return LEVEL_OR;
    case EXPR_IF: return LEVEL_IF;
    case EXPR_FAILS: return LEVEL_NOT;
    case EXPR_MATCH:
    case EXPR_MEMBERS: return LEVEL_PATTERN;
    default: return LEVEL_ATOM;
    }
}

static void print(const Printer *printer, const char *before, const Expr *expr, Level least);

static void print_name(const Printer *printer, const char *name)
{
    text_add(printer->out, name_in_expression(printer->out->arena, name));
}

static void print_list(const Printer *printer, const Exprs *items, const char *between, Level least)
{
    for (size_t i = 0; i < items->count; i++)
        print(printer, i > 0 ? between : "", items->items[i], least);
}

static void print_call(const Printer *printer, const char *name, const Exprs *arguments)
{
    print_name(printer, name);
    text_add_char(printer->out, '(');
    print_list(printer, arguments, ", ", LEVEL_IF);
    text_add_char(printer->out, ')');
}

static void print_subscript(const Printer *printer, const Expr *expr)
{
    print(printer, "", expr->operands.items[0], LEVEL_ATOM);
    for (size_t i = 1; i < expr->operands.count; i++) {
        const Expr *bound = expr->operands.items[i];
        text_add_char(printer->out, i == 1 ? '[' : ':');
        if (bound->kind != EXPR_CONSTANT || bound->value.kind != VALUE_NULL)
            print(printer, "", bound, LEVEL_IF);
    }
    text_add_char(printer->out, ']');
}

static void print_operator(const Printer *printer, const Expr *expr)
{
    const Level level = operator_level(expr->op);
    const Expr *const *operands = expr->operands.items;
    if (expr->op == OP_ITEM || expr->op == OP_SLICE) {
        print_subscript(printer, expr);
    } else if (level == LEVEL_ATOM) {
        print_call(printer, operator_spelling(expr->op), &expr->operands);
    } else if (expr->operands.count == 1) {
        print(printer, expr->op == OP_NOT ? "not " : "-", operands[0], LEVEL_SIGN);
    } else {
        print(printer, "", operands[0], level == LEVEL_COMPARISON ? level + 1 : level);
        text_format(printer->out, " %s", operator_spelling(expr->op));
        print(printer, " ", operands[1], level + 1);
    }
}

static void print_fold(const Printer *printer, const Expr *expr)
{
    const Expr *const *operands = expr->operands.items;
    text_add(printer->out, fold_spelling(expr->fold));
    print(printer, "(", operands[FOLD_ELEMENT], LEVEL_IF);
    text_add(printer->out, " for ");
    print_name(printer, expr->local->name);
    print(printer, " in ", operands[FOLD_SOURCE], LEVEL_OR);
    if (!expr_is_truth(operands[FOLD_FILTER], true))
        print(printer, " if ", operands[FOLD_FILTER], LEVEL_OR);
    text_add_char(printer->out, ')');
}

static void print_pattern(const Printer *printer, const char *quantifier, const Pattern *pattern)
{
    for (size_t i = 0; i < pattern->objects.count; i++) {
        const Local *object = pattern->objects.items[i];
        text_format(printer->out, "%s%s:%s", i > 0 ? ", " : quantifier, object->name,
                    printer->model->classes.items[object->type->class].name);
    }
    const char *joint = pattern->objects.count > 0 ? " with " : "";
    for (size_t i = 0; i < pattern->clauses.count; i++) {
        if (pattern->clauses.items[i].kind == CLAUSE_DISTINCT)
            continue;
        print(printer, joint, pattern->clauses.items[i].condition, LEVEL_NOT);
        joint = " and ";
    }
    if (*joint == '\0')
        text_add(printer->out, "true");
}

static void print_bare(const Printer *printer, const Expr *expr)
{
    const Model *model = printer->model;
    const Exprs *operands = &expr->operands;
    switch (expr->kind) {
    case EXPR_CONSTANT: value_print(printer->out, expr->value); break;
    case EXPR_LOCAL: print_name(printer, expr->local->name); break;
    case EXPR_VARIABLE:
        if (operands->count > 0)
            print_call(printer, model->variables.items[expr->index].name, operands);
        else
            print_name(printer, model->variables.items[expr->index].name);
        break;
    case EXPR_FIELD:
        print(printer, "", operands->items[0], LEVEL_ATOM);
        text_add_char(printer->out, '.');
        print_name(printer, model->fields.items[expr->index].name);
        break;
    case EXPR_ACTIVE: print_name(printer, model->states.items[expr->index].name); break;
    case EXPR_CLASS: print_name(printer, model->classes.items[expr->index].name); break;
    case EXPR_TYPE:
        text_add(printer->out, type_string(printer->out->arena, model, expr->values_of));
        break;
    case EXPR_LET: print_name(printer, expr->name); break;
    case EXPR_FUNCTION:
        print_call(printer, model->functions.items[expr->index].name, operands);
        break;
    case EXPR_OPERATOR: print_operator(printer, expr); break;
    case EXPR_AND:
    case EXPR_OR:
        print_list(printer, operands, expr->kind == EXPR_AND ? " and " : " or ", level_of(expr));
        if (operands->count == 0)
            value_print(printer->out, value_bool(expr->kind == EXPR_AND));
        break;
    case EXPR_IF:
        print(printer, "", operands->items[IF_THEN], LEVEL_OR);
        print(printer, " if ", operands->items[IF_CONDITION], LEVEL_OR);
        print(printer, " else ", operands->items[IF_ELSE], LEVEL_IF);
        break;
    case EXPR_FOLD: print_fold(printer, expr); break;
    case EXPR_MATCH: print_pattern(printer, "some ", expr->pattern); break;
    case EXPR_MEMBERS: print_pattern(printer, "every ", expr->pattern); break;
    case EXPR_FAILS: print(printer, "not ", operands->items[0], LEVEL_SIGN); break;
    }
}

static void print(const Printer *printer, const char *before, const Expr *expr, Level least)
{
    const bool needs_parentheses = level_of(expr) < least;
    text_add(printer->out, before);
    text_add(printer->out, needs_parentheses ? "(" : "");
    print_bare(printer, expr);
    text_add(printer->out, needs_parentheses ? ")" : "");
}

void expr_print(Text *out, const Model *model, const Expr *expr)
{
    print_bare(&(Printer){out, model}, expr);
}

const char *expr_string(Arena *arena, const Model *model, const Expr *expr)
{
    Text text = text_new(arena);
    expr_print(&text, model, expr);
    return text_string(&text);
}

static const char *listed_string(Arena *arena, const Values *values)
{
    StringVec parts = {0};
    for (size_t i = 0; i < values->count; i++)
        VEC_PUSH(arena, &parts, value_string(arena, values->items[i]));
    return string_format(arena, "[%s]", string_join(arena, &parts, ", "));
}

static const char *required_type_string(Arena *arena, const Model *model, const Type *type)
{
    if (type->name)
        return type->name;
    switch (type->kind) {
    case TYPE_BOOL: return "bool";
    case TYPE_REAL: return "real";
    case TYPE_INTEGER:
        if (type->lo == INT64_MIN && type->hi == INT64_MAX)
            return "integer";
        return string_format(arena, "%" PRId64 "..%" PRId64, type->lo, type->hi);
    case TYPE_LISTED: return listed_string(arena, &type->values);
    case TYPE_SEQUENCE:
        return string_format(arena, "{seq: %s, max: %zu}",
                             type->element ? type_string(arena, model, type->element) : "anything",
                             type->max_length);
    case TYPE_OBJECT: return model->classes.items[type->class].name;
    case TYPE_OBJECTS:
        return string_format(arena, "many %s", model->classes.items[type->class].name);
    case TYPE_STALE:
        return string_format(arena, "stale %s", model->classes.items[type->class].name);
    case TYPE_NULL: break;
    }
    return "null";
}

/* Whether its name already says so, as that of `Maybe: optional 0..3` does. */
static bool is_declared_optional(const Model *model, const Type *type)
{
    for (size_t i = 0; type->name && i < model->types.count; i++) {
        const Type *named = model->types.items[i];
        if (named && string_equal(named->name, type->name))
            return named->optional;
    }
    return false;
}

const char *type_string(Arena *arena, const Model *model, const Type *type)
{
    const char *required = required_type_string(arena, model, type);
    if (!type->optional || type->kind == TYPE_NULL || is_declared_optional(model, type))
        return required;
    return string_format(arena, "optional %s", required);
}
