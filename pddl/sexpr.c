/* One pass over the text. The items of all open lists wait on one stack, and move to the arena when
 * their list closes. A parenthesis too few or too many is blamed where it most likely belongs. */
#include "pddl/sexpr.h"

#include "base/utf8.h"

#include <string.h>

typedef struct {
    Arena *arena;
    Diagnostics *diag;
    const char *at;
    Position position;   /* of `at` */
    Position last_close; /* of the latest ")" */
    VEC(Sexpr) waiting;
    Position open_section; /* of the list that is open at depth 1 */
} Parser;

const char *sexpr_head(const Sexpr *list)
{
    return list->count > 0 && list->items[0].word ? list->items[0].word : "";
}

bool sexpr_is_word(const Sexpr *sexpr, const char *word)
{
    return sexpr->word && string_equal(sexpr->word, word);
}

static void advance(Parser *parser, size_t size)
{
    parser->position = position_after(parser->position, parser->at, size);
    parser->at += size;
}

static void skip_blanks(Parser *parser)
{
    for (;;) {
        const size_t size =
            *parser->at == ';' ? strcspn(parser->at, "\n") : utf8_blank_size(parser->at);
        if (size == 0)
            return;
        advance(parser, size);
    }
}

static bool is_control(char c)
{
    return (unsigned char)c < ' ' || c == 0x7F;
}

/* A "?" starts a new word, and in "-truck" the dash is one by itself, as no name
 * starts with one. */
static size_t word_size(const char *word)
{
    const char second = (char)(word[1] | ('a' ^ 'A'));
    if (word[0] == '-' && second >= 'a' && second <= 'z')
        return 1;
    size_t size = 1;
    while (!is_control(word[size]) && !strchr("();?", word[size]) &&
           utf8_blank_size(word + size) == 0)
        size++;
    return size;
}

static bool parse_word(Parser *parser, Sexpr *word)
{
    if (is_control(*parser->at)) {
        diag_error(parser->diag, parser->position, "stray control character (code %d)",
                   *parser->at);
        diag_hint(parser->diag, "remove it; PDDL is plain text");
        return false;
    }
    const size_t size = word_size(parser->at);
    char *letters = ARENA_ARRAY(parser->arena, char, size + 1);
    for (size_t i = 0; i < size; i++) {
        const char c = parser->at[i];
        letters[i] = (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
    }
    *word = (Sexpr){.word = letters, .position = parser->position};
    advance(parser, size);
    return true;
}

static bool report_unclosed(Parser *parser, Position open)
{
    diag_error(parser->diag, open, "this '(' has no matching ')'");
    if (*parser->at)
        diag_hint(parser->diag, "add a ')' before the section that starts on line %u",
                  parser->position.line);
    else
        diag_hint(parser->diag, "add a ')' before the end of the file");
    return false;
}

/* list = "(" (word | list)* ")" */
static bool parse_list(Parser *parser, size_t depth, Sexpr *list)
{
    const Position open = parser->position;
    if (depth == SEXPR_MAX_DEPTH) {
        diag_error(parser->diag, open, "lists are nested more than %d deep", SEXPR_MAX_DEPTH);
        diag_hint(parser->diag, "one 'and' or 'or' can have any number of parts");
        return false;
    }
    if (depth == 1)
        parser->open_section = open;
    advance(parser, 1);
    skip_blanks(parser);
    if (depth > 1 && *parser->at == ':')
        return report_unclosed(parser, parser->open_section);

    const size_t first = parser->waiting.count;
    for (; *parser->at != ')'; skip_blanks(parser)) {
        Sexpr item;
        if (!*parser->at)
            return report_unclosed(parser, open);
        if (!(*parser->at == '(' ? parse_list(parser, depth + 1, &item)
                                 : parse_word(parser, &item)))
            return false;
        VEC_PUSH(parser->arena, &parser->waiting, item);
    }
    parser->last_close = parser->position;
    advance(parser, 1);
    *list = (Sexpr){.count = parser->waiting.count - first, .position = open};
    if (list->count > 0)
        list->items = ARENA_COPY(parser->arena, Sexpr, &parser->waiting.items[first], list->count);
    parser->waiting.count = first;
    return true;
}

static bool parse_outermost(Parser *parser, Sexpr *list)
{
    skip_blanks(parser);
    if (*parser->at == '(')
        return parse_list(parser, 0, list);
    diag_error(parser->diag, parser->position, "%s",
               *parser->at ? "expected '(': this does not look like PDDL"
                           : "there is no PDDL here");
    diag_hint(parser->diag, "a PDDL file starts with '(define'; comments start with ';'");
    return false;
}

static bool expect_end(Parser *parser)
{
    skip_blanks(parser);
    if (*parser->at == ')') {
        diag_error(parser->diag, parser->position, "this ')' has no matching '('");
        diag_hint(parser->diag, "remove it");
    } else if (*parser->at) {
        diag_error(parser->diag, parser->last_close,
                   "this ')' ends the definition, but more follows on line %u",
                   parser->position.line);
        diag_hint(parser->diag, "look for a ')' too many up to here; a file holds one definition");
    }
    return !*parser->at;
}

/* file = ["(" "in-package" ... ")"] list */
const Sexpr *sexpr_read(Arena *arena, const Source *source, Diagnostics *diag)
{
    Parser parser = {arena, diag, source->text, {source, 1, 1}};
    Sexpr *list = ARENA_NEW(arena, Sexpr);
    bool parsed = parse_outermost(&parser, list);
    if (parsed && string_equal(sexpr_head(list), "in-package"))
        parsed = parse_outermost(&parser, list);
    return parsed && expect_end(&parser) ? list : NULL;
}
