/* A recursive descent. The first error moves the parser to the end of the tokens, where every rule
 * finishes at once and says nothing more, so no rule has to check for failure. */
#include "frontend/language/syntax.h"

typedef struct {
    Arena *arena;
    Diagnostics *diag;
    const Token *next, *end;
    size_t depth;
    bool failed;
} Parser;

typedef const Syntax *GrammarRule(Parser *parser);

static GrammarRule expression, disjunction;

static bool is(const Token *token, const char *text)
{
    return (token->kind == TOKEN_SIGN || token->kind == TOKEN_NAME) &&
           string_equal(token->text, text);
}

static bool is_reserved(const Token *token)
{
    return is(token, "and") || is(token, "or") || is(token, "not") || is(token, "if") ||
           is(token, "else") || is(token, "for") || is(token, "in");
}

/* Whether this is the first failure, which is the one to report. */
static bool fail(Parser *parser)
{
    const bool is_first = !parser->failed;
    parser->failed = true;
    parser->next = parser->end;
    return is_first;
}

static void fail_expecting(Parser *parser, const char *wanted)
{
    const Token *found = parser->next;
    if (!fail(parser))
        return;
    if (found->kind == TOKEN_END) {
        diag_error(parser->diag, found->position, "expected %s, but the expression ends", wanted);
        diag_hint(parser->diag, "finish it; inside {} or [], quote an expression that has a comma");
        return;
    }
    diag_error(parser->diag, found->position, "expected %s, not '%s'", wanted, found->text);
    if (is_reserved(found))
        diag_hint(parser->diag, "if that is a value, write '%s'; if a name, `%s`", found->text,
                  found->text);
    else
        diag_hint(parser->diag, "look for a missing or doubled operator, comma or bracket");
}

static void fail_too_deep(Parser *parser)
{
    const Position at = parser->next->position;
    if (fail(parser)) {
        diag_error(parser->diag, at, "the expression is nested more than %d levels deep",
                   EXPR_MAX_DEPTH);
        diag_hint(parser->diag, "give parts of it names, under 'let' or 'functions'");
    }
}

static const Token *accept(Parser *parser, const char *text)
{
    return is(parser->next, text) ? parser->next++ : NULL;
}

static void expect(Parser *parser, const char *text)
{
    if (!accept(parser, text))
        fail_expecting(parser, string_format(parser->arena, "'%s'", text));
}

static void expect_closing(Parser *parser, const Token *opening)
{
    if (parser->next->kind != TOKEN_END) {
        expect(parser, is(opening, "(") ? ")" : "]");
    } else if (fail(parser)) {
        diag_error(parser->diag, opening->position, "unbalanced %s: this '%s' is never closed",
                   is(opening, "(") ? "parentheses" : "brackets", opening->text);
        diag_hint(parser->diag, "close it; inside {} or [], quote an expression that has a comma");
    }
}

static const Token *expect_name(Parser *parser)
{
    if (parser->next->kind == TOKEN_NAME || parser->next->kind == TOKEN_QUOTED_NAME)
        return parser->next++;
    fail_expecting(parser, "a name");
    return parser->end;
}

static Syntax *node(Parser *parser, SyntaxKind kind, const Token *token)
{
    const Syntax shape = {.kind = kind, .token = token, .position = token->position, .height = 1};
    return ARENA_COPY(parser->arena, Syntax, &shape, 1);
}

static Syntax *with(Parser *parser, Syntax *whole, const Syntax *part)
{
    VEC_PUSH(parser->arena, &whole->parts, part);
    if (!part)
        return whole;
    if (position_compare(part->position, whole->position) < 0)
        whole->position = part->position;
    if (part->height >= whole->height)
        whole->height = part->height + 1;
    if (whole->height > EXPR_MAX_DEPTH)
        fail_too_deep(parser);
    return whole;
}

static Syntax *applied(Parser *parser, ExprOperator op, const Token *token, const Syntax *first)
{
    Syntax *whole = node(parser, SYNTAX_OPERATOR, token);
    whole->op = op;
    return with(parser, whole, first);
}

