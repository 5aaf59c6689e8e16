/* Diagrams seldom say what language their labels are in, so each of these languages falls back on
 * the operators of the others. */
#include "frontend/import/code.h"

#include "frontend/language/parser.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct LetBinding {
    const char *name;
    const Syntax *value; /* NULL for an iterator, which hides a `let` */
    const struct LetBinding *outer;
} LetBinding;

typedef struct {
    Parser parser;
    SnippetDialect dialect;
    const LetBinding *bindings;
    const Token *declarer; /* of the statement, or of the list that it continues */
    size_t blocks;         /* around it */
} CodeParser;

static CodeParser *state_of(Parser *parser)
{
    return (CodeParser *)parser;
}

static void refuse(Parser *parser)
{
    parser_fail(parser, NOWHERE, "", NULL);
}

static void bind(Parser *parser, const char *name, const Syntax *value)
{
    const LetBinding binding = {name, value, state_of(parser)->bindings};
    state_of(parser)->bindings = ARENA_COPY(parser->arena, LetBinding, &binding, 1);
}

static size_t measure_word(const char *start, TokenKind *kind)
{
    const char *at = start;
    *kind = isdigit((unsigned char)*at) ? TOKEN_INTEGER : TOKEN_NAME;
    for (; is_word_character(at) || *at == '$' ||
           (*kind != TOKEN_NAME && *at == '.' && isdigit((unsigned char)at[1]));
         at++)
        *kind = *at == '.' ? TOKEN_REAL : *kind;
    return (size_t)(at - start);
}

/* Expressions. */

/* declared = name [ ':' name { '::' name } [ '(' type ')' ] ] */
static const char *parse_declared(Parser *parser)
{
    const char *name = parser_expect_name(parser)->text;
    size_t open = 0;
    for (const char *signs = ":"; parser_accept(parser, signs); signs = ":: (") {
        parser_expect_name(parser);
        open += token_is(parser->next, "(");
    }
    for (; open > 0; open--)
        parser_expect(parser, ")");
    return name;
}

/* number = digits [ '.' digits ] [ suffix ], or hexadecimal or octal as in C. One that is not whole
 * stays a literal. */
static const Syntax *parse_number(Parser *parser)
{
    Token *token = ARENA_COPY(parser->arena, Token, parser_take(parser), 1);
    Syntax *code = parser_node(parser, SYNTAX_NUMBER, token);
    char *rest = NULL;
    errno = 0;
    code->number = strtoll(token->text, &rest, state_of(parser)->dialect == DIALECT_OCL ? 10 : 0);
    token->kind = word_is_any(rest, "f F d D") ? TOKEN_REAL : token->kind;
    rest += *rest == '.' ? strspn(rest, ".0") : 0;
    if (errno != 0 || code->number > INT32_MAX || rest[strspn(rest, "uUlLfFdD")] != '\0')
        code->kind = SYNTAX_LITERAL;
    return code;
}

static bool has_iterators(const Token *token)
{
    while (token->kind == TOKEN_NAME || token_is(token, ", : ::"))
        token++;
    return token_is(token, "|");
}

/* arguments = [ declared { ',' declared } '|' ] [ expression { ',' expression } ] */
static const Syntax *parse_arguments(Parser *parser, Syntax *call, const char *closer)
{
    const LetBinding *outer = state_of(parser)->bindings;
    if (call->is_arrow && has_iterators(parser->next)) {
        do {
            const char *name = parse_declared(parser);
            VEC_PUSH(parser->arena, &call->variables, name);
            bind(parser, name, NULL);
        } while (parser_accept(parser, ","));
        parser_expect(parser, "|");
    }
    if (!token_is(parser->next, closer)) {
        do
            parser_add(parser, call, parse_nested(parser, BINDS_IF));
        while (parser_accept(parser, ","));
    }
    parser_expect(parser, closer);
    state_of(parser)->bindings = outer;
    return parser_close(parser, call);
}

/* atom = number | string | truth | null | name [ '(' arguments ')' ]
 *      | collection '{' arguments '}' */
