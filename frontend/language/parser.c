#include "frontend/language/parser.h"

/* Errors. */

void parser_fail(Parser *parser, Position at, const char *message, const char *hint)
{
    if (!parser->failed && parser->diag) {
        diag_error(parser->diag, at, "%s", message);
        if (hint)
            diag_hint(parser->diag, "%s", hint);
    }
    parser->failed = true;
    parser->next = parser->end;
}

void parser_fail_expecting(Parser *parser, const char *wanted)
{
    Arena *arena = parser->arena;
    const Token *found = parser->next;
    if (found->kind == TOKEN_END)
        parser_fail(parser, found->position,
                    string_format(arena, "expected %s, but the expression ends", wanted),
                    "finish it; inside {} or [], quote an expression that has a comma");
    else
        parser_fail(parser, found->position,
                    string_format(arena, "expected %s, not '%s'", wanted, found->text),
                    found->kind == TOKEN_NAME
                        ? string_format(arena, "if that is a value, write '%s'; if a name, `%s`",
                                        found->text, found->text)
                        : "look for a missing or doubled operator, comma or bracket");
}

static void fail_too_deep(Parser *parser)
{
    parser_fail(parser, parser->next->position,
                string_format(parser->arena, "the expression is nested more than %zu levels deep",
                              parser->language->most_depth),
                "give parts of it names of their own");
}

static void fail_unbalanced(Parser *parser, const Token *bracket, const char *what,
                            const char *mend)
{
    parser_fail(
        parser, bracket->position,
        string_format(parser->arena, "unbalanced %s: this '%s' %s",
                      token_is(bracket, "( )") ? "parentheses" : "brackets", bracket->text, what),
        string_format(parser->arena, "%s it; inside {} or [], quote an expression that has a comma",
                      mend));
}

static void fail_stray(Parser *parser, const Token *stray)
{
    static const char *const hints[][2] = {
        {"' \" `", "add one like it where the text ends"},
        {"?", "write 'a if condition else b'"},
        {"{", "a list is written [a, b], a set set(a, b), and a record record(a=1)"},
        {"‘ ’ “ ”", "use straight quotes"},
        {"– −", "use the plain minus sign"},
        {"", "put a value with such signs in 'quotes', and a declared name in `backticks`"},
    };
    size_t row = 0;
    while (*hints[row][0] && !word_is_any(stray->text, hints[row][0]))
        row++;
    parser_fail(parser, stray->position,
                row == 0
                    ? string_format(parser->arena, "this %s is never closed", stray->text)
                    : string_format(parser->arena, "unexpected '%s' in an expression", stray->text),
                hints[row][1]);
}

/* Tokens. */

Parser parser_new(Arena *arena, const Language *language, const Doc *scalar, Diagnostics *diag)
{
    const Tokens tokens = tokens_read(arena, language->lexicon, scalar);
    Parser parser = {arena, language, diag, tokens.items, &VEC_LAST(&tokens)};
    for (size_t i = 0; i < tokens.count && !parser.failed; i++)
        if (tokens.items[i].kind == TOKEN_STRAY)
            fail_stray(&parser, &tokens.items[i]);
    return parser;
}

static const char *hint_for_rest(const Token *rest)
{
    if (token_is(rest, ","))
        return "join conditions with 'and', or put a list in brackets";
    if (token_is(rest, "for"))
        return "write list(e for x in S); brackets at the start of a value are YAML's";
    return "a value of several words goes in quotes: x == 'a b'";
}

const Syntax *parser_finish(Parser *parser, const Syntax *whole)
{
    const Token *rest = parser->next;
    if (token_is(rest, ") ]"))
        fail_unbalanced(parser, rest, "closes nothing", "remove");
    else if (rest != parser->end)
        parser_fail(parser, rest->position,
                    string_format(parser->arena, "expected an operator, not '%s'", rest->text),
                    hint_for_rest(rest));
    return parser->failed ? NULL : whole;
}

const Token *parser_take(Parser *parser)
{
    return parser->next == parser->end ? parser->end : parser->next++;
}

const Token *parser_accept(Parser *parser, const char *spellings)
{
    return token_is(parser->next, spellings) ? parser->next++ : NULL;
}

