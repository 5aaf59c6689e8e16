/* What the operators and arithmetic functions of foreign code mean. */
#include "frontend/import/javascript.h"

static Term operand(Translator *translator, const Syntax *code, size_t at)
{
    return term_translate(translator, syntax_part(code, at));
}

static bool is_real(const Syntax *code)
{
    return code->kind == SYNTAX_NUMBER && code->token->kind == TOKEN_REAL;
}

/* Reals are not kept, so such a quotient has a meaning only where it is rounded or compared. */
static bool divides_exactly(const Translator *translator, const Syntax *code)
{
    return code->op == OP_DIVIDE &&
           (translator->dialect != DIALECT_C || is_real(syntax_part(code, 0)) ||
            is_real(syntax_part(code, 1)));
}

static Term apply(Translator *translator, ExprOperator op, bool is_strict, Term left, Term right)
{
    if (op == OP_ADD && (left.sort == SORT_SYMBOL || right.sort == SORT_SYMBOL))
        return term_concatenation(translator, left, right);
    if (op >= OP_BIT_AND && (left.absences || right.absences))
        return NO_TERM;
    return translator->is_script ? js_binary(translator, op, is_strict, left, right)
                                 : term_binary(translator, op, left, right);
}

static Term as_number(Translator *translator, const Syntax *code)
{
    const Term term = term_translate(translator, code);
    return translator->is_script       ? js_number(translator, term)
           : term.sort == SORT_INTEGER ? term
                                       : NO_TERM;
}

/* A script has these only in Math; any other function of such a name is its own. */
static bool is_known_function(const Translator *translator, const Syntax *call)
{
    return !translator->is_script || code_is_name(code_receiver(call), "Math") ||
           string_equal(code_name(call), call->is_method ? "equals" : "parseInt");
}

static Term translate_binary(Translator *translator, ExprOperator op, const Syntax *const sides[2])
{
    const Term left = term_translate(translator, sides[0]);
    return apply(translator, op, false, left, term_translate(translator, sides[1]));
}

/* Functions are written as f(a, b), Math.f(a, b) or a.f(b). */
static Term translate_call(Translator *translator, const Syntax *code)
{
    static const struct {
        const char *names;
        size_t count;
        ExprOperator op;
    } functions[] = {{"abs", 1, OP_ABS},
                     {"floor", 1, OP_FLOOR_DIVIDE},
                     {"trunc parseInt", 1, OP_QUOT},
                     {"min", 2, OP_MIN},
                     {"max", 2, OP_MAX},
                     {"div", 2, OP_QUOT},
                     {"mod", 2, OP_REM},
                     {"equals", 2, OP_EQUAL}};
    const size_t first = code_is_name(code_receiver(code), "Math std");
    size_t row = 0;
    while (row < COUNT_OF(functions) && (code->parts.count != first + functions[row].count ||
                                         !word_is_any(code_name(code), functions[row].names)))
        row++;
    if (row == COUNT_OF(functions) || code->is_arrow || !is_known_function(translator, code))
        return term_translate_member(translator, code);
    const ExprOperator op = functions[row].op;
    const Syntax *argument = syntax_part(code, first);
    if (functions[row].count == 2)
        return translate_binary(translator, op, code->parts.items + first);
    if (op != OP_ABS && divides_exactly(translator, argument))
        return translate_binary(translator, op, argument->parts.items);
    const bool parses = string_equal(code_name(code), "parseInt");
    const Term whole =
        parses ? term_translate(translator, argument) : as_number(translator, argument);
    if (whole.sort != SORT_INTEGER || (parses && whole.absences))
        return NO_TERM;
    return op != OP_ABS
               ? whole
               : js_calculated(translator,
                               term_function(translator->arena, "abs", whole, whole.domain), whole,
                               term_truth(true));
}

/* a / c < b is a < b * c, for a positive constant c. */
static Term translate_comparison(Translator *translator, const Syntax *code)
{
    int64_t scales[] = {1, 1};
    Term terms[2];
    for (size_t i = 0; i < 2; i++) {
        const Syntax *side = syntax_part(code, i);
        const Syntax *divisor = divides_exactly(translator, side) ? syntax_part(side, 1) : NULL;
        const bool is_scaled = divisor && divisor->kind == SYNTAX_NUMBER && divisor->number > 0;
        scales[1 - i] = is_scaled ? divisor->number : 1;
        terms[i] = term_translate(translator, is_scaled ? syntax_part(side, 0) : side);
    }
    for (size_t i = 0; i < 2; i++)
        if (scales[i] != 1)
            terms[i] = apply(translator, OP_MULTIPLY, false, terms[i],
                             term_integer(translator, scales[i]));
    return apply(translator, code->op, token_is(code->token, "=== !=="), terms[0], terms[1]);
}

