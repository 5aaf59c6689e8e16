/* Expressions as text, with no more parentheses than they need. */
#include "frontend/model/model.h"

#include <string.h>

/* From the loosest to the tightest. The levels of operators lie between, by their forms. */
typedef enum {
    LEVEL_PATTERN,
    LEVEL_IF,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_NOT,
    LEVEL_SIGN = LEVEL_NOT + FORM_SIGN,
    LEVEL_ATOM,
} Level;

typedef struct {
    Text *out;
    const Model *model;
} Printer;

static Level operator_level(ExprOperator op)
{
    const OperatorForm form = operator_table[op].form;
    return form <= FORM_SIGN ? (Level)(LEVEL_NOT + form) : LEVEL_ATOM;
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

static const char *member_name(const Expr *name)
{
    return name->kind == EXPR_CONSTANT && name->value.kind == VALUE_SYMBOL
               ? name->value.symbol->text
               : "?";
}

static void print_keywords(const Printer *printer, const Expr *expr)
{
    text_format(printer->out, "%s(", operator_spelling(expr->op));
    for (size_t i = 0; i + 1 < expr->operands.count; i += 2) {
        text_add(printer->out, i > 0 ? ", " : "");
        print_name(printer, member_name(expr->operands.items[i]));
        print(printer, "=", expr->operands.items[i + 1], LEVEL_IF);
    }
    text_add_char(printer->out, ')');
}

static bool is_comprehension(const Expr *expr)
{
    return expr->kind == EXPR_FOLD && (expr->fold == FOLD_LIST || expr->fold == FOLD_CHAIN);
}

static void print_loop(const Printer *printer, const Expr *fold)
{
    const Expr *const *operands = fold->operands.items;
    text_add(printer->out, " for ");
    print_name(printer, fold->local->name);
    print(printer, " in ", operands[FOLD_SOURCE], LEVEL_OR);
    if (!expr_is_truth(operands[FOLD_FILTER], true))
        print(printer, " if ", operands[FOLD_FILTER], LEVEL_OR);
}

/* The loop within a chain; it is sorted if it goes through objects. */
static const Expr *inner_loop(const Expr *fold)
{
    const Expr *inner = fold->fold == FOLD_CHAIN ? fold->operands.items[FOLD_ELEMENT] : NULL;
    while (inner && inner->kind == EXPR_OPERATOR && inner->operands.count > 0)
        inner = inner->operands.items[0];
    return inner && is_comprehension(inner) ? inner : NULL;
}

static void print_comprehension(const Printer *printer, const char *name, const Expr *fold)
{
    const Expr *innermost = fold;
    while (inner_loop(innermost))
        innermost = inner_loop(innermost);
    text_add(printer->out, name);
    print(printer, "(", innermost->operands.items[FOLD_ELEMENT], LEVEL_IF);
    for (; fold; fold = inner_loop(fold))
        print_loop(printer, fold);
    text_add_char(printer->out, ')');
}

/* A step or a key is written as the name of the field or the derived value that gives it. */
static void print_selector(const Printer *printer, const Expr *selector)
{
    if (selector->kind == EXPR_FIELD)
        print_name(printer, printer->model->fields.items[selector->index].name);
    else if (expr_applies(selector, OP_MEMBER))
        print_name(printer, member_name(selector->operands.items[1]));
    else if (selector->kind == EXPR_LET && selector->let == LET_DERIVED)
        text_add_bytes(printer->out, selector->name, strcspn(selector->name, "("));
    else
        print(printer, "", selector, LEVEL_IF);
}

static void print_fold(const Printer *printer, const Expr *expr)
{
    if (expr->fold != FOLD_CLOSURE) {
        print_comprehension(printer, fold_spelling(expr->fold), expr);
        return;
    }
    const Expr *start = expr->operands.items[FOLD_SOURCE];
    const bool is_single = expr_applies(start, OP_LIST) && start->operands.count == 1;
    print(printer, "closure(", is_single ? start->operands.items[0] : start, LEVEL_IF);
    text_add(printer->out, ", ");
    print_selector(printer, expr->operands.items[FOLD_ELEMENT]);
    text_add_char(printer->out, ')');
}

static void print_called(const Printer *printer, const Expr *expr)
{
    const Expr *const *operands = expr->operands.items;
    const char *name = operator_spelling(expr->op);
    if ((expr->op == OP_SET_OF || expr->op == OP_SORTED) && is_comprehension(operands[0])) {
        print_comprehension(printer, name, operands[0]);
    } else if (expr->op == OP_SORTED_BY && is_comprehension(operands[1])) {
        print(printer, "sorted(", operands[0], LEVEL_IF);
        text_add(printer->out, ", by=");
        print_selector(printer, operands[1]->operands.items[FOLD_ELEMENT]);
        text_add_char(printer->out, ')');
    } else {
        print_call(printer, name, &expr->operands);
    }
}

static void print_operator(const Printer *printer, const Expr *expr)
{
    const OperatorRow *row = &operator_table[expr->op];
    const Level level = operator_level(expr->op);
    const Exprs *operands = &expr->operands;
    switch (row->form) {
    case FORM_SUBSCRIPT: print_subscript(printer, expr); break;
    case FORM_KEYWORDS: print_keywords(printer, expr); break;
    case FORM_CALL: print_called(printer, expr); break;
    case FORM_NOT: print(printer, "not ", operands->items[0], LEVEL_SIGN); break;
    case FORM_SIGN: print(printer, row->spelling, operands->items[0], LEVEL_SIGN); break;
    case FORM_MEMBER:
    case FORM_METHOD:
        print(printer, "", operands->items[0], LEVEL_ATOM);
        text_add_char(printer->out, '.');
        if (row->form == FORM_MEMBER)
            print_name(printer, member_name(operands->items[1]));
        else
            print_call(printer, row->spelling, &(Exprs){operands->items + 1, operands->count - 1});
        break;
    default:
        print(printer, "", operands->items[0], row->form == FORM_COMPARISON ? level + 1 : level);
        text_format(printer->out, " %s", row->spelling);
        print(printer, " ", operands->items[1], level + 1);
    }
}

static void print_constant(const Printer *printer, const Expr *expr)
{
    const Value value = expr->value;
    if (value.kind == VALUE_SYMBOL && expr->type->kind == TYPE_STRING)
        text_print_quoted(printer->out, value.symbol->text);
    else
        value_print(printer->out, value);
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
    case EXPR_CONSTANT: print_constant(printer, expr); break;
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
    case EXPR_LET:
        if (expr->let != LET_DECLARED)
            text_add(printer->out, expr->name);
        else
            print_name(printer, expr->name);
        break;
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

static void expr_print(Text *out, const Model *model, const Expr *expr)
{
    print_bare(&(Printer){out, model}, expr);
}

const char *operand_string(Arena *arena, const Model *model, const Expr *expr)
{
    Text text = text_new(arena);
    print(&(Printer){&text, model}, "", expr, LEVEL_ATOM);
    return text_string(&text);
}

const char *expr_string(Arena *arena, const Model *model, const Expr *expr)
{
    Text text = text_new(arena);
    expr_print(&text, model, expr);
    return text_string(&text);
}