static const Syntax *parse_atom(Parser *parser)
{
    if (parser->next->kind == TOKEN_INTEGER || parser->next->kind == TOKEN_REAL)
        return parse_number(parser);
    if (parser->next->kind == TOKEN_STRING)
        return parser_node(parser, SYNTAX_LITERAL, parser_take(parser));
    Syntax *code = parser_node(parser, SYNTAX_NAME, parser_expect_name(parser));
    if (parser_accept(parser, "(")) {
        code->kind = SYNTAX_CALL;
        return parse_arguments(parser, code, ")");
    }
    if (token_is(code->token, "Set OrderedSet Bag Sequence") && parser_accept(parser, "{")) {
        code->kind = SYNTAX_LIST;
        return parse_arguments(parser, code, "}");
    }
    code->number = token_is(code->token, "true True TRUE");
    if (code->number || token_is(code->token, "false False FALSE"))
        code->kind = SYNTAX_TRUTH;
    else if (token_is(code->token, "null NULL nullptr None undefined"))
        code->kind = SYNTAX_NULL;
    const LetBinding *binding = code->kind == SYNTAX_NAME ? state_of(parser)->bindings : NULL;
    while (binding && !string_equal(binding->name, code_name(code)))
        binding = binding->outer;
    return binding && binding->value ? binding->value : code;
}

/* An expression, and the word or sign that ends it. */
static const Syntax *parse_up_to(Parser *parser, const char *closer)
{
    const Syntax *code = parse_nested(parser, BINDS_IF);
    parser_expect(parser, closer);
    return code;
}

static const Syntax *parse_group(Parser *parser, Syntax *node)
{
    (void)node;
    return parse_up_to(parser, ")");
}

static const Syntax *parse_index(Parser *parser, Syntax *item)
{
    return parser_add(parser, item, parse_up_to(parser, "]"));
}

static const Syntax *parse_ternary(Parser *parser, Syntax *choice)
{
    parser_add(parser, choice, parse_up_to(parser, ":"));
    return parser_add(parser, choice, parse_nested(parser, BINDS_IF));
}

static const Syntax *parse_conditional(Parser *parser, Syntax *choice)
{
    parser_add(parser, choice, parse_up_to(parser, "then"));
    parser_add(parser, choice, parse_up_to(parser, "else"));
    return parser_add(parser, choice, parse_up_to(parser, "endif"));
}

/* let = 'let' declared '=' expression { ',' ... } 'in' expression */
static const Syntax *parse_let(Parser *parser, Syntax *node)
{
    (void)node;
    const LetBinding *outer = state_of(parser)->bindings;
    do {
        const char *name = parse_declared(parser);
        parser_expect(parser, "=");
        bind(parser, name, parse_nested(parser, BINDS_IF));
    } while (parser_accept(parser, "let ,"));
    parser_expect(parser, "in");
    const Syntax *body = parse_nested(parser, BINDS_IF);
    state_of(parser)->bindings = outer;
    return body;
}

/* member = ( '.' | '->' | '::' | '#' ) name [ '(' arguments ')' ] | '@' 'pre' */
static const Syntax *parse_member(Parser *parser, Syntax *member)
{
    member->is_arrow = token_is(member->token, "->");
    member->token = parser_expect_name(parser);
    if (member->kind == SYNTAX_AT_PRE && !token_is(member->token, "pre"))
        refuse(parser);
    if (member->kind == SYNTAX_AT_PRE || member->parts.count == 0 || !parser_accept(parser, "("))
        return member;
    member->kind = SYNTAX_CALL;
    member->is_method = true;
    return parse_arguments(parser, member, ")");
}

static const Construct c_prefixes[] = {
    {"!", BINDS_SIGN, SYNTAX_OPERATOR, OP_NOT},
    {"-", BINDS_SIGN, SYNTAX_OPERATOR, OP_NEGATE},
    {"~", BINDS_SIGN, SYNTAX_OPERATOR, OP_INVERT},
    {"+", .form = parse_plus},
    {"(", .form = parse_group},
    {0},
};

