/* The strings of OCL, Java and JavaScript. A string and its length share a domain, so the lengths
 * that it is compared with say how long it may get. */
#include "frontend/import/term.h"

#include "base/regex.h"
#include "base/utf8.h"

typedef struct {
    const char *names;
    size_t count; /* of arguments */
    ExprOperator op;
} TextMethod;

static const TextMethod methods[] = {
    {"size length", 0, OP_TEXT_LENGTH},
    {"startsWith", 1, OP_STARTS_WITH},
    {"endsWith", 1, OP_ENDS_WITH},
    {"includes contains", 1, OP_SUBSTRING},
    {"matches", 1, OP_MATCHES},
    {"toLowerCase toLower", 0, OP_LOWER},
    {"toUpperCase toUpper", 0, OP_UPPER},
    {"trim", 0, OP_STRIP},
    {"concat", 1, OP_CONCATENATE},
    {"substring slice", 2, OP_TEXT_SLICE},
    {"substring slice", 1, OP_TEXT_SLICE},
};

static Term computed(Translator *translator, Term text)
{
    domain_mark(translator->domains, text.domain, DOMAIN_COMPUTED);
    text.is_computed = text.syntax != NULL;
    return text;
}

static Term as_text(Translator *translator, Term term)
{
    if (term.sort == SORT_INTEGER && translator->is_script && !term.absences) {
        const Term digits =
            term_function(translator->arena, "str", term, domain_new(translator->domains));
        return (Term){digits.syntax, SORT_SYMBOL, digits.domain};
    }
    return term.sort == SORT_SYMBOL && !term.absences ? term : NO_TERM;
}

Term term_concatenation(Translator *translator, Term left, Term right)
{
    const Term parts[] = {as_text(translator, left), as_text(translator, right)};
    if (!parts[0].syntax || !parts[1].syntax || translator->takes_numerals)
        return NO_TERM;
    const Index domain = domain_join(translator->domains, parts[0].domain, parts[1].domain);
    const Term known = parts[parts[1].is_constant];
    domain_rise(translator->domains, domain,
                known.is_constant ? (int64_t)utf8_length(code_name(known.syntax)) : 0);
    return computed(translator,
                    term_sequence(translator->arena, OP_ADD, parts, 2, SORT_SYMBOL, domain));
}

/* Only by constants, for which the languages agree. OCL counts from 1, and includes the end. */
static Term slice(Translator *translator, const Syntax *call, Term text)
{
    Translator unlearning = {translator->arena};
    Term parts[] = {text, term_null(), term_null()};
    for (size_t i = 1; i < call->parts.count; i++) {
        const Syntax *bound = syntax_part(call, i);
        const int64_t at = bound->number - (i == 1 && translator->dialect == DIALECT_OCL);
        if (bound->kind != SYNTAX_NUMBER || at < parts[1].number)
            return NO_TERM;
        parts[i] = term_integer(&unlearning, at);
    }
    return computed(translator,
                    term_sequence(translator->arena, OP_SLICE, parts, 3, SORT_SYMBOL, text.domain));
}

static bool is_pattern(Arena *arena, Term term)
{
    RegexError error;
    return term.is_constant && regex_compile(arena, code_name(term.syntax), &error);
}

static Term search(Translator *translator, ExprOperator op, Term text, Term wanted)
{
    if (wanted.sort != SORT_SYMBOL || wanted.absences ||
        (op == OP_MATCHES && !is_pattern(translator->arena, wanted)))
        return NO_TERM;
    domain_mark(translator->domains, text.domain, DOMAIN_INSPECTED);
    domain_mark(translator->domains, wanted.domain, DOMAIN_INSPECTED);
    if (wanted.is_constant && op != OP_MATCHES)
        domain_join(
            translator->domains, text.domain,
            domain_of_integer(translator->domains, (int64_t)utf8_length(code_name(wanted.syntax))));
    if (op == OP_SUBSTRING)
        return term_binary(translator, OP_IN, wanted, text);
    return term_sequence(translator->arena, op, (Term[]){text, wanted}, 2, SORT_BOOL, NO_INDEX);
}

static Term apply(Translator *translator, const Syntax *code, ExprOperator op, Term text)
{
    if (op == OP_TEXT_LENGTH) {
        domain_mark(translator->domains, text.domain, DOMAIN_INSPECTED);
        return term_function(translator->arena, "len", text, text.domain);
    }
    if (op == OP_TEXT_SLICE)
        return slice(translator, code, text);
    if (code->parts.count == 1)
        return computed(translator,
                        term_sequence(translator->arena, op, &text, 1, SORT_SYMBOL, text.domain));
    const Term other = term_translate(translator, syntax_part(code, 1));
    return op == OP_CONCATENATE ? term_concatenation(translator, text, other)
                                : search(translator, op, text, other);
}

/* An event of a chart stands for all whose names start like its own, so that name is no text. */
Term term_translate_member(Translator *translator, const Syntax *code)
{
    const bool may_be_text = (code->is_method || (translator->is_script && code_is_length(code))) &&
                             !code->is_arrow && !translator->takes_numerals &&
                             !code_mentions(code, "_event");
    for (size_t i = 0; may_be_text && i < COUNT_OF(methods); i++) {
        if (code->parts.count != methods[i].count + 1 ||
            !word_is_any(code_name(code), methods[i].names))
            continue;
        const Syntax *obstacle = translator->obstacle;
        const Term text = term_translate(translator, syntax_part(code, 0));
        if (text.sort == SORT_SYMBOL)
            return text.absences ? NO_TERM : apply(translator, code, methods[i].op, text);
        translator->obstacle = obstacle;
    }
    return translator->resolve(translator, code);
}