/* Every cycle of the grammar passes through here. */
static const Syntax *nested(Parser *parser, GrammarRule *rule)
{
    if (parser->depth == EXPR_MAX_DEPTH)
        fail_too_deep(parser);
    parser->depth++;
    const Syntax *result = rule(parser);
    parser->depth--;
    return result;
}

/* generator: ('for' NAME 'in' disjunction ('if' disjunction)*)* */
static const Syntax *generator(Parser *parser, const Syntax *element)
{
    VEC(Syntax *) loops = {0};
    while (accept(parser, "for")) {
        Syntax *loop = node(parser, SYNTAX_FOR, expect_name(parser));
        expect(parser, "in");
        with(parser, loop, nested(parser, disjunction));
        Syntax *filter = is(parser->next, "if") ? node(parser, SYNTAX_AND, parser->next + 1) : NULL;
        while (filter && accept(parser, "if"))
            with(parser, filter, nested(parser, disjunction));
        VEC_PUSH(parser->arena, &loops, with(parser, loop, filter));
    }
    while (loops.count > 0)
        element = with(parser, VEC_POP(&loops), element);
    return element;
}

/* argument: (NAME '=')? expression */
static const Syntax *argument(Parser *parser)
{
    const Token *name = parser->next;
    const bool is_name = name->kind == TOKEN_NAME || name->kind == TOKEN_QUOTED_NAME;
    if (!is_name || !is(name + 1, "==") || name[1].start[1] == '=')
        return expression(parser);
    parser->next += 2;
    return with(parser, node(parser, SYNTAX_KEYWORD, name), expression(parser));
}

/* items: (item generator (',' item generator)* ','?)? (')' | ']') */
static Syntax *items(Parser *parser, Syntax *whole, const Token *opening)
{
    while (!is(parser->next, ")") && !is(parser->next, "]") && parser->next->kind != TOKEN_END) {
        GrammarRule *item = whole->kind == SYNTAX_CALL ? argument : expression;
        with(parser, whole, generator(parser, nested(parser, item)));
        if (!accept(parser, ","))
            break;
    }
    expect_closing(parser, opening);
    return whole;
}

/* bracketed: '(' items | '[' items */
static const Syntax *bracketed(Parser *parser, const Token *opening)
{
    const Syntax *list = items(parser, node(parser, SYNTAX_LIST, opening), opening);
    if (list->parts.count != 1)
        return list;
    const Syntax *only = list->parts.items[0];
    const bool only_groups = is(opening, "(") && !is(parser->next - 2, ",");
    return only_groups || only->kind == SYNTAX_FOR ? only : list;
}

/* atom: NUMBER | STRING | NAME ('(' items)? | bracketed */
static const Syntax *atom(Parser *parser)
{
    const Token *token = parser->next;
    if (accept(parser, "(") || accept(parser, "["))
        return bracketed(parser, token);
    if (token->kind == TOKEN_END || token->kind == TOKEN_SIGN || is_reserved(token)) {
        fail_expecting(parser, "a value");
        return node(parser, SYNTAX_NAME, token);
    }
    parser->next++;
    if (token->kind != TOKEN_NAME && token->kind != TOKEN_QUOTED_NAME)
        return node(parser, SYNTAX_LITERAL, token);
    const Token *opening = accept(parser, "(");
    return opening ? items(parser, node(parser, SYNTAX_CALL, token), opening)
                   : node(parser, SYNTAX_NAME, token);
}

/* subscript: (expression | expression? ':' expression?) ']' */
static const Syntax *subscript(Parser *parser, const Syntax *sequence, const Token *opening)
{
    Syntax *whole = applied(parser, OP_ITEM, opening, sequence);
    with(parser, whole, is(parser->next, ":") ? NULL : nested(parser, expression));
    if (accept(parser, ":")) {
        whole->op = OP_SLICE;
        with(parser, whole, is(parser->next, "]") ? NULL : nested(parser, expression));
    }
    expect_closing(parser, opening);
    return whole;
}