static const Construct c_infixes[] = {
    {"?", BINDS_IF, SYNTAX_IF, .form = parse_ternary},
    {"||", BINDS_OR, SYNTAX_OR},
    {"&&", BINDS_AND, SYNTAX_AND},
    {"|", BINDS_C_BIT_OR, SYNTAX_OPERATOR, OP_BIT_OR},
    {"&", BINDS_C_BIT_AND, SYNTAX_OPERATOR, OP_BIT_AND},
    {"== ===", BINDS_EQUALITY, SYNTAX_COMPARISON, OP_EQUAL},
    {"!= !==", BINDS_EQUALITY, SYNTAX_COMPARISON, OP_NOT_EQUAL},
    {"<", BINDS_COMPARISON, SYNTAX_COMPARISON, OP_LESS},
    {"<=", BINDS_COMPARISON, SYNTAX_COMPARISON, OP_LESS_EQUAL},
    {">", BINDS_COMPARISON, SYNTAX_COMPARISON, OP_GREATER},
    {">=", BINDS_COMPARISON, SYNTAX_COMPARISON, OP_GREATER_EQUAL},
    {"<<", BINDS_SHIFT, SYNTAX_OPERATOR, OP_SHIFT_LEFT},
    {">>", BINDS_SHIFT, SYNTAX_OPERATOR, OP_SHIFT_RIGHT},
    {"+", BINDS_SUM, SYNTAX_OPERATOR, OP_ADD},
    {"-", BINDS_SUM, SYNTAX_OPERATOR, OP_SUBTRACT},
    {"*", BINDS_PRODUCT, SYNTAX_OPERATOR, OP_MULTIPLY},
    {"/", BINDS_PRODUCT, SYNTAX_OPERATOR, OP_DIVIDE},
    {"%", BINDS_PRODUCT, SYNTAX_OPERATOR, OP_REM},
    {". ->", BINDS_POSTFIX, SYNTAX_FIELD, .form = parse_member},
    {"::", BINDS_POSTFIX, SYNTAX_QUALIFIED, .form = parse_member},
    {"[", BINDS_POSTFIX, SYNTAX_OPERATOR, OP_ITEM, parse_index},
    {0},
};

/* OCL's `not a = b` negates only a, but for booleans that comes to the same. */
static const Construct ocl_prefixes[] = {
    {"not NOT", BINDS_NOT, SYNTAX_OPERATOR, OP_NOT},
    {"#", .kind = SYNTAX_QUALIFIED, .form = parse_member},
    {"if", .kind = SYNTAX_IF, .form = parse_conditional},
    {"let", .form = parse_let},
    {0},
};

static const Construct ocl_infixes[] = {
    {"implies", BINDS_IMPLIES, SYNTAX_IMPLIES},
    {"or OR", BINDS_OR, SYNTAX_OR},
    {"xor XOR", BINDS_OR, SYNTAX_XOR},
    {"and AND", BINDS_AND, SYNTAX_AND},
    {"=", BINDS_EQUALITY, SYNTAX_COMPARISON, OP_EQUAL},
    {"<>", BINDS_EQUALITY, SYNTAX_COMPARISON, OP_NOT_EQUAL},
    {"div", BINDS_PRODUCT, SYNTAX_OPERATOR, OP_QUOT},
    {"mod", BINDS_PRODUCT, SYNTAX_OPERATOR, OP_REM},
    {"@", BINDS_POSTFIX, SYNTAX_AT_PRE, .form = parse_member},
    {0},
};

/* array = '[' [ expression { ',' expression } [ ',' ] ] ']'; an object has `key:` before each */
static const Syntax *parse_literal(Parser *parser, Syntax *literal)
{
    const bool is_object = literal->kind == SYNTAX_OBJECT;
    while (!token_is(parser->next, "] }") && !parser->failed) {
        const Token *key = !is_object                           ? NULL
                           : parser->next->kind == TOKEN_STRING ? parser_take(parser)
                                                                : parser_expect_name(parser);
        if (key)
            parser_expect(parser, ":");
        const Syntax *value = parse_nested(parser, BINDS_IF);
        parser_add(parser, literal,
                   key ? parser_add(parser, parser_node(parser, SYNTAX_KEYWORD, key), value)
                       : value);
        if (!parser_accept(parser, ","))
            break;
    }
    parser_expect_closing(parser, literal->token);
    return literal;
}

