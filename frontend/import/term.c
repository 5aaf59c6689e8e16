#include "frontend/import/term.h"

#include <inttypes.h>

static const Syntax *node(Arena *arena, Syntax shape, TokenKind kind, const char *text,
                          const Syntax *const *parts, size_t count)
{
    const Token token = {kind, text, text, shape.position};
    shape.token = ARENA_COPY(arena, Token, &token, 1);
    shape.parts = (Syntaxes){ARENA_COPY(arena, const Syntax *, parts, count), count, count};
    shape.size = 1;
    for (size_t i = 0; i < count; i++) {
        shape.size += parts[i] ? parts[i]->size : 0;
        if (parts[i] && parts[i]->height >= shape.height)
            shape.height = parts[i]->height + 1;
    }
    return ARENA_COPY(arena, Syntax, &shape, 1);
}

static Term constant(Arena *arena, TokenKind kind, const char *text, SnippetSort sort, Index domain)
{
    return (Term){node(arena, (Syntax){SYNTAX_LITERAL}, kind, text, NULL, 0), sort, domain, true};
}

Term term_name(Arena *arena, const char *name, SnippetSort sort, Index domain)
{
    return (Term){node(arena, (Syntax){SYNTAX_NAME}, TOKEN_QUOTED_NAME, name, NULL, 0), sort,
                  domain};
}

Term term_field(Arena *arena, Term object, const char *name, SnippetSort sort, Index domain)
{
    return (Term){node(arena, (Syntax){SYNTAX_FIELD}, TOKEN_QUOTED_NAME, name, &object.syntax, 1),
                  sort, domain};
}

static const Token words[] = {{TOKEN_NAME, "false"}, {TOKEN_NAME, "true"}, {TOKEN_NAME, "null"}};
static const Syntax named_values[] = {{SYNTAX_NAME, .token = &words[0]},
                                      {SYNTAX_NAME, .token = &words[1]},
                                      {SYNTAX_NAME, .token = &words[2]}};

Term term_truth(bool truth)
{
    return (Term){&named_values[truth], SORT_BOOL, NO_INDEX, true, truth};
}

Term term_null(void)
{
    return (Term){&named_values[2], SORT_NULL, NO_INDEX, true};
}

Term term_integer(Translator *translator, int64_t number)
{
    Term term = constant(translator->arena, TOKEN_INTEGER,
                         string_format(translator->arena, "%" PRId64, number), SORT_INTEGER,
                         domain_of_integer(translator->domains, number));
    term.number = number;
    return term;
}

Term term_symbol(Translator *translator, const char *symbol)
{
    int64_t number = 0;
    const bool is_numeral = translator->takes_numerals && integer_from_text(symbol, &number);
    if (translator->takes_numerals && word_is_any(symbol, "true false null"))
        return NO_TERM;
    return constant(translator->arena, is_numeral ? TOKEN_INTEGER : TOKEN_STRING, symbol,
                    SORT_SYMBOL, domain_of_symbol(translator->domains, symbol));
}

/* One of those that are written between their operands, or before the only one. */
static Term applied(Translator *translator, ExprOperator op, Term left, Term right, Index domain)
{
    const Syntax shape = {operator_compares(op) ? SYNTAX_COMPARISON : SYNTAX_OPERATOR, op};
    const Syntax *parts[] = {left.syntax, right.syntax};
    return (Term){
        node(translator->arena, shape, TOKEN_SIGN, operator_spelling(op), parts, parts[1] ? 2 : 1),
        operator_compares(op) || op == OP_NOT ? SORT_BOOL : SORT_INTEGER, domain};
}

Term term_function(Arena *arena, const char *name, Term argument, Index domain)
{
    return (Term){node(arena, (Syntax){SYNTAX_CALL}, TOKEN_NAME, name, &argument.syntax, 1),
                  SORT_INTEGER, domain};
}

Term term_nullable(Translator *translator, Term term)
{
    term.present = applied(translator, OP_NOT_EQUAL, term, term_null(), NO_INDEX).syntax;
    term.is_nullable = true;
    return term;
}

Term term_sequence(Arena *arena, ExprOperator op, const Term *operands, size_t count,
                   SnippetSort sort, Index domain)
{
    const Syntax **parts = ARENA_ARRAY(arena, const Syntax *, count);
    for (size_t i = 0; i < count; i++) {
        if (!operands[i].syntax)
            return NO_TERM;
        parts[i] = operands[i].sort == SORT_NULL ? NULL : operands[i].syntax;
    }
    const bool is_call = op != OP_LIST && op != OP_ITEM && op != OP_SLICE && op != OP_ADD;
    const Syntax shape = {is_call         ? SYNTAX_CALL
                          : op == OP_LIST ? SYNTAX_LIST
                                          : SYNTAX_OPERATOR,
                          op};
    return (Term){node(arena, shape, TOKEN_NAME, operator_spelling(op), parts, count), sort, domain,
                  op == OP_LIST && count == 0};
}