void parser_expect(Parser *parser, const char *spelling)
{
    if (!parser_accept(parser, spelling))
        parser_fail_expecting(parser, string_format(parser->arena, "'%s'", spelling));
}

void parser_expect_closing(Parser *parser, const Token *opening)
{
    if (parser->next == parser->end)
        fail_unbalanced(parser, opening, "is never closed", "close");
    else
        parser_expect(parser, token_is(opening, "(") ? ")" : token_is(opening, "[") ? "]" : "}");
}

const Token *parser_expect_name(Parser *parser)
{
    if (parser->next->kind != TOKEN_NAME && parser->next->kind != TOKEN_QUOTED_NAME)
        parser_fail_expecting(parser, "a name");
    return parser_take(parser);
}

/* Nodes. */

Syntax *parser_node(Parser *parser, SyntaxKind kind, const Token *token)
{
    const Syntax shape = {
        kind,        OP_COUNT, token, token->position, .start = token->start, .end = token->end,
        .height = 1, .size = 1};
    return ARENA_COPY(parser->arena, Syntax, &shape, 1);
}

Syntax *parser_wrap(Parser *parser, SyntaxKind kind, ExprOperator op, const Syntax *first)
{
    Syntax *whole = parser_node(parser, kind, first->token);
    whole->op = op;
    whole->start = first->start;
    return parser_add(parser, whole, first);
}

Syntax *parser_close(const Parser *parser, Syntax *whole)
{
    if (!parser->failed && parser->next[-1].end > whole->start)
        whole->end = parser->next[-1].end;
    return whole;
}

Syntax *parser_add(Parser *parser, Syntax *whole, const Syntax *part)
{
    VEC_PUSH(parser->arena, &whole->parts, part);
    if (!part)
        return whole;
    if (position_compare(part->position, whole->position) < 0)
        whole->position = part->position;
    if (part->height >= whole->height)
        whole->height = part->height + 1;
    whole->size += whole->kind == SYNTAX_BLOCK ? 0 : part->size;
    if (whole->height > parser->language->most_depth || whole->size > parser->language->most_nodes)
        fail_too_deep(parser);
    return parser_close(parser, whole);
}

/* Expressions. */

static const Construct *find_row(const Parser *parser, bool is_infix)
{
    for (const Language *language = parser->language; language; language = language->base)
        for (const Construct *row = is_infix ? language->infixes : language->prefixes;
             row && row->spellings; row++)
            if (token_is(parser->next, row->spellings))
                return row;
    return NULL;
}

const Construct *parser_peek_infix(const Parser *parser)
{
    return find_row(parser, true);
}

static const Syntax *parse_construct(Parser *parser, const Construct *row, const Syntax *left,
                                     const char *start)
{
    Syntax *node = parser_node(parser, row->kind, parser->next++);
    node->start = start;
    if (row->kind == SYNTAX_OPERATOR || row->kind == SYNTAX_COMPARISON)
        node->op = row->op;
    if (left)
        parser_add(parser, node, left);
    if (!row->form)
        return parser_add(parser, node,
                          left ? parse_operand(parser, row->binds + 1)
                               : parse_nested(parser, row->binds));
    const Syntax *whole = row->form(parser, node);
    parser_close(parser, node);
    return whole;
}

const Syntax *parse_operand(Parser *parser, Precedence least)
{
    const char *start = parser->next->start;
    const Construct *row = find_row(parser, false);
    const Syntax *left =
        row ? parse_construct(parser, row, NULL, start) : parser->language->atom(parser);
    while ((row = find_row(parser, true)) && row->binds >= least) {
        const Syntax *whole = parse_construct(parser, row, left, start);
        if (!whole) {
            parser->next -= !parser->failed;
            break;
        }
        left = whole;
    }
    return left;
}

void parser_descend(Parser *parser)
{
    if (++parser->depth > parser->language->most_depth)
        fail_too_deep(parser);
}

const Syntax *parse_nested(Parser *parser, Precedence least)
{
    parser_descend(parser);
    const Syntax *operand = parse_operand(parser, least);
    parser->depth--;
    return operand;
}
