/* The language of models: Python's expressions, with some spellings of C and OCL beside them. */
#include "frontend/language/parser.h"

#include "base/utf8.h"

#include <ctype.h>
#include <string.h>

/* Typographic punctuation and mathematical signs are no part of a name. */
static size_t name_length(const char *start)
{
    const char *end = start;
    for (const char *at = start; is_word_character(at); end = at) {
        const uint32_t code = utf8_next(&at);
        if (code >= 0x2000 && code <= 0x22FF)
            break;
    }
    return (size_t)(end - start);
}

/* real: digits? '.' digits exponent? | digits exponent
 * A word that starts with a digit but is no number, such as 010 or 4k, may be a listed value. */
static size_t measure_word(const char *at, TokenKind *kind)
{
    const size_t whole = strspn(at, DECIMAL_DIGITS);
    const char *end = at + whole;
    if (end[0] == '.' && isdigit((unsigned char)end[1]))
        end += 1 + strspn(end + 1, DECIMAL_DIGITS);
    if (end > at && (*end == 'e' || *end == 'E')) {
        const char *exponent = end + 1 + (end[1] == '+' || end[1] == '-');
        if (isdigit((unsigned char)*exponent))
            end = exponent + strspn(exponent, DECIMAL_DIGITS);
    }
    *kind = TOKEN_REAL;
    if (end > at + whole && name_length(end) == 0)
        return (size_t)(end - at);
    const size_t length = name_length(at);
    *kind = length == whole && (*at != '0' || whole == 1) ? TOKEN_INTEGER : TOKEN_NAME;
    return length;
}

/* generator: ('for' NAME 'in' disjunction ('if' disjunction)*)* */
const Syntax *parse_generator(Parser *parser, const Syntax *element)
{
    VEC(Syntax *) loops = {0};
    while (parser_accept(parser, "for")) {
        Syntax *loop = parser_node(parser, SYNTAX_FOR, parser_expect_name(parser));
        parser_expect(parser, "in");
        parser_add(parser, loop, parse_nested(parser, BINDS_IMPLIES));
        Syntax *filter =
            token_is(parser->next, "if") ? parser_node(parser, SYNTAX_AND, parser->next + 1) : NULL;
        while (filter && parser_accept(parser, "if"))
            parser_add(parser, filter, parse_nested(parser, BINDS_IMPLIES));
        VEC_PUSH(parser->arena, &loops, parser_add(parser, loop, filter));
    }
    while (loops.count > 0)
        element = parser_add(parser, VEC_POP(&loops), element);
    return element;
}

/* item: (NAME '=')? expression generator; only an argument has a name */
static const Syntax *parse_item(Parser *parser, bool is_argument)
{
    const Token *name = parser->next;
    const bool is_name = name->kind == TOKEN_NAME || name->kind == TOKEN_QUOTED_NAME;
    Syntax *keyword = is_argument && is_name && token_is(name + 1, "=")
                          ? parser_node(parser, SYNTAX_KEYWORD, name)
                          : NULL;
    parser->next += keyword ? 2 : 0;
    const Syntax *value = parse_nested(parser, BINDS_IF);
    return parse_generator(parser, keyword ? parser_add(parser, keyword, value) : value);
}

/* items: (item (',' item)* ','?)? (')' | ']') */
static Syntax *parse_items(Parser *parser, Syntax *whole, const Token *opening)
{
    while (!token_is(parser->next, ") ]") && parser->next != parser->end) {
        parser_add(parser, whole, parse_item(parser, whole->kind == SYNTAX_CALL));
        if (!parser_accept(parser, ","))
            break;
    }
    parser_expect_closing(parser, opening);
    return whole;
}

static const Syntax *parse_bracketed(Parser *parser, Syntax *list)
{
    if (parse_items(parser, list, list->token)->parts.count != 1)
        return list;
    const bool only_groups = token_is(list->token, "(") && !token_is(parser->next - 2, ",");
    return only_groups || syntax_part(list, 0)->kind == SYNTAX_FOR ? syntax_part(list, 0) : list;
}

/* After a name: ('(' items)? */
static const Syntax *parse_call(Parser *parser, Syntax *name)
{
    const Token *opening = parser_accept(parser, "(");
    if (!opening)
        return name;
    name->is_method = name->kind == SYNTAX_FIELD;
    name->kind = SYNTAX_CALL;
    return parse_items(parser, name, opening);
}

