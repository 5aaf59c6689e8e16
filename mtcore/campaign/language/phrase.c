/* A recursive descent with a table for the operators between two phrases. After the first error
 * the parser sees only the end of the text, so that every function can simply go on. */
#include "mtcore/campaign/language/phrase.h"

#include "mtcore/campaign/language/words.h"

#include <ctype.h>

typedef struct {
    Arena *arena;
    Diagnostics *diag;
    Excerpt rest;
    Word word;
    const char *last_end; /* of the word before */
    size_t nesting;
    bool in_temporal; /* under `always` or the like, with no parenthesis between */
    bool has_failed;
} Parser;

typedef enum {
    LEVEL_IMPLIES,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_ORDER,
    LEVEL_COMPARISON,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_PRIMARY,
} Level;

typedef struct {
    const char *spelling;
    PhraseKind kind;
    Level level;
} Infix;

static const Infix infixes[] = {
    {"implies", PHRASE_IMPLIES, LEVEL_IMPLIES},
    {"or", PHRASE_OR, LEVEL_OR},
    {"||", PHRASE_OR, LEVEL_OR},
    {"and", PHRASE_AND, LEVEL_AND},
    {"&&", PHRASE_AND, LEVEL_AND},
    {"before", PHRASE_BEFORE, LEVEL_ORDER},
    {"after", PHRASE_AFTER, LEVEL_ORDER},
    {"until", PHRASE_UNTIL, LEVEL_ORDER},
    {"==", PHRASE_EQUAL, LEVEL_COMPARISON},
    {"=", PHRASE_EQUAL, LEVEL_COMPARISON},
    {"!=", PHRASE_UNEQUAL, LEVEL_COMPARISON},
    {"<>", PHRASE_UNEQUAL, LEVEL_COMPARISON},
    {"<", PHRASE_LESS, LEVEL_COMPARISON},
    {"<=", PHRASE_AT_MOST, LEVEL_COMPARISON},
    {">", PHRASE_GREATER, LEVEL_COMPARISON},
    {">=", PHRASE_AT_LEAST, LEVEL_COMPARISON},
    {"+", PHRASE_PLUS, LEVEL_SUM},
    {"-", PHRASE_MINUS, LEVEL_SUM},
    {"*", PHRASE_TIMES, LEVEL_PRODUCT},
    {"//", PHRASE_DIVIDED, LEVEL_PRODUCT},
    {"%", PHRASE_REMAINDER, LEVEL_PRODUCT},
};

static void next_word(Parser *parser)
{
    parser->last_end = parser->word.written.end;
    if (!parser->has_failed)
        parser->word = word_take(parser->arena, &parser->rest);
}

static bool is_at(const Parser *parser, const char *text)
{
    const WordKind kind = parser->word.kind;
    return kind != WORD_END && kind != WORD_QUOTED && string_equal(parser->word.text, text);
}

static bool accept(Parser *parser, const char *text)
{
    if (!is_at(parser, text))
        return false;
    next_word(parser);
    return true;
}

static void fail(Parser *parser, const char *message, const char *hint)
{
    if (parser->has_failed)
        return;
    diag_error(parser->diag, parser->word.written.position, "%s", message);
    if (hint)
        diag_hint(parser->diag, "%s", hint);
    parser->has_failed = true;
    parser->word.kind = WORD_END;
}

static void fail_expecting(Parser *parser, const char *what)
{
    const char *found = parser->word.kind == WORD_END
                            ? "the end"
                            : string_format(parser->arena, "'%s'", parser->word.text);
    const char *hint = is_at(parser, "/") ? "whole numbers are divided with //" : NULL;
    fail(parser, string_format(parser->arena, "expected %s, not %s", what, found), hint);
}

static void expect(Parser *parser, const char *text)
{
    if (!accept(parser, text))
        fail_expecting(parser, string_format(parser->arena, "'%s'", text));
}

