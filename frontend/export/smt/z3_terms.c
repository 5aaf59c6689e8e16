#include "frontend/export/smt/z3_terms.h"

#include <assert.h>

enum { WORK_PER_AST = 1500, MOST_DIGITS = 48 };

static Z3_ast numeral(const Translation *translation, Wide number)
{
    char digits[MOST_DIGITS] = {0};
    char *first = &digits[MOST_DIGITS - 1];
    Wide rest = number < 0 ? -number : number;
    do {
        *--first = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    if (number < 0)
        *--first = '-';
    return translation->z3->mk_numeral(translation->context, first,
                                       translation->z3->mk_int_sort(translation->context));
}

static Z3_ast variable(Translation *translation, Term term, const TermNode *node)
{
    const Z3Library *z3 = translation->z3;
    Z3_context context = translation->context;
    Z3_sort sort = (node->is_truth ? z3->mk_bool_sort : z3->mk_int_sort)(context);
    Z3_ast ast = z3->mk_const(context, z3->mk_int_symbol(context, (int)term), sort);
    VEC_PUSH(translation->arena, &translation->variables, term);
    if (node->is_truth)
        return ast;
    VEC_PUSH(translation->arena, &translation->ranges,
             z3->mk_le(context, numeral(translation, node->lo), ast));
    VEC_PUSH(translation->arena, &translation->ranges,
             z3->mk_le(context, ast, numeral(translation, node->hi)));
    return ast;
}

static Z3_ast node_as_ast(Translation *translation, Term term)
{
    const Z3Library *z3 = translation->z3;
    Z3_context context = translation->context;
    const TermNode node = term_node(translation->pool, term);
    Z3_ast parts[3] = {0};
    for (size_t i = 0; i < node.arity; i++)
        parts[i] = translation->asts.items[node.operands[i]];
    switch (node.kind) {
    case SMT_CONSTANT:
        return node.is_truth ? (node.lo ? z3->mk_true : z3->mk_false)(context)
                             : numeral(translation, node.lo);
    case SMT_VARIABLE: return variable(translation, term, &node);
    case SMT_NOT: return z3->mk_not(context, parts[0]);
    case SMT_AND: return z3->mk_and(context, 2, parts);
    case SMT_IF: return z3->mk_ite(context, parts[0], parts[1], parts[2]);
    case SMT_EQUAL: return z3->mk_eq(context, parts[0], parts[1]);
    case SMT_AT_MOST: return z3->mk_le(context, parts[0], parts[1]);
    case SMT_ADD: return z3->mk_add(context, 2, parts);
    case SMT_SUBTRACT: return z3->mk_sub(context, 2, parts);
    case SMT_MULTIPLY: return z3->mk_mul(context, 2, parts);
    case SMT_DIVIDE: return z3->mk_div(context, parts[0], parts[1]);
    case SMT_MODULO: return z3->mk_mod(context, parts[0], parts[1]);
    default: assert(node.kind == SMT_NARROW); return parts[0];
    }
}

static bool is_translated(const TermWalk *walk, Term term)
{
    return ((const Translation *)walk)->asts.items[term] != NULL;
}

static void translate_node(TermWalk *walk, Term term)
{
    Translation *translation = (Translation *)walk;
    budget_spend(translation->pool->budget, WORK_PER_AST);
    translation->asts.items[term] = node_as_ast(translation, term);
}

Translation translation_new(Arena *arena, TermPool *pool, Z3_context context)
{
    return (Translation){{is_translated, translate_node}, arena, pool, z3_library(), context};
}

Z3_ast translation_of(Translation *translation, Term term)
{
    while (translation->asts.count <= term)
        VEC_PUSH(translation->arena, &translation->asts, NULL);
    term_walk(translation->pool, &translation->walk, term);
    return translation->asts.items[term];
}

static Wide value_of_ast(const Translation *translation, const TermNode *node, Z3_ast value)
{
    const Z3Library *z3 = translation->z3;
    if (node->is_truth)
        return z3->get_bool_value(translation->context, value) == Z3_L_TRUE;
    int64_t integer = 0;
    z3->get_numeral_int64(translation->context, value, &integer);
    return integer;
}

void translation_read_model(const Translation *translation, Z3_model model, Valuation *valuation)
{
    const Z3Library *z3 = translation->z3;
    Z3_context context = translation->context;
    valuation_clear(valuation);
    for (size_t i = 0; i < translation->variables.count; i++) {
        const Term term = translation->variables.items[i];
        const TermNode node = term_node(translation->pool, term);
        Z3_app constant = z3->to_app(context, translation->asts.items[term]);
        Z3_ast value =
            z3->model_get_const_interp(context, model, z3->get_app_decl(context, constant));
        if (value)
            valuation_set(valuation, term, value_of_ast(translation, &node, value));
    }
}