static const Syntax *parse_atom(Parser *parser)
{
    const Token *token = parser->next;
    if (token->kind == TOKEN_END || token->kind == TOKEN_SIGN ||
        token_is(token, "and or if else for in"))
        parser_fail_expecting(parser, "a value");
    const bool is_name = token->kind == TOKEN_NAME || token->kind == TOKEN_QUOTED_NAME;
    Syntax *atom = parser_node(parser, is_name ? SYNTAX_NAME : SYNTAX_LITERAL, parser_take(parser));
    return is_name ? parse_call(parser, atom) : atom;
}

static const Syntax *parse_member(Parser *parser, Syntax *member)
{
    member->token = parser_expect_name(parser);
    return parse_call(parser, member);
}

/* subscript: (expression | expression? ':' expression?) ']' */
static const Syntax *parse_subscript(Parser *parser, Syntax *item)
{
    parser_add(parser, item, token_is(parser->next, ":") ? NULL : parse_nested(parser, BINDS_IF));
    if (parser_accept(parser, ":")) {
        item->op = OP_SLICE;
        parser_add(parser, item,
                   token_is(parser->next, "]") ? NULL : parse_nested(parser, BINDS_IF));
    }
    parser_expect_closing(parser, item->token);
    return item;
}

/* The least integer is a literal, since its digits alone do not fit. */
static const Syntax *parse_minus(Parser *parser, Syntax *minus)
{
    const Token least = {TOKEN_INTEGER, "-9223372036854775808", minus->start, minus->position};
    if (parser->next->kind != TOKEN_INTEGER || !string_equal(parser->next->text, least.text + 1))
        return parser_add(parser, minus, parse_nested(parser, BINDS_SIGN));
    parser->next++;
    return parser_node(parser, SYNTAX_LITERAL, ARENA_COPY(parser->arena, Token, &least, 1));
}

/* In YAML it stands alone, for null. */
static const Syntax *parse_tilde(Parser *parser, Syntax *tilde)
{
    if (parser->next == parser->end)
        parser_fail(parser, tilde->position, "'~' needs an integer after it",
                    "for no value write 'null'");
    return parser_add(parser, tilde, parse_nested(parser, BINDS_SIGN));
}

const Syntax *parse_plus(Parser *parser, Syntax *node)
{
    (void)node;
    return parse_nested(parser, BINDS_SIGN);
}

/* a < b < c is a < b and b < c. */
const Syntax *parse_comparison(Parser *parser, Syntax *node)
{
    Syntax *chain = parser_node(parser, SYNTAX_AND, node->token);
    chain->start = node->start;
    for (Syntax *link = node;;) {
        const bool is_negated = token_is(link->token, "not");
        if (is_negated)
            parser_expect(parser, "in");
        if (token_is(link->token, "is") && parser_accept(parser, "not"))
            link->op = OP_NOT_EQUAL;
        const Syntax *right = parse_operand(parser, BINDS_RANGE);
        parser_add(parser, link, right);
        parser_add(parser, chain,
                   is_negated ? parser_wrap(parser, SYNTAX_OPERATOR, OP_NOT, link) : link);
        const Construct *row = parser_peek_infix(parser);
        if (!row || row->form != parse_comparison)
            return chain->parts.count == 1 ? syntax_part(chain, 0) : chain;
        link = parser_wrap(parser, SYNTAX_COMPARISON, row->op, right);
        link->token = parser_take(parser);
    }
}

static const Syntax *parse_junction(Parser *parser, Syntax *junction)
{
    const bool is_and = junction->kind == SYNTAX_AND;
    do
        parser_add(parser, junction, parse_operand(parser, is_and ? BINDS_UNTIL : BINDS_AND));
    while (parser_accept(parser, is_and ? "and &&" : "or ||"));
    return junction;
}

/* After `value if`: disjunction 'else' expression */
static const Syntax *parse_choice(Parser *parser, Syntax *choice)
{
    const Syntax *then = VEC_POP(&choice->parts);
    parser_add(parser, choice, parse_operand(parser, BINDS_IMPLIES));
    parser_add(parser, choice, then);
    parser_expect(parser, "else");
    return parser_add(parser, choice, parse_nested(parser, BINDS_IF));
}

