/* A bit-vector has a sign bit only if its term can be negative. Sums and products are computed in
 * the width of their result, which is exact because the result is known to fit. */
#include "frontend/export/smt/z3_terms.h"

enum { WORK_PER_AST = 400, MOST_DIGITS = 48 };

typedef Z3_ast BinaryMaker(Z3_context, Z3_ast, Z3_ast);

static unsigned width_of(const TermNode *node)
{
    return interval_width(node->lo, node->hi);
}

static Z3_sort sort_of(const Translation *translation, const TermNode *node)
{
    const Z3Library *z3 = translation->z3;
    if (node->is_truth)
        return z3->mk_bool_sort(translation->context);
    return translation->as_bits ? z3->mk_bv_sort(translation->context, width_of(node))
                                : z3->mk_int_sort(translation->context);
}

static Z3_ast numeral(const Translation *translation, Wide number, Z3_sort sort)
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
    return translation->z3->mk_numeral(translation->context, first, sort);
}

static Z3_ast resized(const Translation *translation, Term term, unsigned width)
{
    const Z3Library *z3 = translation->z3;
    const TermNode node = term_node(translation->pool, term);
    const unsigned own = width_of(&node);
    Z3_ast ast = translation->asts.items[term];
    if (!translation->as_bits || node.is_truth || own == width)
        return ast;
    if (own > width)
        return z3->mk_extract(translation->context, width - 1, 0, ast);
    return (node.lo < 0 ? z3->mk_sign_ext : z3->mk_zero_ext)(translation->context, width - own,
                                                             ast);
}

static Z3_ast variable(Translation *translation, Term term, const TermNode *node)
{
    const Z3Library *z3 = translation->z3;
    Z3_context context = translation->context;
    Z3_sort sort = sort_of(translation, node);
    Z3_ast ast = z3->mk_const(context, z3->mk_int_symbol(context, (int)term), sort);
    VEC_PUSH(translation->arena, &translation->variables, term);
    if (node->is_truth)
        return ast;
    BinaryMaker *at_most = !translation->as_bits ? z3->mk_le
                           : node->lo < 0        ? z3->mk_bvsle
                                                 : z3->mk_bvule;
    Z3_ast lo = numeral(translation, node->lo, sort), hi = numeral(translation, node->hi, sort);
    VEC_PUSH(translation->arena, &translation->ranges, at_most(context, lo, ast));
    VEC_PUSH(translation->arena, &translation->ranges, at_most(context, ast, hi));
    return ast;
}

static Z3_ast on_integers(const Translation *translation, const TermNode *node)
{
    const Z3Library *z3 = translation->z3;
    Z3_context context = translation->context;
    Z3_ast pair[] = {translation->asts.items[node->operands[0]],
                     translation->asts.items[node->operands[1]]};
    switch (node->kind) {
    case SMT_EQUAL: return z3->mk_eq(context, pair[0], pair[1]);
    case SMT_AT_MOST: return z3->mk_le(context, pair[0], pair[1]);
    case SMT_ADD: return z3->mk_add(context, 2, pair);
    case SMT_SUBTRACT: return z3->mk_sub(context, 2, pair);
    case SMT_MULTIPLY: return z3->mk_mul(context, 2, pair);
    case SMT_DIVIDE: return z3->mk_div(context, pair[0], pair[1]);
    default: return z3->mk_mod(context, pair[0], pair[1]);
    }
}

static Z3_ast in_width(const Translation *translation, BinaryMaker *make, const TermNode *node,
                       unsigned width)
{
    Z3_ast left = resized(translation, node->operands[0], width);
    return make(translation->context, left, resized(translation, node->operands[1], width));
}

/* What is left after the remainder is taken away divides exactly, so rounding does not matter. */
static Z3_ast signed_quotient(const Translation *translation, const TermNode *node, unsigned width)
{
    const Z3Library *z3 = translation->z3;
    Z3_ast remainder = in_width(translation, z3->mk_bvsmod, node, width);
    Z3_ast multiple = z3->mk_bvsub(translation->context,
                                   resized(translation, node->operands[0], width), remainder);
    return z3->mk_bvsdiv(translation->context, multiple,
                         resized(translation, node->operands[1], width));
}