static void fail_for_depth(Parser *parser)
{
    fail(parser, string_format(parser->arena, "this is nested more than %d deep", PHRASE_MAX_DEPTH),
         "split it into several");
}

static Phrase *begin(Parser *parser, PhraseKind kind, Excerpt from)
{
    Phrase *phrase = ARENA_NEW(parser->arena, Phrase);
    *phrase = (Phrase){kind, from.position, from.start, from.end};
    return phrase;
}

static Phrase *with_part(Parser *parser, Phrase *phrase, const Phrase *part)
{
    VEC_PUSH(parser->arena, &phrase->parts, part);
    phrase->end = parser->last_end;
    if (part->depth >= phrase->depth)
        phrase->depth = part->depth + 1;
    if (phrase->depth > PHRASE_MAX_DEPTH)
        fail_for_depth(parser);
    return phrase;
}

/* A new phrase that starts where its first part does. */
static Phrase *around(Parser *parser, PhraseKind kind, const Phrase *first)
{
    const Excerpt from = {first->start, first->end, first->position};
    return with_part(parser, begin(parser, kind, from), first);
}

static const Phrase *parse_phrase(Parser *parser);
static const Phrase *parse_level(Parser *parser, Level level);

static const Phrase *parse_enclosed(Parser *parser)
{
    const bool was_in_temporal = parser->in_temporal;
    parser->in_temporal = false;
    const Phrase *phrase = parse_phrase(parser);
    parser->in_temporal = was_in_temporal;
    return phrase;
}

/* A domain may well have a predicate in(?a, ?b) or 'next'(?a, ?b). */
static bool is_name(Word word)
{
    return word.kind == WORD_NAME ||
           (word.is_called && (word.kind == WORD_KEYWORD || word.kind == WORD_QUOTED));
}

static const char *parse_bare_name(Parser *parser)
{
    const char *name = parser->word.text;
    if (!is_name(parser->word))
        fail_expecting(parser, "a name");
    next_word(parser);
    return name;
}

/* call = name ["(" [phrase ("," phrase)*] ")"], with no space before the parenthesis */
static Phrase *parse_call(Parser *parser)
{
    Phrase *call = begin(parser, PHRASE_NAME, parser->word.written);
    const bool is_called = parser->word.is_called;
    call->name = parse_bare_name(parser);
    if (!is_called || !accept(parser, "("))
        return call;
    if (!is_at(parser, ")")) {
        do {
            with_part(parser, call, parse_enclosed(parser));
        } while (accept(parser, ","));
    }
    expect(parser, ")");
    call->end = parser->last_end;
    return call;
}

/* members = name | sum ".." sum */
static const Phrase *parse_members(Parser *parser)
{
    const Phrase *first = parse_level(parser, LEVEL_SUM);
    if (!accept(parser, ".."))
        return first;
    Phrase *range = around(parser, PHRASE_RANGE, first);
    return with_part(parser, range, parse_level(parser, LEVEL_SUM));
}

/* binder = name "in" members | call ["as" name] */
static Phrase *parse_binder(Parser *parser, PhraseKind kind, Excerpt from)
{
    Phrase *quantifier = begin(parser, kind, from);
    const Phrase *first = parse_call(parser);
    if (first->parts.count == 0 && accept(parser, "in")) {
        quantifier->name = first->name;
        return with_part(parser, quantifier, parse_members(parser));
    }
    quantifier->over_steps = true;
    quantifier->name = accept(parser, "as") ? parse_bare_name(parser) : NULL;
    return with_part(parser, quantifier, first);
}

/* for-each = "each" binder ["where" phrase] [","] phrase */
static const Phrase *parse_for_each(Parser *parser, Excerpt from)
{
    expect(parser, "each");
    Phrase *quantifier = parse_binder(parser, PHRASE_FOR_EACH, from);
    const Phrase *filter = accept(parser, "where") ? parse_enclosed(parser) : NULL;
    accept(parser, ",");
    Phrase *guarded = filter ? around(parser, PHRASE_IMPLIES, filter) : NULL;
    const Phrase *body = parse_phrase(parser);
    return with_part(parser, quantifier, guarded ? with_part(parser, guarded, body) : body);
}

