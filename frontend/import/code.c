/* A recursive descent parser for the union of the dialects. A fault sets `failed` and moves to the
 * last token, so every loop ends and no caller has to check. */
#include "frontend/import/code.h"

#include "frontend/import/token.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct Binding {
    const char *name;
    const Code *value; /* NULL for an iterator, which hides a `let` */
    const struct Binding *outer;
} Binding;

typedef struct {
    Arena *arena;
    SnippetDialect dialect;
    const CodeToken *at, *last;
    const Binding *bindings;
    unsigned depth;
    bool failed;
} Parser;

typedef enum {
    LEVEL_IMPLIES,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_EQUAL,
    LEVEL_ORDER,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_UNARY
} Level;

typedef struct {
    const char *spellings;
    CodeKind kind;
    Level level;
} Infix;

static const Infix infixes[] = {
    {"implies", CODE_IMPLIES, LEVEL_IMPLIES},
    {"|| or OR", CODE_OR, LEVEL_OR},
    {"xor XOR", CODE_XOR, LEVEL_OR},
    {"&& and AND", CODE_AND, LEVEL_AND},
    {"== === =", CODE_EQUAL, LEVEL_EQUAL},
    {"!= !== <>", CODE_NOT_EQUAL, LEVEL_EQUAL},
    {"<", CODE_LESS, LEVEL_ORDER},
    {"<=", CODE_LESS_EQUAL, LEVEL_ORDER},
    {">", CODE_GREATER, LEVEL_ORDER},
    {">=", CODE_GREATER_EQUAL, LEVEL_ORDER},
    {"+", CODE_ADD, LEVEL_SUM},
    {"-", CODE_SUBTRACT, LEVEL_SUM},
    {"*", CODE_MULTIPLY, LEVEL_PRODUCT},
    {"/", CODE_DIVIDE, LEVEL_PRODUCT},
    {"div", CODE_QUOTIENT, LEVEL_PRODUCT},
    {"% mod", CODE_REMAINDER, LEVEL_PRODUCT},
};

static const Infix updates[] = {
    {"+= ++", CODE_ADD}, {"-= --", CODE_SUBTRACT}, {"*=", CODE_MULTIPLY},
    {"/=", CODE_DIVIDE}, {"%=", CODE_REMAINDER},
};

static const Infix *find_infix(const Infix *table, size_t count, const CodeToken *token)
{
    for (size_t i = 0; i < count; i++)
        if (token_is_any(token, table[i].spellings))
            return &table[i];
    return NULL;
}

static void fail(Parser *parser)
{
    parser->failed = true;
    parser->at = parser->last;
}

static const CodeToken *take(Parser *parser)
{
    return parser->at == parser->last ? parser->at : parser->at++;
}

static bool accept(Parser *parser, const char *spellings)
{
    return token_is_any(parser->at, spellings) && take(parser);
}

static void expect(Parser *parser, const char *spellings)
{
    if (!accept(parser, spellings))
        fail(parser);
}

static const char *expect_word(Parser *parser)
{
    if (parser->at->kind != TOKEN_WORD)
        fail(parser);
    return take(parser)->text;
}

static void descend(Parser *parser)
{
    if (++parser->depth > CODE_MAX_DEPTH)
        fail(parser);
}

static Code *open_node(Parser *parser, CodeKind kind, const char *start)
{
    Code *code = ARENA_NEW(parser->arena, Code);
    *code = (Code){.kind = kind, .start = start, .end = start, .depth = 1, .size = 1};
    return code;
}

static const Code *adopt(Parser *parser, Code *code, const Code *part)
{
    code->depth = part->depth >= code->depth ? part->depth + 1 : code->depth;
    code->size += code->kind == CODE_BLOCK ? 0 : part->size;
    if (code->depth > CODE_MAX_DEPTH || code->size > CODE_MAX_NODES)
        fail(parser);
    return part;
}

static void add_operand(Parser *parser, Code *code, const Code *operand)
{
    VEC_PUSH(parser->arena, &code->operands, adopt(parser, code, operand));
}

static const Code *close_node(const Parser *parser, Code *code)
{
    if (!parser->failed && parser->at[-1].end > code->start)
        code->end = parser->at[-1].end;
    return code;
}

static const Code *join(Parser *parser, CodeKind kind, const char *start, const Code *first,
                        const Code *second)
{
    Code *code = open_node(parser, kind, start);
    add_operand(parser, code, first);
    if (second)
        add_operand(parser, code, second);
    return close_node(parser, code);
}

