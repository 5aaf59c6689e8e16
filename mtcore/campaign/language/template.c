/* A template is a list of pieces, of which loops and choices hold lists of their own. A {% tag %}
 * that has a line to itself takes the line with it, so that the result is laid out as its author
 * would have written it. */
#include "mtcore/campaign/language/template.h"

#include <string.h>

typedef enum { PIECE_TEXT, PIECE_VALUE, PIECE_LOOP, PIECE_CHOICE } PieceKind;

typedef struct {
    PieceKind kind;
    Excerpt text;
    const Syntax *phrase;
    const Template *body, *otherwise;
} Piece;

struct Template {
    VEC(Piece) pieces;
};

typedef struct {
    Arena *arena;
    Vocabulary *vocabulary;
    const char *start; /* of the whole */
    Excerpt rest;
    Token tag;        /* the first word of the last {% %}; TOKEN_END at the end */
    Excerpt argument; /* and the rest of it */
    size_t depth;
} Reader;

static const char *find_pair(const Excerpt *text, char first, const char *seconds)
{
    for (const char *at = text->start; at + 1 < text->end; at++)
        if (*at == first && strchr(seconds, at[1]))
            return at;
    return text->end;
}

static bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static void drop_line_of_tag(Reader *reader, Excerpt *before)
{
    const char *line_start = before->end;
    while (line_start > before->start && is_blank(line_start[-1]))
        line_start--;
    const char *line_end = reader->rest.start;
    while (line_end < reader->rest.end && is_blank(*line_end))
        line_end++;
    if ((line_start == reader->start || line_start[-1] == '\n') && line_end < reader->rest.end &&
        *line_end == '\n') {
        before->end = line_start;
        excerpt_advance(&reader->rest, (size_t)(line_end + 1 - reader->rest.start));
    }
}

/* Takes a {{ }} or a {% %} off the text, and returns what is inside. */
static Excerpt take_inside(Reader *reader)
{
    const Position opening = reader->rest.position;
    const char closer = reader->rest.start[1] == '{' ? '}' : '%';
    excerpt_advance(&reader->rest, 2);
    Excerpt inside = reader->rest;
    inside.end = find_pair(&inside, closer, "}");
    const bool is_closed = inside.end < reader->rest.end;
    excerpt_advance(&reader->rest, (size_t)(inside.end - inside.start) + (is_closed ? 2 : 0));
    if (is_closed)
        return inside;
    diag_error(reader->vocabulary->diag, opening, "this is never closed");
    diag_hint(reader->vocabulary->diag, "add %c}", closer);
    return (Excerpt){0};
}

static const Syntax *checked(Reader *reader, const Syntax *phrase)
{
    if (phrase)
        phrase_check(reader->vocabulary, phrase);
    return phrase;
}

static bool tag_is(const Reader *reader, const char *word)
{
    return string_equal(reader->tag.text, word);
}

static const Template *read_pieces(Reader *reader);

static void expect_end(Reader *reader, Position opening, const char *word)
{
    if (tag_is(reader, word))
        return;
    diag_error(reader->vocabulary->diag, opening, "this has no {%% %s %%}", word);
    if (reader->tag.kind != TOKEN_END)
        diag_note(reader->vocabulary->diag, reader->tag.position, "this stands in its place");
}

/* loop = "{% for" name "in" range "%}" pieces "{% endfor %}" */
static Piece read_loop(Reader *reader)
{
    const Excerpt opening = {.position = reader->tag.position};
    StringVec *bound = &reader->vocabulary->bound;
    Piece loop = {PIECE_LOOP, opening,
                  checked(reader, phrase_parse_loop(reader->arena, reader->argument,
                                                    reader->vocabulary->diag))};
    VEC_PUSH(reader->arena, bound, loop.phrase ? loop.phrase->variables.items[0] : "");
    loop.body = read_pieces(reader);
    bound->count--;
    expect_end(reader, opening.position, "endfor");
    return loop;
}

/* choice = "{% if" phrase "%}" pieces ("{% elif" phrase "%}" pieces)* ["{% else %}" pieces]
 *          "{% endif %}" */
static Piece read_choice(Reader *reader)
{
    const Excerpt opening = {.position = reader->tag.position};
    Piece choice = {
        PIECE_CHOICE, opening,
        checked(reader, phrase_parse(reader->arena, reader->argument, reader->vocabulary->diag))};
    choice.body = read_pieces(reader);
    if (tag_is(reader, "elif")) {
        Template *rest = ARENA_NEW(reader->arena, Template);
        reader->depth++;
        VEC_PUSH(reader->arena, &rest->pieces, read_choice(reader));
        reader->depth--;
        choice.otherwise = rest;
        return choice;
    }
    if (tag_is(reader, "else"))
        choice.otherwise = read_pieces(reader);
    expect_end(reader, opening.position, "endif");
    return choice;
}