/* +x makes a number of x, as -(-x) does. */
static const Syntax *parse_conversion(Parser *parser, Syntax *negation)
{
    const Syntax *operand = parse_nested(parser, BINDS_SIGN);
    return operand->kind == SYNTAX_NUMBER
               ? operand
               : parser_add(parser, negation,
                            parser_wrap(parser, SYNTAX_OPERATOR, OP_NEGATE, operand));
}

static const Syntax *decline(Parser *parser, Syntax *node)
{
    (void)parser;
    (void)node;
    return NULL;
}

static const Construct javascript_prefixes[] = {
    {"[", .kind = SYNTAX_LIST, .form = parse_literal},
    {"{", .kind = SYNTAX_OBJECT, .form = parse_literal},
    {"+", BINDS_SIGN, SYNTAX_OPERATOR, OP_NEGATE, parse_conversion},
    {0},
};

/* `=` assigns, so an expression that has one has no tree. */
static const Construct javascript_infixes[] = {{"=", BINDS_EQUALITY, .form = decline}, {0}};

#define CODE_SIGNS MODEL_SIGNS " === !== <<= >>= ++ -- += -= *= /= %= &= |= ^= := :: -> { } ; ? # @"

static const Lexicon c_lexicon = {CODE_SIGNS, "//", QUOTING_C, measure_word};
static const Lexicon ocl_lexicon = {CODE_SIGNS, "--", QUOTING_C, measure_word};

static const Language c_operators = {.prefixes = c_prefixes, .infixes = c_infixes};

static const Language languages[] = {
    [DIALECT_C] = {&c_lexicon, ocl_prefixes, ocl_infixes, &c_operators, parse_atom, CODE_MAX_DEPTH,
                   CODE_MAX_NODES},
    [DIALECT_JAVASCRIPT] = {&c_lexicon, javascript_prefixes, javascript_infixes,
                            &languages[DIALECT_C], parse_atom, CODE_MAX_DEPTH, CODE_MAX_NODES},
    [DIALECT_SCRIPT] = {&c_lexicon, NULL, NULL, &languages[DIALECT_C], parse_atom, CODE_MAX_DEPTH,
                        CODE_MAX_NODES},
    [DIALECT_OCL] = {&ocl_lexicon, ocl_prefixes, ocl_infixes, &c_operators, parse_atom,
                     CODE_MAX_DEPTH, CODE_MAX_NODES},
};

/* Statements. */

static const Construct updates[] = {
    {"+= ++", .op = OP_ADD},   {"-= --", .op = OP_SUBTRACT},
    {"*=", .op = OP_MULTIPLY}, {"/=", .op = OP_DIVIDE},
    {"%=", .op = OP_REM},      {"|=", .op = OP_BIT_OR},
    {"&=", .op = OP_BIT_AND},  {0},
};

/* simple = ( '++' | '--' ) postfix | postfix [ '++' | '--' | assigning expression ] */
static const Syntax *parse_simple(Parser *parser)
{
    const char *start = parser->next->start;
    const Token *sign = parser_accept(parser, "++ --");
    if (token_is(parser->next, "! - + ~ not NOT"))
        refuse(parser);
    const Syntax *location = parse_operand(parser, BINDS_POSTFIX);
    Syntax *assignment = parser_wrap(parser, SYNTAX_ASSIGN, OP_COUNT, location);
    assignment->start = start;
    if (!sign && parser_accept(parser, "= :="))
        return parser_add(parser, assignment, parse_nested(parser, BINDS_IF));
    const Construct *update = updates;
    while (update->spellings && !token_is(sign ? sign : parser->next, update->spellings))
        update++;
    if (!update->spellings || (!sign && parser->next->starts_line))
        return location;
    Syntax *one = parser_node(parser, SYNTAX_NUMBER, sign ? sign : parser_take(parser));
    one->number = 1;
    Syntax *value = parser_wrap(parser, SYNTAX_OPERATOR, update->op, location);
    value->start = start;
    parser_add(parser, value, token_is(one->token, "++ --") ? one : parse_nested(parser, BINDS_IF));
    return parser_add(parser, assignment, value);
}

static const Syntax *parse_statement(Parser *parser);