static void bind(Parser *parser, const char *name, const Code *value)
{
    const Binding binding = {name, value, parser->bindings};
    parser->bindings = ARENA_COPY(parser->arena, Binding, &binding, 1);
}

static const Code *parse_expression(Parser *parser);

/* type = word { '::' word } [ '(' type ')' ] */
static void skip_type(Parser *parser)
{
    size_t open = 0;
    do {
        expect_word(parser);
        open += token_is(parser->at, "(");
    } while (accept(parser, ":: ("));
    for (; open > 0; open--)
        expect(parser, ")");
}

/* number = digits [ '.' digits ] [ suffix ], or hexadecimal or octal as in C */
static const Code *parse_number(Parser *parser)
{
    Code *code = open_node(parser, CODE_INTEGER, parser->at->start);
    const char *digits = take(parser)->text;
    char *rest = NULL;
    errno = 0;
    code->number = strtoll(digits, &rest, parser->dialect == DIALECT_OCL ? 10 : 0);
    code->is_real = *rest == '.' || word_is_any(rest, "f F d D");
    if (code->is_real)
        rest += strspn(rest, ".0");
    if (errno != 0 || code->number > INT32_MAX || rest[strspn(rest, "uUlLfFdD")] != '\0')
        code->kind = CODE_FRACTION;
    return close_node(parser, code);
}

static bool has_iterators(const CodeToken *token)
{
    while (token->kind == TOKEN_WORD || token_is_any(token, ", : ::"))
        token++;
    return token_is(token, "|");
}

/* arguments = [ word [ ':' type ] { ',' word [ ':' type ] } '|' ] [ expression { ','
 * expression } ] */
static void parse_arguments(Parser *parser, Code *call, const char *closer)
{
    const Binding *outer = parser->bindings;
    if (call->is_arrow && has_iterators(parser->at)) {
        do {
            const char *name = expect_word(parser);
            VEC_PUSH(parser->arena, &call->iterators, name);
            bind(parser, name, NULL);
            if (accept(parser, ":"))
                skip_type(parser);
        } while (accept(parser, ","));
        expect(parser, "|");
    }
    if (!accept(parser, closer)) {
        do
            add_operand(parser, call, parse_expression(parser));
        while (accept(parser, ","));
        expect(parser, closer);
    }
    parser->bindings = outer;
}

/* conditional = 'if' expression 'then' expression 'else' expression 'endif' */
static const Code *parse_conditional(Parser *parser)
{
    static const char *const closers[] = {"then", "else", "endif"};
    Code *code = open_node(parser, CODE_IF, take(parser)->start);
    for (size_t i = 0; i < COUNT_OF(closers); i++) {
        add_operand(parser, code, parse_expression(parser));
        expect(parser, closers[i]);
    }
    return close_node(parser, code);
}

/* let = 'let' word [ ':' type ] '=' expression { ',' ... } 'in' expression */
static const Code *parse_let(Parser *parser)
{
    const Binding *outer = parser->bindings;
    while (accept(parser, "let ,")) {
        const char *name = expect_word(parser);
        if (accept(parser, ":"))
            skip_type(parser);
        expect(parser, "=");
        bind(parser, name, parse_expression(parser));
    }
    expect(parser, "in");
    const Code *body = parse_expression(parser);
    parser->bindings = outer;
    return body;
}

/* word = truth | null | name [ '(' arguments ')' ] | collection '{' arguments '}' */
static const Code *parse_word(Parser *parser)
{
    Code *code = open_node(parser, CODE_NAME, parser->at->start);
    code->name = expect_word(parser);
    if (accept(parser, "(")) {
        code->kind = CODE_CALL;
        parse_arguments(parser, code, ")");
    } else if (word_is_any(code->name, "Set OrderedSet Bag Sequence") && accept(parser, "{")) {
        code->kind = CODE_COLLECTION;
        parse_arguments(parser, code, "}");
    } else if (word_is_any(code->name, "true True TRUE false False FALSE")) {
        code->kind = CODE_TRUTH;
        code->number = word_is_any(code->name, "true True TRUE");
    } else if (word_is_any(code->name, "null NULL nullptr None undefined")) {
        code->kind = CODE_NULL;
    }
    const Binding *binding = code->kind == CODE_NAME ? parser->bindings : NULL;
    while (binding && !string_equal(binding->name, code->name))
        binding = binding->outer;
    return binding && binding->value ? binding->value : close_node(parser, code);
}