/* Reads up to the next tag, and returns whether that opens something. */
static bool read_up_to_tag(Reader *reader, Template *template)
{
    for (;;) {
        Piece text = {PIECE_TEXT, reader->rest};
        text.text.end = find_pair(&reader->rest, '{', "{%");
        excerpt_advance(&reader->rest, (size_t)(text.text.end - text.text.start));
        const bool has_ended = reader->rest.start == reader->rest.end;
        const bool is_value = !has_ended && reader->rest.start[1] == '{';
        reader->argument = has_ended ? (Excerpt){0} : take_inside(reader);
        if (!has_ended && !is_value)
            drop_line_of_tag(reader, &text.text);
        VEC_PUSH(reader->arena, &template->pieces, text);
        if (!is_value || !reader->argument.start)
            break;
        const Syntax *value =
            phrase_parse(reader->arena, reader->argument, reader->vocabulary->diag);
        VEC_PUSH(reader->arena, &template->pieces,
                 (Piece){PIECE_VALUE, reader->argument, checked(reader, value)});
    }
    const bool has_tag = reader->argument.start != NULL;
    reader->tag = excerpt_take(reader->arena, &reader->argument);
    if (has_tag && reader->tag.kind == TOKEN_END)
        reader->tag.kind = TOKEN_SIGN; /* an empty tag, to be reported like any unknown one */
    return tag_is(reader, "for") || tag_is(reader, "if");
}

/* pieces = (text | "{{" phrase "}}" | loop | choice)* */
static const Template *read_pieces(Reader *reader)
{
    Template *template = ARENA_NEW(reader->arena, Template);
    if (reader->depth++ > TEMPLATE_MAX_DEPTH) {
        diag_error(reader->vocabulary->diag, reader->tag.position,
                   "loops and choices are nested more than %d deep", TEMPLATE_MAX_DEPTH);
        reader->rest.start = reader->rest.end;
    }
    while (read_up_to_tag(reader, template)) {
        const Piece piece = tag_is(reader, "for") ? read_loop(reader) : read_choice(reader);
        VEC_PUSH(reader->arena, &template->pieces, piece);
    }
    reader->depth--;
    return template;
}

const Template *template_parse(Excerpt text, Vocabulary *vocabulary)
{
    const size_t errors_before = vocabulary->diag->error_count;
    Reader reader = {vocabulary->arena, vocabulary, text.start, text};
    const Template *template = read_pieces(&reader);
    if (reader.tag.kind != TOKEN_END) {
        diag_error(vocabulary->diag, reader.tag.position, "'%s' does not belong here",
                   reader.tag.text);
        diag_hint(vocabulary->diag, "the tags are for and endfor; and if, elif, else and endif");
    }
    return vocabulary->diag->error_count == errors_before ? template : NULL;
}

static void fill(Text *out, const Template *template, Evaluation *evaluation);

static void fill_loop(Text *out, const Piece *loop, Evaluation *evaluation)
{
    const Syntax *range = loop->phrase->parts.items[0];
    const int64_t first = phrase_number(evaluation, range->parts.items[0]);
    const int64_t last = phrase_number(evaluation, range->parts.items[1]);
    VEC_PUSH(evaluation->arena, &evaluation->names, (NamedDatum){loop->phrase->variables.items[0]});
    for (int64_t i = first; i <= last && i < INT64_MAX && evaluation_goes_on(evaluation); i++) {
        VEC_LAST(&evaluation->names).value = datum_number(i);
        fill(out, loop->body, evaluation);
        if (out->length >> 20 >= TEMPLATE_MAX_MEGABYTES)
            diag_error(evaluation->diag, loop->text.position, "this makes more than %d MB of text",
                       TEMPLATE_MAX_MEGABYTES);
    }
    evaluation->names.count--;
}

static void fill(Text *out, const Template *template, Evaluation *evaluation)
{
    for (size_t i = 0; template && i < template->pieces.count; i++) {
        const Piece *piece = &template->pieces.items[i];
        switch (piece->kind) {
        case PIECE_TEXT:
            text_add_bytes(out, piece->text.start, (size_t)(piece->text.end - piece->text.start));
            break;
        case PIECE_VALUE:
            text_add(out, datum_string(out->arena, phrase_value(evaluation, piece->phrase)));
            break;
        case PIECE_LOOP: fill_loop(out, piece, evaluation); break;
        case PIECE_CHOICE:
            fill(out, phrase_holds(evaluation, piece->phrase) ? piece->body : piece->otherwise,
                 evaluation);
            break;
        }
    }
}

const char *template_fill(const Template *template, Evaluation *evaluation)
{
    Text out = text_new(evaluation->arena);
    fill(&out, template, evaluation);
    return text_string(&out);
}