/* block = { statement } */
static const Syntax *parse_block(Parser *parser)
{
    Syntax *block = parser_node(parser, SYNTAX_BLOCK, parser->next);
    while (parser->next != parser->end && !token_is(parser->next, "}"))
        if (!parser_accept(parser, ";"))
            parser_add(parser, block, parse_statement(parser));
    return block;
}

/* body = statement { ',' statement } */
static const Syntax *parse_body(Parser *parser)
{
    Syntax *block = parser_node(parser, SYNTAX_BLOCK, parser->next);
    do
        parser_add(parser, block, parse_statement(parser));
    while (parser->next != parser->end && token_is(parser->next - 1, ",") &&
           !token_is(parser->next, "else }"));
    return block;
}

/* branch = 'if' '(' expression ')' body [ 'else' body ] */
static const Syntax *parse_branch(Parser *parser)
{
    Syntax *branch = parser_node(parser, SYNTAX_BRANCH, parser_take(parser));
    parser_expect(parser, "(");
    parser_add(parser, branch, parse_up_to(parser, ")"));
    parser_add(parser, branch, parse_body(parser));
    return parser_accept(parser, "else") ? parser_add(parser, branch, parse_body(parser)) : branch;
}

/* raise = ( '^' | 'raise' ) name [ '(' ')' ] */
static const Syntax *parse_raise(Parser *parser)
{
    Syntax *raise = parser_node(parser, SYNTAX_RAISE, parser_take(parser));
    raise->token = parser_expect_name(parser);
    if (parser_accept(parser, "("))
        parser_expect(parser, ")");
    return parser_close(parser, raise);
}

/* After `var`, `let` or `const`. The last two make a variable of the block around them, which gets
 * a name that no other can have. `var x` alone changes nothing. */
static const Syntax *parse_declaration(Parser *parser)
{
    CodeParser *state = state_of(parser);
    const Token *name = parser->next;
    const bool is_scoped = token_is(state->declarer, "let const") && state->blocks > 0;
    if (is_scoped) {
        Token local = *name;
        local.kind = TOKEN_QUOTED_NAME;
        local.text = string_format(parser->arena, "%s in block %zu", name->text, state->blocks);
        bind(parser, name->text,
             parser_node(parser, SYNTAX_NAME, ARENA_COPY(parser->arena, Token, &local, 1)));
    }
    if (name->kind != TOKEN_NAME || token_is(name + 1, "="))
        return parse_simple(parser);
    if (is_scoped)
        return parser_add(parser, parser_wrap(parser, SYNTAX_ASSIGN, OP_COUNT, parse_atom(parser)),
                          code_read_expression(parser->arena, &(Snippet){"undefined"}));
    Syntax *declaration = parser_node(parser, SYNTAX_BLOCK, parser_take(parser));
    VEC_PUSH(parser->arena, &declaration->variables, name->text);
    return declaration;
}

static const Syntax *parse_braces(Parser *parser)
{
    CodeParser *state = state_of(parser);
    const LetBinding *outer = state->bindings;
    state->blocks++;
    const Syntax *block = parse_block(parser);
    parser_expect(parser, "}");
    state->blocks--;
    state->bindings = outer;
    return block;
}

/* statement = '{' block '}' | branch | ( raise | [ declarer ] simple ) ( ';' | ',' | line end ) */
static const Syntax *parse_statement(Parser *parser)
{
    const Syntax *code = NULL;
    parser_descend(parser);
    const bool before_name = parser->next != parser->end && parser->next[1].kind == TOKEN_NAME;
    if (parser_accept(parser, "{")) {
        code = parse_braces(parser);
    } else if (token_is(parser->next, "if")) {
        code = parse_branch(parser);
    } else {
        const bool raises = before_name && token_is(parser->next, "^ raise");
        CodeParser *state = state_of(parser);
        if (before_name &&
            token_is(parser->next, "var let const int long short bool boolean String"))
            state->declarer = parser_take(parser);
        const bool declares = state->declarer && state->dialect == DIALECT_JAVASCRIPT;
        code = raises     ? parse_raise(parser)
               : declares ? parse_declaration(parser)
                          : parse_simple(parser);
        state->declarer = token_is(parser->next, ",") ? state->declarer : NULL;
        if (!parser_accept(parser, "; ,") && parser->next != parser->end &&
            !token_is(parser->next, "}") && !parser->next->starts_line)
            refuse(parser);
    }
    parser->depth--;
    return code;
}

