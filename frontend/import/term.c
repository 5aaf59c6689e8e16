#include "frontend/import/term.h"

#include "frontend/import/token.h"

Term term_atom(const char *text, SnippetSort sort, Index domain)
{
    return (Term){text, BINDS_ATOM, sort, domain};
}

Term term_truth(bool truth)
{
    return (Term){truth ? "true" : "false", BINDS_ATOM, SORT_BOOL, NO_INDEX, true, truth};
}

Term term_null(void)
{
    return (Term){"null", BINDS_ATOM, SORT_NULL, NO_INDEX, true};
}

Term term_integer(Translator *translator, int64_t number)
{
    return (Term){string_format(translator->arena, "%lld", (long long)number),
                  number < 0 ? BINDS_SIGN : BINDS_ATOM,
                  SORT_INTEGER,
                  domain_of_integer(translator->domains, number),
                  true,
                  number};
}

Term term_symbol(Translator *translator, const char *symbol)
{
    int64_t number = 0;
    const bool is_numeral =
        string_to_integer(symbol, &number) &&
        string_equal(symbol, string_format(translator->arena, "%lld", (long long)number));
    if (is_numeral ? !translator->takes_numerals : word_is_any(symbol, "true false null"))
        return NO_TERM;
    Text text = text_new(translator->arena);
    text_add_char(&text, '\'');
    for (const char *at = symbol; *at; at++) {
        if (*at == '\n')
            text_add(&text, "\\n");
        else
            text_format(&text, "%s%c", *at == '\'' || *at == '\\' ? "\\" : "", *at);
    }
    text_add_char(&text, '\'');
    return (Term){is_numeral ? symbol : text_string(&text), BINDS_ATOM, SORT_SYMBOL,
                  domain_of_symbol(translator->domains, symbol), true};
}

const char *term_text(Arena *arena, Term term, Binds least)
{
    return term.binds >= least ? term.text : string_format(arena, "(%s)", term.text);
}

static Term infix(Translator *translator, Term left, const char *spelling, Term right, Binds binds)
{
    Arena *arena = translator->arena;
    const char *first = term_text(arena, left, binds == BINDS_COMPARISON ? BINDS_SUM : binds);
    const char *second = term_text(arena, right, binds < BINDS_NOT ? binds : binds + 1);
    return (Term){string_format(arena, "%s %s %s", first, spelling, second), binds,
                  binds > BINDS_COMPARISON ? SORT_INTEGER : SORT_BOOL, NO_INDEX};
}

static Term call(Translator *translator, const char *function, Term first, Term second)
{
    if (first.sort != SORT_INTEGER || second.sort != SORT_INTEGER)
        return NO_TERM;
    return term_atom(
        string_format(translator->arena, "%s(%s, %s)", function, first.text, second.text),
        SORT_INTEGER, domain_join(translator->domains, first.domain, second.domain));
}

Term term_not(Translator *translator, Term operand)
{
    if (operand.sort != SORT_BOOL)
        return NO_TERM;
    if (operand.is_constant)
        return term_truth(!operand.number);
    return (Term){string_format(translator->arena, "not %s",
                                term_text(translator->arena, operand, BINDS_SUM)),
                  BINDS_NOT, SORT_BOOL, NO_INDEX};
}

bool term_fits(Translator *translator, Term place, Term value)
{
    if (value.sort == SORT_NULL && place.sort == SORT_SYMBOL)
        domain_mark(translator->domains, place.domain, DOMAIN_NULLABLE);
    if (value.sort == SORT_NULL)
        return place.sort == SORT_SYMBOL || place.sort == SORT_OBJECT;
    if (place.sort != value.sort || !value.text)
        return false;
    if (place.sort == SORT_INTEGER || place.sort == SORT_SYMBOL)
        domain_join(translator->domains, place.domain, value.domain);
    return true;
}

static Term logical(Translator *translator, CodeKind kind, Term left, Term right)
{
    if (left.sort != SORT_BOOL || right.sort != SORT_BOOL)
        return NO_TERM;
    if (kind == CODE_XOR)
        return infix(translator, left, "!=", right, BINDS_COMPARISON);
    if (kind == CODE_IMPLIES)
        left = term_not(translator, left);
    const bool is_and = kind == CODE_AND;
    if (left.is_constant)
        return left.number == is_and ? right : left;
    if (right.is_constant && right.number == is_and)
        return left;
    return infix(translator, left, is_and ? "and" : "or", right, is_and ? BINDS_AND : BINDS_OR);
}

static Term equality(Translator *translator, bool equal, Term left, Term right)
{
    if (left.is_constant && right.is_constant && left.sort == right.sort)
        return term_truth(string_equal(left.text, right.text) == equal);
    if (left.sort == SORT_NULL && right.sort != SORT_NULL)
        return equality(translator, equal, right, left);
    if (right.sort == SORT_NULL &&
        (left.sort == SORT_BOOL || left.sort == SORT_INTEGER || left.is_constant))
        return term_truth(!equal);
    if (left.sort == SORT_BOOL && right.is_constant && right.sort != SORT_SYMBOL &&
        (right.number == 0 || right.number == 1))
        return right.number == equal ? left : term_not(translator, left);
    if (left.sort == SORT_OBJECTS || !term_fits(translator, left, right))
        return NO_TERM;
    return infix(translator, left, equal ? "==" : "!=", right, BINDS_COMPARISON);
}