static const Construct prefixes[] = {
    {"not", BINDS_NOT, SYNTAX_OPERATOR, OP_NOT},
    {"!", BINDS_SIGN, SYNTAX_OPERATOR, OP_NOT},
    {"-", BINDS_SIGN, SYNTAX_OPERATOR, OP_NEGATE, parse_minus},
    {"+", BINDS_SIGN, .form = parse_plus},
    {"~", BINDS_SIGN, SYNTAX_OPERATOR, OP_INVERT, parse_tilde},
    {"( [", BINDS_POSTFIX, SYNTAX_LIST, .form = parse_bracketed},
    {0},
};

static const Construct infixes[] = {
    {"if", BINDS_IF, SYNTAX_IF, .form = parse_choice},
    {"or ||", BINDS_OR, SYNTAX_OR, .form = parse_junction},
    {"and &&", BINDS_AND, SYNTAX_AND, .form = parse_junction},
    {"== = is", BINDS_COMPARISON, SYNTAX_COMPARISON, OP_EQUAL, parse_comparison},
    {"!= <>", BINDS_COMPARISON, SYNTAX_COMPARISON, OP_NOT_EQUAL, parse_comparison},
    {"<", BINDS_COMPARISON, SYNTAX_COMPARISON, OP_LESS, parse_comparison},
    {"<=", BINDS_COMPARISON, SYNTAX_COMPARISON, OP_LESS_EQUAL, parse_comparison},
    {">", BINDS_COMPARISON, SYNTAX_COMPARISON, OP_GREATER, parse_comparison},
    {">=", BINDS_COMPARISON, SYNTAX_COMPARISON, OP_GREATER_EQUAL, parse_comparison},
    {"in not", BINDS_COMPARISON, SYNTAX_COMPARISON, OP_IN, parse_comparison},
    {"..", BINDS_RANGE, SYNTAX_RANGE},
    {"|", BINDS_BIT_OR, SYNTAX_OPERATOR, OP_BIT_OR},
    {"^", BINDS_BIT_XOR, SYNTAX_OPERATOR, OP_BIT_XOR},
    {"&", BINDS_BIT_AND, SYNTAX_OPERATOR, OP_BIT_AND},
    {"<<", BINDS_SHIFT, SYNTAX_OPERATOR, OP_SHIFT_LEFT},
    {">>", BINDS_SHIFT, SYNTAX_OPERATOR, OP_SHIFT_RIGHT},
    {"+", BINDS_SUM, SYNTAX_OPERATOR, OP_ADD},
    {"-", BINDS_SUM, SYNTAX_OPERATOR, OP_SUBTRACT},
    {"*", BINDS_PRODUCT, SYNTAX_OPERATOR, OP_MULTIPLY},
    {"/", BINDS_PRODUCT, SYNTAX_OPERATOR, OP_DIVIDE},
    {"//", BINDS_PRODUCT, SYNTAX_OPERATOR, OP_FLOOR_DIVIDE},
    {"%", BINDS_PRODUCT, SYNTAX_OPERATOR, OP_MODULO},
    {".", BINDS_POSTFIX, SYNTAX_FIELD, .form = parse_member},
    {"[", BINDS_POSTFIX, SYNTAX_OPERATOR, OP_ITEM, parse_subscript},
    {0},
};

static const Lexicon lexicon = {MODEL_SIGNS, NULL, QUOTING_PYTHON, measure_word};

const Language model_language = {&lexicon,   prefixes,       infixes, NULL,
                                 parse_atom, EXPR_MAX_DEPTH, SIZE_MAX};

const Syntax *parse_expression(Arena *arena, const Doc *scalar, Diagnostics *diag)
{
    if (scalar->kind == DOC_STRING && scalar->syntax)
        return scalar->syntax;
    Parser parser = parser_new(arena, &model_language, scalar, diag);
    return parser_finish(&parser, parse_operand(&parser, BINDS_IF));
}

const Syntax *keyword_as_comparison(Arena *arena, const Syntax *keyword, Diagnostics *diag)
{
    Parser parser = {arena, &model_language, diag, keyword->token, keyword->token};
    while (parser.end->kind != TOKEN_END)
        parser.end++;
    const Syntax *whole = parse_operand(&parser, BINDS_IF);
    return parser.failed ? NULL : whole;
}