Term term_fold(Arena *arena, const char *function, const TermLoop *innermost, Term element)
{
    for (const TermLoop *loop = innermost; loop && element.syntax; loop = loop->outer) {
        const bool takes_all = loop->filter.is_constant && loop->filter.number;
        const Syntax *parts[] = {loop->source.syntax, takes_all ? NULL : loop->filter.syntax,
                                 element.syntax};
        element.syntax = !loop->filter.syntax ? NULL
                                              : node(arena, (Syntax){SYNTAX_FOR}, TOKEN_QUOTED_NAME,
                                                     loop->variable.syntax->token->text, parts, 3);
    }
    return !element.syntax || !innermost
               ? NO_TERM
               : (Term){term_function(arena, function, element, NO_INDEX).syntax, element.sort,
                        element.domain};
}

Term term_not(Translator *translator, Term operand)
{
    if (operand.sort != SORT_BOOL)
        return NO_TERM;
    return operand.is_constant ? term_truth(!operand.number)
                               : applied(translator, OP_NOT, operand, NO_TERM, NO_INDEX);
}

Term term_negate(Translator *translator, ExprOperator op, Term operand)
{
    if (operand.sort != SORT_INTEGER)
        return NO_TERM;
    if (op == OP_NEGATE)
        domain_fall(translator->domains, operand.domain, 0);
    return applied(translator, op, operand, NO_TERM, operand.domain);
}

bool term_fits(Translator *translator, SnippetSort sort, Index domain, Term value)
{
    if ((value.sort == SORT_NULL || value.absences) && sort == SORT_SYMBOL)
        domain_mark(translator->domains, domain, DOMAIN_NULLABLE);
    if (value.sort == SORT_NULL)
        return sort == SORT_SYMBOL || sort == SORT_OBJECT || value.absences;
    if (sort != value.sort || !value.syntax)
        return false;
    if (sort == SORT_INTEGER || sort == SORT_SYMBOL)
        domain_join(translator->domains, domain, value.domain);
    return true;
}

/* A chain of one connective is one node. */
static Term junction(Arena *arena, SyntaxKind kind, const Syntax *const sides[2])
{
    Syntaxes parts = {0};
    for (size_t i = 0; i < 2; i++) {
        if (sides[i]->kind == kind)
            VEC_APPEND(arena, &parts, &sides[i]->parts);
        else
            VEC_PUSH(arena, &parts, sides[i]);
    }
    return (Term){node(arena, (Syntax){kind}, TOKEN_SIGN, "", parts.items, parts.count), SORT_BOOL,
                  NO_INDEX};
}

Term term_logic(Translator *translator, SyntaxKind kind, Term left, Term right)
{
    if (left.sort != SORT_BOOL || right.sort != SORT_BOOL)
        return NO_TERM;
    if (kind == SYNTAX_XOR)
        return applied(translator, OP_NOT_EQUAL, left, right, NO_INDEX);
    if (kind == SYNTAX_IMPLIES)
        left = term_not(translator, left);
    const bool is_and = kind == SYNTAX_AND;
    if (left.is_constant)
        return left.number == is_and ? right : left;
    if (right.is_constant && right.number == is_and)
        return left;
    return junction(translator->arena, is_and ? SYNTAX_AND : SYNTAX_OR,
                    (const Syntax *[]){left.syntax, right.syntax});
}

static Term equality(Translator *translator, ExprOperator op, Term left, Term right)
{
    const bool equal = op == OP_EQUAL;
    if (left.is_constant && right.is_constant && left.sort == right.sort)
        return term_truth(string_equal(code_name(left.syntax), code_name(right.syntax)) == equal);
    if (left.sort == SORT_NULL)
        return equality(translator, op, right, left);
    if (right.sort == SORT_NULL && !left.is_nullable &&
        (left.sort == SORT_BOOL || left.sort == SORT_INTEGER || left.is_constant))
        return term_truth(!equal);
    if (left.sort == SORT_BOOL && right.is_constant && right.sort != SORT_SYMBOL &&
        right.sort != SORT_NULL && (right.number == 0 || right.number == 1))
        return right.number == equal ? left : term_not(translator, left);
    if (left.sort == SORT_OBJECTS || !term_fits(translator, left.sort, left.domain, right))
        return NO_TERM;
    return applied(translator, op, left, right, NO_INDEX);
}