/* member: NAME ('(' items)? */
static const Syntax *member(Parser *parser, const Syntax *object)
{
    const Token *name = expect_name(parser);
    const Token *opening = accept(parser, "(");
    Syntax *whole = with(parser, node(parser, opening ? SYNTAX_CALL : SYNTAX_FIELD, name), object);
    whole->is_method = opening != NULL;
    return opening ? items(parser, whole, opening) : whole;
}

/* postfix: atom ('.' member | '[' subscript)* */
static const Syntax *postfix(Parser *parser)
{
    const Syntax *left = atom(parser);
    while (is(parser->next, ".") || is(parser->next, "[")) {
        const Token *sign = parser->next++;
        left = is(sign, ".") ? member(parser, left) : subscript(parser, left, sign);
    }
    return left;
}

/* The least integer is the one whose digits alone do not fit. */
static const Syntax *least_integer(Parser *parser)
{
    Token least = *parser->next;
    least.kind = TOKEN_INTEGER;
    least.text = "-9223372036854775808";
    if (!is(parser->next, "-") || parser->next[1].kind != TOKEN_INTEGER ||
        !string_equal(parser->next[1].text, least.text + 1))
        return NULL;
    parser->next += 2;
    return node(parser, SYNTAX_LITERAL, ARENA_COPY(parser->arena, Token, &least, 1));
}

/* unary: ('-' | '!' | '~') unary | '+'? postfix */
static const Syntax *unary(Parser *parser)
{
    const Token *sign = parser->next;
    const Syntax *least = least_integer(parser);
    if (least)
        return least;
    if (accept(parser, "~"))
        return with(parser, node(parser, SYNTAX_BITWISE, sign), nested(parser, unary));
    if (accept(parser, "-") || accept(parser, "!"))
        return applied(parser, is(sign, "-") ? OP_NEGATE : OP_NOT, sign, nested(parser, unary));
    accept(parser, "+");
    return postfix(parser);
}

/* Takes one of the operators from `first` to `last`; gives OP_COUNT if none is next. */
static ExprOperator accept_operator(Parser *parser, ExprOperator first, ExprOperator last)
{
    for (ExprOperator op = first; op <= last; op++)
        if (accept(parser, operator_spelling(op)))
            return op;
    return OP_COUNT;
}

static const Syntax *from_the_left(Parser *parser, GrammarRule *operand, ExprOperator first,
                                   ExprOperator last)
{
    const Syntax *left = operand(parser);
    for (ExprOperator op; (op = accept_operator(parser, first, last)) != OP_COUNT;) {
        Syntax *whole = applied(parser, op, parser->next - 1, left);
        left = with(parser, whole, operand(parser));
    }
    return left;
}

/* product: unary (('*' | '/' | '//' | '%') unary)* */
static const Syntax *product(Parser *parser)
{
    return from_the_left(parser, unary, OP_MULTIPLY, OP_MODULO);
}

/* sum: product (('+' | '-') product)* */
static const Syntax *sum(Parser *parser)
{
    return from_the_left(parser, product, OP_ADD, OP_SUBTRACT);
}

/* bitwise: sums, joined by these signs; the loosest comes first. */
static const Syntax *bitwise(Parser *parser, size_t level)
{
    static const char *const signs[][2] = {{"|", "|"}, {"^", "^"}, {"&", "&"}, {"<<", ">>"}};
    if (level == COUNT_OF(signs))
        return sum(parser);
    const Syntax *left = bitwise(parser, level + 1);
    while (accept(parser, signs[level][0]) || accept(parser, signs[level][1])) {
        Syntax *whole = with(parser, node(parser, SYNTAX_BITWISE, parser->next - 1), left);
        left = with(parser, whole, bitwise(parser, level + 1));
    }
    return left;
}

/* range: bitwise ('..' bitwise)? */
static const Syntax *range(Parser *parser)
{
    const Syntax *low = bitwise(parser, 0);
    const Token *dots = accept(parser, "..");
    if (!dots)
        return low;
    Syntax *whole = with(parser, node(parser, SYNTAX_RANGE, dots), low);
    return with(parser, whole, bitwise(parser, 0));
}

