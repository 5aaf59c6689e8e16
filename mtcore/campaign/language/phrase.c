#include "mtcore/campaign/language/phrase.h"

#include "frontend/language/parser.h"

#include <string.h>

#define TEMPORAL_WORDS "always never eventually initially finally"
#define KEYWORDS                                                                                   \
    TEMPORAL_WORDS " after and as before count each else for if implies in is next not or such "   \
                   "that there until where"

typedef struct {
    Parser parser;
    bool in_temporal; /* under `always` or the like, with no parenthesis between */
} PhraseParser;

/* A hyphen within a name belongs to it, as in PDDL, so a subtraction needs spaces. */
static size_t measure_word(const char *start, TokenKind *kind)
{
    const size_t digits = strspn(start, DECIMAL_DIGITS);
    const char *at = start + (*start == '?');
    while (is_word_character(at) ||
           (*at == '-' && at > start + digits && is_word_character(at + 1)))
        at++;
    *kind = at == start + digits ? TOKEN_INTEGER : TOKEN_NAME;
    return (size_t)(at - start);
}

bool phrase_is_name(const char *text)
{
    TokenKind kind;
    return measure_word(text, &kind) == strlen(text) && kind == TOKEN_NAME &&
           !word_is_any(text, KEYWORDS);
}

static bool is_called(const Token *token)
{
    return *token->end == '(';
}

/* A domain may well have a predicate in(?a, ?b) or 'next'(?a, ?b). */
static bool is_name(const Token *token)
{
    return is_called(token) ? token->kind == TOKEN_NAME || token->kind == TOKEN_STRING
                            : token->kind == TOKEN_NAME && !token_is(token, KEYWORDS);
}

static const Token *expect_name(Parser *parser)
{
    if (!is_name(parser->next))
        parser_fail_expecting(parser, "a name");
    return parser_take(parser);
}

static const Syntax *parse_within(Parser *parser, bool in_temporal)
{
    PhraseParser *state = (PhraseParser *)parser;
    const bool was_in_temporal = state->in_temporal;
    state->in_temporal = in_temporal;
    const Syntax *phrase = parse_nested(parser, BINDS_IF);
    state->in_temporal = was_in_temporal;
    return phrase;
}

static const Syntax *negated(Parser *parser, const Syntax *phrase)
{
    return parser_wrap(parser, SYNTAX_OPERATOR, OP_NOT, phrase);
}

static const Syntax *joined(Parser *parser, SyntaxKind kind, const Syntax *first,
                            const Syntax *last)
{
    return first ? parser_add(parser, parser_wrap(parser, kind, OP_COUNT, first), last) : last;
}

/* all(P for ...), any(P for ...) and sum(P for ...) are other spellings of the quantifiers. */
static void quantify_over(Parser *parser, Syntax *call, const Syntax *loop)
{
    const bool is_all = token_is(call->token, "all");
    call->kind = is_all                         ? SYNTAX_FOR_EACH
                 : token_is(call->token, "any") ? SYNTAX_THERE_IS
                                                : SYNTAX_COUNT;
    VEC_PUSH(parser->arena, &call->variables, loop->token->text);
    parser_add(parser, call, syntax_part(loop, FOLD_SOURCE));
    parser_add(parser, call,
               joined(parser, is_all ? SYNTAX_IMPLIES : SYNTAX_AND, syntax_part(loop, FOLD_FILTER),
                      syntax_part(loop, FOLD_ELEMENT)));
}

/* The limit of campaigns counts operators, and not the operands below them. */
static Syntax *leaf(Parser *parser, SyntaxKind kind, const Token *token)
{
    Syntax *node = parser_node(parser, kind, token);
    node->height = 0;
    return node;
}

/* call = name ["(" [phrase ("," phrase)*] ")"], with no space before the parenthesis */
static Syntax *parse_call(Parser *parser)
{
    Syntax *call = leaf(parser, SYNTAX_NAME, expect_name(parser));
    const Token *opening = is_called(call->token) ? parser_accept(parser, "(") : NULL;
    if (!opening)
        return call;
    for (bool more = !token_is(parser->next, ")"); more; more = parser_accept(parser, ",")) {
        const Syntax *argument = parse_within(parser, false);
        if (call->parts.count == 0 && token_is(call->token, "all any sum") &&
            token_is(parser->next, "for")) {
            quantify_over(parser, call, parse_generator(parser, argument));
            break;
        }
        parser_add(parser, call, argument);
    }
    parser_expect_closing(parser, opening);
    return parser_close(parser, call);
}