static Term translate_operator(Translator *translator, const Syntax *code)
{
    const Syntax *first = syntax_part(code, 0);
    if (code->op == OP_NOT)
        return term_not(translator, term_condition(translator, first));
    if (code->op == OP_NEGATE && first->kind == SYNTAX_NUMBER)
        return term_integer(translator, -first->number);
    if (code->op == OP_NEGATE || code->op == OP_INVERT) {
        const Term number = as_number(translator, first);
        if (code->op == OP_INVERT && number.absences)
            return NO_TERM;
        return js_calculated(translator, term_negate(translator, code->op, number), number,
                             term_truth(true));
    }
    if (code->op == OP_ITEM)
        return translator->resolve(translator, code);
    return divides_exactly(translator, code)
               ? NO_TERM
               : translate_binary(translator, code->op == OP_DIVIDE ? OP_QUOT : code->op,
                                  code->parts.items);
}

/* A script's `a || b` is a if that counts as true, and otherwise b. */
static Term translate_selection(Translator *translator, const Syntax *code)
{
    const Term first = operand(translator, code, 0);
    const Term second = operand(translator, code, 1);
    if (!first.syntax || !second.syntax)
        return NO_TERM;
    if (first.sort == SORT_BOOL && second.sort == SORT_BOOL && !(first.absences | second.absences))
        return term_logic(translator, code->kind, first, second);
    const Term holds = js_truth(translator, first);
    if (code->kind == SYNTAX_AND)
        return js_if(translator, holds, second, first);
    return js_if(translator, holds,
                 (Term){first.syntax, first.sort, first.domain, first.is_constant, first.number,
                        first.is_computed},
                 second);
}

static Term translate_logic(Translator *translator, const Syntax *code)
{
    const Term first = term_condition(translator, syntax_part(code, 0));
    if (code->kind != SYNTAX_IF)
        return term_logic(translator, code->kind, first,
                          term_condition(translator, syntax_part(code, 1)));
    const Term then = operand(translator, code, IF_THEN);
    const Term otherwise = operand(translator, code, IF_ELSE);
    return translator->is_script ? js_if(translator, first, then, otherwise)
                                 : term_if(translator, first, then, otherwise);
}

static Term translate(Translator *translator, const Syntax *code)
{
    switch (code->kind) {
    case SYNTAX_NUMBER: return term_integer(translator, code->number);
    case SYNTAX_TRUTH: return term_truth(code->number);
    case SYNTAX_LITERAL:
        return code_is_string(code) ? term_symbol(translator, code_name(code)) : NO_TERM;
    case SYNTAX_NULL:
        return !translator->is_script
                   ? term_null()
                   : js_absent(token_is(code->token, "undefined") ? ABSENT_UNDEFINED : ABSENT_NULL);
    case SYNTAX_FIELD: return term_translate_member(translator, code);
    case SYNTAX_CALL: return translate_call(translator, code);
    case SYNTAX_OPERATOR: return translate_operator(translator, code);
    case SYNTAX_COMPARISON: return translate_comparison(translator, code);
    case SYNTAX_AND:
    case SYNTAX_OR:
        return translator->is_script ? translate_selection(translator, code)
                                     : translate_logic(translator, code);
    case SYNTAX_XOR:
    case SYNTAX_IMPLIES:
    case SYNTAX_IF: return translate_logic(translator, code);
    default: return translator->resolve(translator, code);
    }
}

Term term_translate(Translator *translator, const Syntax *code)
{
    const Term term = translate(translator, code);
    const bool is_kept =
        term.syntax &&
        term.syntax->size + (term.present ? term.present->size : 0) <= CODE_MAX_NODES;
    if (!is_kept && !translator->obstacle)
        translator->obstacle = code;
    return is_kept ? term : NO_TERM;
}

Term term_condition(Translator *translator, const Syntax *code)
{
    if (code_is_string(code) && translator->dialect == DIALECT_JAVASCRIPT)
        return term_truth(*code_name(code) != '\0');
    if (translator->is_script && code_is_logical(code))
        return translate_logic(translator, code);
    const Term term = term_translate(translator, code);
    if (translator->is_script)
        return js_truth(translator, term);
    if (term.sort == SORT_INTEGER)
        return term_binary(translator, OP_NOT_EQUAL, term, term_integer(translator, 0));
    if (term.sort != SORT_BOOL && !translator->obstacle)
        translator->obstacle = code;
    return term.sort == SORT_BOOL ? term : NO_TERM;
}