/* comparator: '==' | '!=' | '<' | '<=' | '>' | '>=' | 'not'? 'in' | 'is' 'not'? */
static ExprOperator comparator(Parser *parser, bool *negated)
{
    if (accept(parser, "is"))
        return accept(parser, "not") ? OP_NOT_EQUAL : OP_EQUAL;
    *negated = is(parser->next, "not") && is(parser->next + 1, "in");
    parser->next += *negated;
    return accept_operator(parser, OP_EQUAL, OP_IN);
}

/* comparison: range (comparator range)* */
static const Syntax *comparison(Parser *parser)
{
    const Syntax *left = range(parser);
    Syntax *chain = NULL;
    for (;;) {
        const Token *sign = parser->next;
        bool negated = false;
        const ExprOperator op = comparator(parser, &negated);
        if (op == OP_COUNT)
            return !chain ? left : chain->parts.count == 1 ? chain->parts.items[0] : chain;
        Syntax *link = with(parser, node(parser, SYNTAX_COMPARISON, sign), left);
        link->op = op;
        left = range(parser);
        with(parser, link, left);
        chain = with(parser, chain ? chain : node(parser, SYNTAX_AND, sign),
                     negated ? applied(parser, OP_NOT, sign, link) : link);
    }
}

/* negation: 'not' negation | comparison */
static const Syntax *negation(Parser *parser)
{
    const Token *word = accept(parser, "not");
    return word ? applied(parser, OP_NOT, word, nested(parser, negation)) : comparison(parser);
}

static const Syntax *joined(Parser *parser, GrammarRule *operand, const char *word, SyntaxKind kind)
{
    const Syntax *first = operand(parser);
    if (!is(parser->next, word))
        return first;
    Syntax *whole = with(parser, node(parser, kind, parser->next), first);
    while (accept(parser, word))
        with(parser, whole, operand(parser));
    return whole;
}

/* conjunction: negation ('and' negation)* */
static const Syntax *conjunction(Parser *parser)
{
    return joined(parser, negation, "and", SYNTAX_AND);
}

/* disjunction: conjunction ('or' conjunction)* */
static const Syntax *disjunction(Parser *parser)
{
    return joined(parser, conjunction, "or", SYNTAX_OR);
}

/* expression: disjunction ('if' disjunction 'else' expression)? */
static const Syntax *expression(Parser *parser)
{
    const Syntax *then = disjunction(parser);
    const Token *word = accept(parser, "if");
    if (!word)
        return then;
    Syntax *whole = with(parser, node(parser, SYNTAX_IF, word), disjunction(parser));
    with(parser, whole, then);
    expect(parser, "else");
    return with(parser, whole, nested(parser, expression));
}

static void refuse_rest(Parser *parser)
{
    const Token *rest = parser->next;
    fail(parser);
    if (is(rest, ")") || is(rest, "]")) {
        diag_error(parser->diag, rest->position, "unbalanced %s: this '%s' closes nothing",
                   is(rest, ")") ? "parentheses" : "brackets", rest->text);
        diag_hint(parser->diag, "remove it; inside {} or [], quote an expression that has a comma");
        return;
    }
    diag_error(parser->diag, rest->position, "expected an operator, not '%s'", rest->text);
    if (is(rest, ","))
        diag_hint(parser->diag, "join conditions with 'and', or put a list in brackets");
    else
        diag_hint(parser->diag, "a value of several words goes in quotes: x == 'a b'");
}

const Syntax *parse_expression(Arena *arena, const Doc *scalar, Diagnostics *diag)
{
    const Tokens tokens = lex_expression(arena, scalar, diag);
    if (tokens.count == 0)
        return NULL;
    Parser parser = {.arena = arena, .diag = diag, .next = tokens.items, .end = &VEC_LAST(&tokens)};
    const Syntax *whole = expression(&parser);
    if (parser.next != parser.end)
        refuse_rest(&parser);
    return parser.failed ? NULL : whole;
}

const Syntax *keyword_as_comparison(Arena *arena, const Syntax *keyword, Diagnostics *diag)
{
    Parser parser = {.arena = arena, .diag = diag, .next = keyword->token, .end = keyword->token};
    while (parser.end->kind != TOKEN_END)
        parser.end++;
    const Syntax *whole = expression(&parser);
    return parser.failed ? NULL : whole;
}