/* some = binder [("such" "that" | "where") phrase] */
static const Phrase *parse_some(Parser *parser, PhraseKind kind, Excerpt from)
{
    Phrase *quantifier = parse_binder(parser, kind, from);
    if (accept(parser, "such"))
        expect(parser, "that");
    else if (!accept(parser, "where"))
        return quantifier;
    return with_part(parser, quantifier, parse_phrase(parser));
}

/* there-is = "is" ["a" | "an" | "no"] some */
static const Phrase *parse_there_is(Parser *parser, Excerpt from)
{
    expect(parser, "is");
    Excerpt ahead = parser->rest;
    const bool has_article = is_name(word_take(parser->arena, &ahead));
    if (has_article && accept(parser, "no"))
        return around(parser, PHRASE_NOT, parse_some(parser, PHRASE_THERE_IS, from));
    if (has_article && !accept(parser, "a"))
        accept(parser, "an");
    return parse_some(parser, PHRASE_THERE_IS, from);
}

static bool is_at_temporal(const Parser *parser, PhraseKind *kind)
{
    static const Infix prefixes[] = {{"always", PHRASE_ALWAYS},
                                     {"never", PHRASE_ALWAYS},
                                     {"eventually", PHRASE_EVENTUALLY},
                                     {"initially", PHRASE_INITIALLY},
                                     {"finally", PHRASE_FINALLY}};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        *kind = prefixes[i].kind;
        if (is_at(parser, prefixes[i].spelling))
            return true;
    }
    return false;
}

/* temporal = ("always" | "never" | "eventually" | "initially" | "finally") phrase */
static const Phrase *parse_temporal(Parser *parser, PhraseKind kind)
{
    const bool is_never = is_at(parser, "never");
    Phrase *temporal = begin(parser, kind, parser->word.written);
    const bool was_in_temporal = parser->in_temporal;
    parser->in_temporal = true;
    next_word(parser);
    const Phrase *body = parse_phrase(parser);
    parser->in_temporal = was_in_temporal;
    return with_part(parser, temporal, is_never ? around(parser, PHRASE_NOT, body) : body);
}

/* literal = number | quoted */
static const Phrase *parse_literal(Parser *parser)
{
    const bool is_number = parser->word.kind == WORD_NUMBER;
    Phrase *literal = begin(parser, is_number ? PHRASE_NUMBER : PHRASE_TEXT, parser->word.written);
    literal->name = parser->word.text;
    if (!is_number && parser->word.kind != WORD_QUOTED)
        fail_expecting(parser, "a name, a number or a condition");
    else if (is_number && !string_to_integer(literal->name, &literal->number))
        fail(parser, "this number is too large", NULL);
    next_word(parser);
    return literal;
}

/* primary = literal | call | "(" phrase ")" | "-" primary | ("not" | "next") comparison
 *         | temporal | "for" for-each | "there" there-is | "count" some */
static const Phrase *parse_primary(Parser *parser)
{
    const Excerpt from = parser->word.written;
    PhraseKind kind;
    if (accept(parser, "(")) {
        Phrase *inner = ARENA_COPY(parser->arena, Phrase, parse_enclosed(parser), 1);
        if (is_at(parser, ","))
            fail(parser, "expected ')', not ','",
                 "write name(a, b) without a space, and a name such as 'next' in quotes");
        expect(parser, ")");
        inner->start = from.start;
        inner->end = parser->last_end;
        return inner;
    }
    if (accept(parser, "-")) {
        Phrase *difference = around(parser, PHRASE_MINUS, begin(parser, PHRASE_NUMBER, from));
        return with_part(parser, difference, parse_level(parser, LEVEL_PRIMARY));
    }
    kind = is_at(parser, "not") ? PHRASE_NOT : PHRASE_NEXT;
    if (accept(parser, "not") || accept(parser, "next"))
        return with_part(parser, begin(parser, kind, from), parse_level(parser, LEVEL_COMPARISON));
    if (is_at_temporal(parser, &kind))
        return parse_temporal(parser, kind);
    if (accept(parser, "for"))
        return parse_for_each(parser, from);
    if (accept(parser, "there"))
        return parse_there_is(parser, from);
    if (accept(parser, "count"))
        return parse_some(parser, PHRASE_COUNT, from);
    return is_name(parser->word) ? parse_call(parser) : parse_literal(parser);
}