/* primary = number | string | '#' word | '(' expression ')' | conditional | let | word */
static const Code *parse_primary(Parser *parser)
{
    const CodeToken *first = parser->at;
    if (first->kind == TOKEN_NUMBER)
        return parse_number(parser);
    if (first->kind == TOKEN_QUOTED || accept(parser, "#")) {
        Code *code =
            open_node(parser, first == parser->at ? CODE_STRING : CODE_QUALIFIED, first->start);
        code->name = first == parser->at ? take(parser)->text : expect_word(parser);
        return close_node(parser, code);
    }
    if (accept(parser, "(")) {
        const Code *inner = parse_expression(parser);
        expect(parser, ")");
        return inner;
    }
    if (token_is(first, "if"))
        return parse_conditional(parser);
    return token_is(first, "let") ? parse_let(parser) : parse_word(parser);
}

/* member = ( '.' | '->' | '::' ) word [ '(' arguments ')' ] | '@' 'pre' */
static const Code *parse_member(Parser *parser, const char *start, const Code *receiver)
{
    const CodeToken *mark = take(parser);
    const CodeKind kind = token_is(mark, "@")    ? CODE_AT_PRE
                          : token_is(mark, "::") ? CODE_QUALIFIED
                                                 : CODE_MEMBER;
    Code *code = open_node(parser, kind, start);
    code->receiver = adopt(parser, code, receiver);
    code->is_arrow = token_is(mark, "->");
    code->name = expect_word(parser);
    if (kind == CODE_AT_PRE && !string_equal(code->name, "pre"))
        fail(parser);
    if (kind != CODE_AT_PRE && accept(parser, "(")) {
        code->kind = CODE_CALL;
        parse_arguments(parser, code, ")");
    }
    return close_node(parser, code);
}

/* postfix = primary { member | '[' expression ']' } */
static const Code *parse_postfix(Parser *parser)
{
    const char *start = parser->at->start;
    const Code *code = parse_primary(parser);
    for (;;) {
        if (token_is_any(parser->at, ". -> :: @")) {
            code = parse_member(parser, start, code);
        } else if (accept(parser, "[")) {
            const Code *index = parse_expression(parser);
            expect(parser, "]");
            code = join(parser, CODE_INDEX, start, code, index);
        } else {
            return code;
        }
    }
}

static const Code *parse_infix(Parser *parser, Level lowest);

/* unary = ( '!' | '-' | '+' ) unary | 'not' comparison | postfix
 *
 * OCL's `not a = b` negates only a, but for booleans that comes to the same. */
static const Code *parse_unary(Parser *parser)
{
    const CodeToken *mark = parser->at;
    if (!accept(parser, "! - + not NOT"))
        return parse_postfix(parser);
    descend(parser);
    const Code *operand = parse_infix(parser, mark->kind == TOKEN_WORD ? LEVEL_EQUAL : LEVEL_UNARY);
    parser->depth--;
    if (token_is(mark, "+"))
        return operand;
    return join(parser, token_is(mark, "-") ? CODE_NEGATE : CODE_NOT, mark->start, operand, NULL);
}

/* infix = unary { operator unary }, grouped by the operators' levels and then from the left */
static const Code *parse_infix(Parser *parser, Level lowest)
{
    const char *start = parser->at->start;
    const Code *code = parse_unary(parser);
    for (;;) {
        const Infix *infix = find_infix(infixes, COUNT_OF(infixes), parser->at);
        if (!infix || infix->level < lowest)
            return code;
        take(parser);
        code = join(parser, infix->kind, start, code, parse_infix(parser, infix->level + 1));
    }
}

/* expression = infix [ '?' expression ':' expression ] */
static const Code *parse_expression(Parser *parser)
{
    descend(parser);
    const char *start = parser->at->start;
    const Code *code = parse_infix(parser, LEVEL_IMPLIES);
    if (accept(parser, "?")) {
        Code *choice = open_node(parser, CODE_IF, start);
        add_operand(parser, choice, code);
        add_operand(parser, choice, parse_expression(parser));
        expect(parser, ":");
        add_operand(parser, choice, parse_expression(parser));
        code = close_node(parser, choice);
    }
    parser->depth--;
    return code;
}

/* simple = ( '++' | '--' ) postfix | postfix [ '++' | '--' | assigning expression ] */
static const Code *parse_simple(Parser *parser)
{
    const char *start = parser->at->start;
    const CodeToken *mark = token_is_any(parser->at, "++ --") ? take(parser) : NULL;
    const Code *location = parse_postfix(parser);
    if (!mark && accept(parser, "= :="))
        return join(parser, CODE_ASSIGN, start, location, parse_expression(parser));
    const Infix *update = find_infix(updates, COUNT_OF(updates), mark ? mark : parser->at);
    if (!update || (!mark && parser->at->line > parser->at[-1].line))
        return location;
    mark = mark ? mark : take(parser);
    Code *one = open_node(parser, CODE_INTEGER, start);
    one->number = 1;
    const Code *step = token_is_any(mark, "++ --") ? one : parse_expression(parser);
    return join(parser, CODE_ASSIGN, start, location,
                join(parser, update->kind, start, location, step));
}