/* atom = call | number | quoted */
static const Syntax *parse_atom(Parser *parser)
{
    const Token *token = parser->next;
    if (is_name(token))
        return parse_call(parser);
    Syntax *atom =
        leaf(parser, token->kind == TOKEN_STRING ? SYNTAX_LITERAL : SYNTAX_NUMBER, token);
    if (token->kind != TOKEN_STRING && token->kind != TOKEN_INTEGER)
        parser_fail_expecting(parser, "a name, a number or a condition");
    else if (token->kind == TOKEN_INTEGER && !string_to_integer(token->text, &atom->number))
        parser_fail(parser, token->position, "this number is too large", NULL);
    parser_take(parser);
    return atom;
}

static const Syntax *parse_group(Parser *parser, Syntax *group)
{
    Syntax *inner = ARENA_COPY(parser->arena, Syntax, parse_within(parser, false), 1);
    if (token_is(parser->next, ","))
        parser_fail(parser, parser->next->position, "expected ')', not ','",
                    "write name(a, b) without a space, a name such as 'next' in quotes, and a list "
                    "as [a, b]");
    parser_expect_closing(parser, group->token);
    inner->start = group->start;
    return parser_close(parser, inner);
}

/* binder = name "in" (name | sum ".." sum) | call ["as" name] */
static Syntax *parse_binder(Parser *parser, Syntax *quantifier)
{
    Syntax *first = parse_call(parser);
    if (first->parts.count == 0 && parser_accept(parser, "in")) {
        VEC_PUSH(parser->arena, &quantifier->variables, first->token->text);
        return parser_add(parser, quantifier, parse_nested(parser, BINDS_RANGE));
    }
    first->kind = SYNTAX_STEPS;
    if (parser_accept(parser, "as"))
        VEC_PUSH(parser->arena, &quantifier->variables, expect_name(parser)->text);
    return parser_add(parser, quantifier, first);
}

static const Syntax *parse_body(Parser *parser)
{
    return parse_nested(parser, BINDS_IF);
}

/* "for" "each" binder ["where" phrase] [","] phrase */
static const Syntax *parse_for_each(Parser *parser, Syntax *quantifier)
{
    parser_expect(parser, "each");
    parse_binder(parser, quantifier);
    const Syntax *filter = parser_accept(parser, "where") ? parse_within(parser, false) : NULL;
    parser_accept(parser, ",");
    return parser_add(parser, quantifier,
                      joined(parser, SYNTAX_IMPLIES, filter, parse_body(parser)));
}

/* some = binder [("such" "that" | "where") phrase] */
static const Syntax *parse_some(Parser *parser, Syntax *quantifier)
{
    parse_binder(parser, quantifier);
    if (parser_accept(parser, "such"))
        parser_expect(parser, "that");
    else if (!parser_accept(parser, "where"))
        return quantifier;
    return parser_add(parser, quantifier, parse_body(parser));
}

/* "there" "is" ["a" | "an" | "no"] some */
static const Syntax *parse_there_is(Parser *parser, Syntax *quantifier)
{
    parser_expect(parser, "is");
    const bool has_article = token_is(parser->next, "a an no") && is_name(parser->next + 1);
    const bool is_denied = has_article && token_is(parser_take(parser), "no");
    parse_some(parser, quantifier);
    return is_denied ? negated(parser, quantifier) : quantifier;
}

static const Syntax *parse_temporal(Parser *parser, Syntax *temporal)
{
    const Syntax *body = parse_within(parser, true);
    return parser_add(parser, temporal,
                      token_is(temporal->token, "never") ? negated(parser, body) : body);
}

static const Syntax *parse_junction(Parser *parser, Syntax *junction)
{
    if (((PhraseParser *)parser)->in_temporal && token_is(parser->next, TEMPORAL_WORDS))
        parser_fail(parser, parser->next->position,
                    "it is not clear whether this is part of the earlier statement about time",
                    "add parentheses: (eventually A) and (eventually B)");
    return parser_add(
        parser, junction,
        parse_operand(parser, junction->kind == SYNTAX_AND ? BINDS_UNTIL : BINDS_AND));
}