static Syntax *name_node(Arena *arena, const char *name)
{
    const Token token = {TOKEN_NAME, name, name, .end = name + strlen(name)};
    return parser_node(&(Parser){arena}, SYNTAX_NAME, ARENA_COPY(arena, Token, &token, 1));
}

static Doc scalar_of(const char *text)
{
    return (Doc){DOC_STRING, true, .position = {NULL, 1, 1}, .string = text ? text : ""};
}

Tokens code_tokens(Arena *arena, const char *text, SnippetDialect dialect)
{
    const Doc scalar = scalar_of(text);
    return tokens_read(arena, languages[dialect].lexicon, &scalar);
}

static CodeParser code_parser_new(Arena *arena, const Snippet *snippet)
{
    const Doc scalar = scalar_of(snippet->text);
    return (CodeParser){parser_new(arena, &languages[snippet->dialect], &scalar, NULL),
                        snippet->dialect};
}

const Syntax *code_read_expression(Arena *arena, const Snippet *snippet)
{
    CodeParser state = code_parser_new(arena, snippet);
    Parser *parser = &state.parser;
    const bool bracketed = snippet->dialect != DIALECT_JAVASCRIPT && parser_accept(parser, "[");
    parser_accept(parser, "return");
    const Syntax *code = parse_nested(parser, BINDS_IF);
    parser_accept(parser, ";");
    if (bracketed)
        parser_expect(parser, "]");
    return parser_finish(parser, code);
}

const Syntax *code_read_statements(Arena *arena, const Snippet *snippet)
{
    CodeParser state = code_parser_new(arena, snippet);
    return parser_finish(&state.parser, parse_block(&state.parser));
}

const Syntax *code_read_assignment(Arena *arena, const char *location, const Snippet *value)
{
    const Syntax *parts[] = {
        code_read_expression(arena, &(Snippet){location, .dialect = value->dialect}),
        code_read_expression(arena, value)};
    if (!parts[0] || !parts[1])
        return NULL;
    Syntax *assignment = name_node(arena, string_format(arena, "%s = %s", location, value->text));
    assignment->kind = SYNTAX_ASSIGN;
    assignment->parts = (Syntaxes){ARENA_COPY(arena, const Syntax *, parts, 2), 2, 2};
    return assignment;
}

bool code_mentions(const Syntax *code, const char *names)
{
    for (size_t i = 0; i < code->parts.count; i++)
        if (code_mentions(syntax_part(code, i), names))
            return true;
    return token_is(code->token, names);
}

StringVec code_assigned_names(Arena *arena, const Snippet *snippet)
{
    StringVec names = {0};
    const Tokens tokens = code_tokens(arena, snippet->text, snippet->dialect);
    for (size_t i = 0; i + 1 < tokens.count; i++) {
        const Token *token = &tokens.items[i];
        if (token->kind == TOKEN_NAME &&
            (token_is(token + 1, "= := += -= *= /= %= &= |= ^= <<= >>= ++ --") ||
             (i > 0 && token_is(token - 1, "++ --"))))
            VEC_PUSH(arena, &names, token->text);
    }
    return names;
}

const Syntax *code_of_name(Arena *arena, const char *name)
{
    return name_node(arena, name);
}

const Syntax *code_receiver(const Syntax *code)
{
    const bool has_one = code->is_method || code->kind == SYNTAX_FIELD ||
                         code->kind == SYNTAX_QUALIFIED || code->kind == SYNTAX_AT_PRE;
    return has_one && code->parts.count > 0 ? syntax_part(code, 0) : NULL;
}

bool code_is_name(const Syntax *code, const char *names)
{
    return code && code->kind == SYNTAX_NAME && word_is_any(code_name(code), names);
}

bool code_is_call(const Syntax *code, const char *names, size_t argument_count)
{
    return code && code->kind == SYNTAX_CALL &&
           code->parts.count == argument_count + code->is_method &&
           word_is_any(code_name(code), names);
}