static const Code *parse_statement(Parser *parser);

/* block = { statement } */
static const Code *parse_block(Parser *parser)
{
    Code *block = open_node(parser, CODE_BLOCK, parser->at->start);
    while (parser->at != parser->last && !token_is(parser->at, "}"))
        if (!accept(parser, ";"))
            add_operand(parser, block, parse_statement(parser));
    return block;
}

/* branch = 'if' '(' expression ')' statement [ 'else' statement ] */
static const Code *parse_branch(Parser *parser)
{
    Code *code = open_node(parser, CODE_BRANCH, take(parser)->start);
    expect(parser, "(");
    add_operand(parser, code, parse_expression(parser));
    expect(parser, ")");
    add_operand(parser, code, parse_statement(parser));
    if (accept(parser, "else"))
        add_operand(parser, code, parse_statement(parser));
    return close_node(parser, code);
}

/* raise = ( '^' | 'raise' ) word [ '(' ')' ] */
static const Code *parse_raise(Parser *parser)
{
    Code *code = open_node(parser, CODE_RAISE, take(parser)->start);
    code->name = expect_word(parser);
    if (accept(parser, "("))
        expect(parser, ")");
    return close_node(parser, code);
}

/* statement = '{' block '}' | branch | ( raise | [ declarer ] simple ) ( ';' | ',' | line end ) */
static const Code *parse_statement(Parser *parser)
{
    const Code *code = NULL;
    descend(parser);
    const bool before_word = parser->at != parser->last && parser->at[1].kind == TOKEN_WORD;
    if (accept(parser, "{")) {
        code = parse_block(parser);
        expect(parser, "}");
    } else if (token_is(parser->at, "if")) {
        code = parse_branch(parser);
    } else {
        const bool raises = before_word && token_is_any(parser->at, "^ raise");
        if (before_word)
            accept(parser, "var let const int long short bool boolean String");
        code = raises ? parse_raise(parser) : parse_simple(parser);
        if (!accept(parser, "; ,") && parser->at != parser->last && !token_is(parser->at, "}") &&
            parser->at->line == parser->at[-1].line)
            fail(parser);
    }
    parser->depth--;
    return code;
}

static Parser parser_new(Arena *arena, const Snippet *snippet)
{
    const CodeTokens tokens =
        tokens_read(arena, snippet->text ? snippet->text : "", snippet->dialect);
    return (Parser){arena, snippet->dialect, tokens.items, &VEC_LAST(&tokens)};
}

const Code *code_read_expression(Arena *arena, const Snippet *snippet)
{
    Parser parser = parser_new(arena, snippet);
    const bool bracketed = accept(&parser, "[");
    accept(&parser, "return");
    const Code *code = parse_expression(&parser);
    accept(&parser, ";");
    if (bracketed)
        expect(&parser, "]");
    return parser.failed || parser.at != parser.last ? NULL : code;
}

const Code *code_read_statements(Arena *arena, const Snippet *snippet)
{
    Parser parser = parser_new(arena, snippet);
    const Code *code = parse_block(&parser);
    return parser.failed || parser.at != parser.last ? NULL : code;
}

StringVec code_assigned_names(Arena *arena, const Snippet *snippet)
{
    StringVec names = {0};
    const CodeTokens tokens = tokens_read(arena, snippet->text, snippet->dialect);
    for (size_t i = 0; i + 1 < tokens.count; i++) {
        const CodeToken *token = &tokens.items[i];
        if (token->kind == TOKEN_WORD &&
            (token_is_any(token + 1, "= := += -= *= /= %= &= |= ^= <<= >>= ++ --") ||
             (i > 0 && token_is_any(token - 1, "++ --"))))
            VEC_PUSH(arena, &names, token->text);
    }
    return names;
}

const char *code_text(Arena *arena, const Code *code)
{
    return words_of(arena, code->start, (size_t)(code->end - code->start));
}

bool code_is_name(const Code *code, const char *names)
{
    return code && code->kind == CODE_NAME && word_is_any(code->name, names);
}

bool code_is_call(const Code *code, const char *names, size_t operand_count)
{
    return code && code->kind == CODE_CALL && code->operands.count == operand_count &&
           word_is_any(code->name, names);
}