static Term arithmetic(Translator *translator, ExprOperator op, Term left, Term right)
{
    ImportDomains *domains = translator->domains;
    /* A constant step or factor is no value that the other operand has to reach. */
    const bool by_left = left.is_constant && op != OP_SUBTRACT && !right.is_constant;
    const int64_t amount = by_left ? left.number : right.is_constant ? right.number : 0;
    const Index domain = by_left             ? right.domain
                         : right.is_constant ? left.domain
                                             : domain_join(domains, left.domain, right.domain);
    const int64_t size = amount < 0 ? -amount : amount;
    if (op == OP_MULTIPLY)
        domain_multiply(domains, domain, size);
    if ((op == OP_SUBTRACT) != (amount < 0))
        domain_fall(domains, domain, size);
    else if (op != OP_MULTIPLY)
        domain_rise(domains, domain, size);
    return applied(translator, op, left, right, domain);
}

/* Shifts are read only by constants that keep within the 32 bits of C and JavaScript. */
static Term bitwise(Translator *translator, ExprOperator op, Term left, Term right)
{
    ImportDomains *domains = translator->domains;
    const bool shifts = op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT;
    if (shifts && (!right.is_constant || right.number < 0 || right.number > 30))
        return NO_TERM;
    if (op == OP_SHIFT_LEFT && left.is_constant && left.number >= 0 &&
        left.number <= INT32_MAX >> right.number)
        return term_integer(translator, left.number << right.number);
    const Index domain = shifts ? left.domain : domain_join(domains, left.domain, right.domain);
    domain_mark(domains, domain, DOMAIN_DIVIDED);
    if (op == OP_SHIFT_LEFT)
        domain_multiply(domains, domain, INT64_C(1) << right.number);
    if (op == OP_BIT_OR)
        domain_rise(domains, domain, right.is_constant && right.number > 0 ? right.number : 0);
    return applied(translator, op, left, right, domain);
}

Term term_binary(Translator *translator, ExprOperator op, Term left, Term right)
{
    if (!left.syntax || !right.syntax)
        return NO_TERM;
    if (op == OP_EQUAL || op == OP_NOT_EQUAL)
        return equality(translator, op, left, right);
    if (op == OP_IN)
        return applied(translator, op, left, right, NO_INDEX);
    if (left.sort != SORT_INTEGER || right.sort != SORT_INTEGER)
        return NO_TERM;
    if (op >= OP_BIT_AND && op <= OP_SHIFT_RIGHT)
        return bitwise(translator, op, left, right);
    if (op == OP_ADD || op == OP_SUBTRACT || op == OP_MULTIPLY)
        return arithmetic(translator, op, left, right);
    const Index domain = domain_join(translator->domains, left.domain, right.domain);
    if (op != OP_MIN && op != OP_MAX && !operator_compares(op))
        domain_mark(translator->domains, domain, DOMAIN_DIVIDED);
    if (operator_compares(op))
        domain_mark(translator->domains, domain, DOMAIN_ORDERED);
    if (operator_compares(op) || op == OP_FLOOR_DIVIDE)
        return applied(translator, op, left, right, operator_compares(op) ? NO_INDEX : domain);
    const Syntax *parts[] = {left.syntax, right.syntax};
    return (Term){
        node(translator->arena, (Syntax){SYNTAX_CALL}, TOKEN_NAME, operator_spelling(op), parts, 2),
        SORT_INTEGER, domain};
}

Term term_if(Translator *translator, Term condition, Term then, Term otherwise)
{
    const Term typed = then.sort == SORT_NULL ? otherwise : then;
    if (condition.sort != SORT_BOOL || !typed.syntax ||
        !term_fits(translator, typed.sort, typed.domain,
                   then.sort == SORT_NULL ? then : otherwise) ||
        otherwise.syntax->height > EXPR_MAX_DEPTH)
        return NO_TERM;
    const Syntax *parts[] = {condition.syntax, then.syntax, otherwise.syntax};
    return (Term){node(translator->arena, (Syntax){SYNTAX_IF}, TOKEN_NAME, "if", parts, 3),
                  typed.sort, typed.domain};
}

const char *term_string(Arena *arena, Term term)
{
    return syntax_string(arena, term.syntax);
}

static const Syntax *placed(Arena *arena, const Syntax *syntax, Position position)
{
    Syntax shape = *syntax;
    shape.position = position;
    const Syntax *copy = node(arena, shape, syntax->token->kind, syntax->token->text,
                              syntax->parts.items, syntax->parts.count);
    for (size_t i = 0; i < copy->parts.count; i++)
        if (copy->parts.items[i])
            copy->parts.items[i] = placed(arena, copy->parts.items[i], position);
    return copy;
}

Doc *term_doc(Arena *arena, Term term, Position position)
{
    Doc *doc = doc_at(doc_string(arena, term_string(arena, term)), position);
    doc->syntax = placed(arena, term.syntax, position);
    return doc;
}
