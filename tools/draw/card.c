/* A card is a table of one column, in Graphviz's HTML-like language. */
#include "tools/draw/card.h"

#include "base/html.h"

#include <string.h>

enum { CARD_WIDTH = 64 }; /* characters */

void card_add(Arena *arena, Card *card, const char *text)
{
    VEC_PUSH(arena, &card->lines, (CardLine){text});
}

/* Graphviz also reads escapes such as \N here, and stumbles over a bare "]". */
static void add_escaped(Text *out, const char *text)
{
    for (const char *c = html_escaped(out->arena, text); *c; c++) {
        switch (*c) {
        case '\\': text_add(out, "\\\\"); break;
        case ']': text_add(out, "&#93;"); break;
        case '\n': text_add(out, "<BR/>"); break;
        default: text_add_char(out, *c);
        }
    }
}

static void add_text(Text *out, const char *text, const char *ink, Face face, int points)
{
    static const char *const tags[] = {
        [FACE_BOLD] = "B", [FACE_ITALIC] = "I", [FACE_UNDERLINED] = "U", [FACE_STRUCK] = "S"};
    text_format(out, "<FONT COLOR=\"%s\" POINT-SIZE=\"%d\">", ink, points);
    if (face != FACE_PLAIN)
        text_format(out, "<%s>", tags[face]);
    add_escaped(out, text[strspn(text, " \n")] ? text : "\u00a0");
    if (face != FACE_PLAIN)
        text_format(out, "</%s>", tags[face]);
    text_add(out, "</FONT>");
}

static void add_heading(Text *out, const Card *card, const char *ink)
{
    text_format(out, "<TR><TD CELLPADDING=\"%d\"", card->border == BORDER_NONE ? 2 : 5);
    if (card->is_flush_left)
        text_add(out, " ALIGN=\"LEFT\" BALIGN=\"LEFT\"");
    if (card->fill)
        text_format(out, " BGCOLOR=\"%s\"", card->fill);
    text_add(out, ">");
    if (card->remark) {
        add_text(out, card->remark, ink, FACE_PLAIN, 9);
        text_add(out, "<BR/>");
    }
    add_text(out, card->heading, ink, card->face, 12);
    text_add(out, "</TD></TR>");
}

static void add_sections(Text *out, const Card *card, const char *ink)
{
    for (size_t i = 0; i < card->lines.count; i++) {
        const CardLine *line = &card->lines.items[i];
        if (i == 0 || line->starts_section)
            text_format(
                out,
                "%s<TR><TD ALIGN=\"LEFT\" CELLPADDING=\"%d\"><TABLE BORDER=\"0\" CELLSPACING=\"0\" "
                "CELLPADDING=\"1\">",
                (i > 0 || card->heading) && card->border != BORDER_NONE ? "<HR/>" : "",
                card->border == BORDER_NONE ? 1 : 3);
        text_add(out, "<TR><TD ALIGN=\"LEFT\" BALIGN=\"LEFT\">");
        add_text(out, wrap_lines(out->arena, line->text, CARD_WIDTH), line->ink ? line->ink : ink,
                 line->face, 10);
        text_add(out, "</TD><TD></TD></TR>"); /* slack: browsers set text a little wider */
        if (i + 1 == card->lines.count || line[1].starts_section)
            text_add(out, "</TABLE></TD></TR>");
    }
}

Label card_label(Arena *arena, const Card *card)
{
    const char *ink = card->ink ? card->ink : INK;
    const char *frame = card->ink ? card->ink : INK_LINE;
    Text out = text_new(arena);
    if (card->is_stacked)
        text_format(
            &out,
            "<TABLE BORDER=\"1\" CELLBORDER=\"0\" SIDES=\"TR\" COLOR=\"%s\" CELLSPACING=\"0\" "
            "CELLPADDING=\"4\"><TR><TD>",
            frame);
    text_format(&out, "<TABLE BORDER=\"%d\" CELLBORDER=\"0\" CELLSPACING=\"0\" COLOR=\"%s\"%s%s>",
                (card->border != BORDER_NONE) + (card->border == BORDER_THICK), frame,
                card->border == BORDER_DASHED ? " STYLE=\"DASHED\"" : "",
                card->border == BORDER_NONE ? "" : " BGCOLOR=\"" FILL_PAPER "\"");
    if (card->heading)
        add_heading(&out, card, ink);
    add_sections(&out, card, ink);
    text_add(&out, card->is_stacked ? "</TABLE></TD></TR></TABLE>" : "</TABLE>");
    return (Label){LABEL_MARKUP, text_string(&out)};
}