static const Syntax *parse_consequence(Parser *parser, Syntax *implication)
{
    return parser_add(parser, implication, parse_nested(parser, BINDS_IMPLIES));
}

/* After `where C` the comma may be left out, so these words may also start what must hold. */
static const Syntax *parse_membership(Parser *parser, Syntax *node)
{
    const Token *word = token_is(node->token, "not") ? parser->next : node->token;
    const bool is_operator = word == node->token || token_is(word, "in");
    return is_operator && !is_called(word) ? parse_comparison(parser, node) : NULL;
}

static const Construct prefixes[] = {
    {"(", .form = parse_group},
    {"next", BINDS_NOT, SYNTAX_NEXT},
    {"always never", .kind = SYNTAX_ALWAYS, .form = parse_temporal},
    {"eventually", .kind = SYNTAX_EVENTUALLY, .form = parse_temporal},
    {"initially", .kind = SYNTAX_INITIALLY, .form = parse_temporal},
    {"finally", .kind = SYNTAX_FINALLY, .form = parse_temporal},
    {"for", .kind = SYNTAX_FOR_EACH, .form = parse_for_each},
    {"there", .kind = SYNTAX_THERE_IS, .form = parse_there_is},
    {"count", .kind = SYNTAX_COUNT, .form = parse_some},
    {0},
};

/* Equalities do not chain: `a < b == c` compares the truth of the first with c. */
static const Construct infixes[] = {
    {"implies", BINDS_IMPLIES, SYNTAX_IMPLIES, .form = parse_consequence},
    {"or ||", BINDS_OR, SYNTAX_OR, .form = parse_junction},
    {"and &&", BINDS_AND, SYNTAX_AND, .form = parse_junction},
    {"before", BINDS_UNTIL, SYNTAX_BEFORE},
    {"after", BINDS_UNTIL, SYNTAX_AFTER},
    {"until", BINDS_UNTIL, SYNTAX_UNTIL},
    {"== =", BINDS_COMPARISON, SYNTAX_COMPARISON, OP_EQUAL},
    {"!= <>", BINDS_COMPARISON, SYNTAX_COMPARISON, OP_NOT_EQUAL},
    {"is", BINDS_COMPARISON, SYNTAX_COMPARISON, OP_EQUAL, parse_membership},
    {"in not", BINDS_COMPARISON, SYNTAX_COMPARISON, OP_IN, parse_membership},
    {0},
};

static const Lexicon lexicon = {MODEL_SIGNS, NULL, QUOTING_NONE, measure_word};

static const Language language = {&lexicon,   prefixes,       infixes, &model_language,
                                  parse_atom, EXPR_MAX_DEPTH, SIZE_MAX};

void excerpt_advance(Excerpt *excerpt, size_t bytes)
{
    if (excerpt->is_verbatim)
        excerpt->position = position_after(excerpt->position, excerpt->start, bytes);
    excerpt->start += bytes;
}

static Doc *scalar_of(Arena *arena, Excerpt text)
{
    const size_t length = (size_t)(text.end - text.start);
    Doc *scalar = doc_string(arena, length > 0 ? string_slice(arena, text.start, length) : "");
    scalar->verbatim = text.is_verbatim;
    return doc_at(scalar, text.position);
}

Token excerpt_take(Arena *arena, Excerpt *text)
{
    const Doc *scalar = scalar_of(arena, *text);
    const Token first = tokens_read(arena, &lexicon, scalar).items[0];
    if (first.kind != TOKEN_END)
        excerpt_advance(text, (size_t)(first.end - scalar->string));
    return first;
}

const Syntax *phrase_parse(Arena *arena, Excerpt text, Diagnostics *diag)
{
    PhraseParser state = {parser_new(arena, &language, scalar_of(arena, text), diag)};
    return parser_finish(&state.parser, parse_operand(&state.parser, BINDS_IF));
}

const Syntax *phrase_parse_loop(Arena *arena, Excerpt text, Diagnostics *diag)
{
    PhraseParser state = {parser_new(arena, &language, scalar_of(arena, text), diag)};
    Parser *parser = &state.parser;
    const Syntax *loop = parse_binder(parser, parser_node(parser, SYNTAX_FOR_EACH, parser->next));
    if (syntax_part(loop, 0)->kind != SYNTAX_RANGE)
        parser_fail(parser, parser->next->position, "a loop needs a range",
                    "write {% for i in 1..3 %}");
    return parser_finish(parser, loop);
}