static const Infix *accept_infix(Parser *parser, Level least)
{
    for (size_t i = 0; i < COUNT_OF(infixes); i++)
        if (infixes[i].level >= least && accept(parser, infixes[i].spelling))
            return &infixes[i];
    return NULL;
}

/* level = primary (infix level)*, where only `implies` groups to the right */
static const Phrase *parse_level(Parser *parser, Level level)
{
    if (++parser->nesting > PHRASE_MAX_DEPTH)
        fail_for_depth(parser);
    const Phrase *left = parse_primary(parser);
    for (const Infix *infix; (infix = accept_infix(parser, level));) {
        PhraseKind ignored;
        const bool is_junction = infix->level == LEVEL_AND || infix->level == LEVEL_OR;
        if (is_junction && parser->in_temporal && is_at_temporal(parser, &ignored))
            fail(parser, "it is not clear whether this is part of the earlier statement about time",
                 "add parentheses: (eventually A) and (eventually B)");
        Phrase *whole = around(parser, infix->kind, left);
        const Level right = infix->level == LEVEL_IMPLIES ? infix->level : infix->level + 1;
        left = with_part(parser, whole, parse_level(parser, right));
    }
    parser->nesting--;
    return left;
}

/* phrase = level ["if" level "else" phrase] */
static const Phrase *parse_phrase(Parser *parser)
{
    const Phrase *first = parse_level(parser, LEVEL_IMPLIES);
    if (!accept(parser, "if"))
        return first;
    Phrase *choice = around(parser, PHRASE_CHOICE, first);
    with_part(parser, choice, parse_level(parser, LEVEL_IMPLIES));
    expect(parser, "else");
    parser->nesting++;
    with_part(parser, choice, parse_phrase(parser));
    parser->nesting--;
    return choice;
}

static Parser parser_new(Arena *arena, Excerpt text, Diagnostics *diag)
{
    Parser parser = {arena, diag, text, .word.written.end = text.start};
    next_word(&parser);
    return parser;
}

static const Phrase *finish(Parser *parser, const Phrase *phrase)
{
    if (parser->word.kind != WORD_END)
        fail_expecting(parser, "an operator or the end");
    return parser->has_failed ? NULL : phrase;
}

const Phrase *phrase_parse(Arena *arena, Excerpt text, Diagnostics *diag)
{
    Parser parser = parser_new(arena, text, diag);
    return finish(&parser, parse_phrase(&parser));
}

const Phrase *phrase_parse_loop(Arena *arena, Excerpt text, Diagnostics *diag)
{
    Parser parser = parser_new(arena, text, diag);
    const Phrase *loop = parse_binder(&parser, PHRASE_FOR_EACH, text);
    if (loop->parts.items[0]->kind != PHRASE_RANGE)
        fail(&parser, "a loop needs a range", "write {% for i in 1..3 %}");
    return finish(&parser, loop);
}

const char *phrase_string(Arena *arena, const Phrase *phrase)
{
    Text text = text_new(arena);
    for (const char *at = phrase->start; at < phrase->end; at++) {
        if (!isspace((unsigned char)*at))
            text_add_char(&text, *at);
        else if (!isspace((unsigned char)at[1]))
            text_add_char(&text, ' ');
    }
    return text_string(&text);
}