static Term ordering(Translator *translator, CodeKind kind, Term left, Term right)
{
    static const char *const spellings[] = {"<", ">=", ">", "<="};
    domain_mark(translator->domains, domain_join(translator->domains, left.domain, right.domain),
                DOMAIN_ORDERED);
    return infix(translator, left, spellings[kind - CODE_LESS], right, BINDS_COMPARISON);
}

static Term arithmetic(Translator *translator, CodeKind kind, Term left, Term right)
{
    ImportDomains *domains = translator->domains;
    Term term = kind == CODE_MULTIPLY
                    ? infix(translator, left, "*", right, BINDS_PRODUCT)
                    : infix(translator, left, kind == CODE_ADD ? "+" : "-", right, BINDS_SUM);
    /* A constant step or factor is no value that the other operand has to reach. */
    const bool by_left = left.is_constant && kind != CODE_SUBTRACT && !right.is_constant;
    const int64_t amount = by_left ? left.number : right.is_constant ? right.number : 0;
    term.domain = by_left             ? right.domain
                  : right.is_constant ? left.domain
                                      : domain_join(domains, left.domain, right.domain);
    const int64_t size = amount < 0 ? -amount : amount;
    if (kind == CODE_MULTIPLY)
        domain_multiply(domains, term.domain, size);
    if ((kind == CODE_SUBTRACT) != (amount < 0))
        domain_fall(domains, term.domain, size);
    else if (kind != CODE_MULTIPLY)
        domain_rise(domains, term.domain, size);
    return term;
}

Term term_binary(Translator *translator, CodeKind kind, Term left, Term right)
{
    if (!left.text || !right.text)
        return NO_TERM;
    if (kind <= CODE_AND)
        return logical(translator, kind, left, right);
    if (kind <= CODE_NOT_EQUAL)
        return equality(translator, kind == CODE_EQUAL, left, right);
    if (left.sort != SORT_INTEGER || right.sort != SORT_INTEGER)
        return NO_TERM;
    if (kind <= CODE_LESS_EQUAL)
        return ordering(translator, kind, left, right);
    if (kind <= CODE_MULTIPLY)
        return arithmetic(translator, kind, left, right);
    return call(translator, kind == CODE_REMAINDER ? "rem" : "quot", left, right);
}

Term term_in(Translator *translator, Term object, Term set)
{
    return infix(translator, object, "in", set, BINDS_COMPARISON);
}

Term term_if(Translator *translator, Term condition, Term then, Term otherwise)
{
    const Term typed = then.sort == SORT_NULL ? otherwise : then;
    if (condition.sort != SORT_BOOL || !typed.text ||
        !term_fits(translator, typed, then.sort == SORT_NULL ? then : otherwise))
        return NO_TERM;
    Arena *arena = translator->arena;
    return (Term){string_format(arena, "%s if %s else %s", term_text(arena, then, BINDS_OR),
                                term_text(arena, condition, BINDS_OR), otherwise.text),
                  BINDS_IF, typed.sort, typed.domain};
}

static Term operand(Translator *translator, const Code *code, size_t at)
{
    return term_translate(translator, code_operand(code, at));
}

/* Reals are not kept, so such a quotient has a meaning only where it is rounded or compared. */
static bool divides_exactly(const Translator *translator, const Code *code)
{
    return code->kind == CODE_DIVIDE &&
           (translator->dialect != DIALECT_C || code_operand(code, 0)->is_real ||
            code_operand(code, 1)->is_real);
}

static Term translate_rounded(Translator *translator, const Code *code, const Code *rounded)
{
    if (!divides_exactly(translator, rounded)) {
        const Term whole = term_translate(translator, rounded);
        return whole.sort == SORT_INTEGER ? whole : NO_TERM;
    }
    const Term dividend = operand(translator, rounded, 0);
    const Term divisor = operand(translator, rounded, 1);
    const Term quotient = call(translator, "quot", dividend, divisor);
    if (!quotient.text || !string_equal(code->name, "floor"))
        return quotient;
    Term floored = infix(translator, dividend, "//", divisor, BINDS_PRODUCT);
    floored.domain = quotient.domain;
    return floored;
}