static Z3_ast on_bits(const Translation *translation, const TermNode *node)
{
    const Z3Library *z3 = translation->z3;
    const TermNode a = term_node(translation->pool, node->operands[0]);
    const TermNode b = term_node(translation->pool, node->operands[1]);
    const bool is_signed = a.lo < 0 || b.lo < 0;
    const unsigned own = width_of(node);
    const unsigned common = interval_width(wide_min(a.lo, b.lo), wide_max(a.hi, b.hi));
    Z3_ast wider;
    switch (node->kind) {
    case SMT_EQUAL: return in_width(translation, z3->mk_eq, node, common);
    case SMT_AT_MOST:
        return in_width(translation, is_signed ? z3->mk_bvsle : z3->mk_bvule, node, common);
    case SMT_ADD: return in_width(translation, z3->mk_bvadd, node, own);
    case SMT_SUBTRACT: return in_width(translation, z3->mk_bvsub, node, own);
    case SMT_MULTIPLY: return in_width(translation, z3->mk_bvmul, node, own);
    case SMT_BIT_AND: return in_width(translation, z3->mk_bvand, node, own);
    case SMT_BIT_XOR: return in_width(translation, z3->mk_bvxor, node, own);
    case SMT_DIVIDE:
        wider = is_signed ? signed_quotient(translation, node, common + 1)
                          : in_width(translation, z3->mk_bvudiv, node, common);
        break;
    default: wider = in_width(translation, is_signed ? z3->mk_bvsmod : z3->mk_bvurem, node, common);
    }
    return z3->mk_extract(translation->context, own - 1, 0, wider);
}

static Z3_ast node_as_ast(Translation *translation, Term term)
{
    const Z3Library *z3 = translation->z3;
    Z3_context context = translation->context;
    const TermNode node = term_node(translation->pool, term);
    Z3_ast pair[] = {translation->asts.items[node.operands[0]],
                     translation->asts.items[node.operands[1]]};
    switch (node.kind) {
    case SMT_CONSTANT:
        if (node.is_truth)
            return node.lo ? z3->mk_true(context) : z3->mk_false(context);
        return numeral(translation, node.lo, sort_of(translation, &node));
    case SMT_VARIABLE: return variable(translation, term, &node);
    case SMT_NOT: return z3->mk_not(context, pair[0]);
    case SMT_AND: return z3->mk_and(context, 2, pair);
    case SMT_NARROW: return resized(translation, node.operands[0], width_of(&node));
    case SMT_IF:
        pair[1] = resized(translation, node.operands[1], width_of(&node));
        return z3->mk_ite(context, pair[0], pair[1],
                          resized(translation, node.operands[2], width_of(&node)));
    default: return (translation->as_bits ? on_bits : on_integers)(translation, &node);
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

Translation translation_new(Arena *arena, TermPool *pool, Z3_context context, bool as_bits)
{
    return (Translation){
        {is_translated, translate_node}, arena, pool, z3_library(), context, as_bits};
}

Z3_ast translation_of(Translation *translation, Term term)
{
    while (translation->asts.count <= term)
        VEC_PUSH(translation->arena, &translation->asts, NULL);
    term_walk(translation->pool, &translation->walk, term);
    return translation->asts.items[term];
}

Z3_ast translation_in_width(Translation *translation, Term number, Wide lo, Wide hi)
{
    translation_of(translation, number);
    return resized(translation, number, interval_width(lo, hi));
}

static Wide value_of_ast(const Translation *translation, const TermNode *node, Z3_ast value)
{
    const Z3Library *z3 = translation->z3;
    if (node->is_truth)
        return z3->get_bool_value(translation->context, value) == Z3_L_TRUE;
    if (!translation->as_bits) {
        int64_t integer = 0;
        z3->get_numeral_int64(translation->context, value, &integer);
        return integer;
    }
    uint64_t bits = 0;
    z3->get_numeral_uint64(translation->context, value, &bits);
    return bits > node->hi ? bits - ((Wide)1 << width_of(node)) : bits;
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