/* Functions are written as f(a, b), Math.f(a, b) or a.f(b). */
static Term translate_call(Translator *translator, const Code *code)
{
    Codes arguments = {0};
    if (code->receiver && !code_is_name(code->receiver, "Math std"))
        VEC_PUSH(translator->arena, &arguments, code->receiver);
    VEC_APPEND(translator->arena, &arguments, &code->operands);
    const char *known =
        arguments.count == 1 ? "abs floor trunc parseInt" : "min max div mod equals";
    if (arguments.count == 0 || arguments.count > 2 || code->is_arrow ||
        !word_is_any(code->name, known))
        return translator->resolve(translator, code);
    if (arguments.count == 1 && !string_equal(code->name, "abs"))
        return translate_rounded(translator, code, arguments.items[0]);
    const Term first = term_translate(translator, arguments.items[0]);
    if (arguments.count == 1)
        return first.sort != SORT_INTEGER
                   ? NO_TERM
                   : term_atom(string_format(translator->arena, "abs(%s)", first.text),
                               SORT_INTEGER, first.domain);
    const Term second = term_translate(translator, arguments.items[1]);
    if (word_is_any(code->name, "min max"))
        return call(translator, code->name, first, second);
    const CodeKind kind = string_equal(code->name, "div")   ? CODE_QUOTIENT
                          : string_equal(code->name, "mod") ? CODE_REMAINDER
                                                            : CODE_EQUAL;
    return term_binary(translator, kind, first, second);
}

/* a / c < b is a < b * c, for a positive constant c. */
static Term translate_comparison(Translator *translator, const Code *code)
{
    const Code *sides[] = {code_operand(code, 0), code_operand(code, 1)};
    int64_t scales[] = {1, 1};
    Term terms[2];
    for (size_t i = 0; i < 2; i++) {
        const Code *divisor =
            divides_exactly(translator, sides[i]) ? code_operand(sides[i], 1) : NULL;
        const bool is_scaled = divisor && divisor->kind == CODE_INTEGER && divisor->number > 0;
        scales[1 - i] = is_scaled ? divisor->number : 1;
        terms[i] = term_translate(translator, is_scaled ? code_operand(sides[i], 0) : sides[i]);
    }
    for (size_t i = 0; i < 2; i++)
        if (scales[i] != 1)
            terms[i] = term_binary(translator, CODE_MULTIPLY, terms[i],
                                   term_integer(translator, scales[i]));
    return term_binary(translator, code->kind, terms[0], terms[1]);
}

static Term translate_negation(Translator *translator, const Code *code)
{
    if (code_operand(code, 0)->kind == CODE_INTEGER)
        return term_integer(translator, -code_operand(code, 0)->number);
    const Term term = operand(translator, code, 0);
    if (term.sort != SORT_INTEGER)
        return NO_TERM;
    domain_fall(translator->domains, term.domain, 0);
    return (Term){
        string_format(translator->arena, "-%s", term_text(translator->arena, term, BINDS_ATOM)),
        BINDS_SIGN, SORT_INTEGER, term.domain};
}

static Term translate_operator(Translator *translator, const Code *code)
{
    if (code->kind >= CODE_EQUAL && code->kind <= CODE_LESS_EQUAL)
        return translate_comparison(translator, code);
    if (divides_exactly(translator, code))
        return NO_TERM;
    Term (*const read)(Translator *, const Code *) =
        code->kind <= CODE_AND ? term_condition : term_translate;
    const Term left = read(translator, code_operand(code, 0));
    const Term right = read(translator, code_operand(code, 1));
    return term_binary(translator, code->kind, left, right);
}

static Term translate(Translator *translator, const Code *code)
{
    switch (code->kind) {
    case CODE_INTEGER: return term_integer(translator, code->number);
    case CODE_TRUTH: return term_truth(code->number);
    case CODE_STRING: return term_symbol(translator, code->name);
    case CODE_NULL: return term_null();
    case CODE_CALL: return translate_call(translator, code);
    case CODE_NOT: return term_not(translator, term_condition(translator, code_operand(code, 0)));
    case CODE_NEGATE: return translate_negation(translator, code);
    case CODE_IF: {
        const Term condition = term_condition(translator, code_operand(code, 0));
        const Term then = operand(translator, code, 1);
        return term_if(translator, condition, then, operand(translator, code, 2));
    }
    default:
        return code->kind >= CODE_IMPLIES && code->kind <= CODE_REMAINDER
                   ? translate_operator(translator, code)
                   : translator->resolve(translator, code);
    }
}

Term term_translate(Translator *translator, const Code *code)
{
    const Term term = translate(translator, code);
    if (!term.text && !translator->obstacle)
        translator->obstacle = code;
    return term.text ? term : NO_TERM;
}

Term term_condition(Translator *translator, const Code *code)
{
    if (code->kind == CODE_STRING && translator->dialect == DIALECT_JAVASCRIPT)
        return term_truth(*code->name != '\0');
    const Term term = term_translate(translator, code);
    if (term.sort == SORT_INTEGER)
        return term_binary(translator, CODE_NOT_EQUAL, term, term_integer(translator, 0));
    if (term.sort != SORT_BOOL && !translator->obstacle)
        translator->obstacle = code;
    return term.sort == SORT_BOOL ? term : NO_TERM;
}
