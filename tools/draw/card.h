/* Labels with structure: a heading over lines of text, as UML draws objects, classes and states. */
#ifndef TOOLS_DRAW_CARD_H
#define TOOLS_DRAW_CARD_H

#include "tools/draw/picture.h"

typedef enum { FACE_PLAIN, FACE_BOLD, FACE_ITALIC, FACE_UNDERLINED, FACE_STRUCK } Face;

typedef struct {
    const char *text;
    const char *ink; /* NULL for the card's */
    Face face;
    bool starts_section; /* a rule is drawn above it */
} CardLine;

typedef VEC(CardLine) CardLines;

typedef enum { BORDER_NONE, BORDER_SOLID, BORDER_THICK, BORDER_DASHED } Border;

typedef struct {
    const char *remark;  /* small, above the heading; or NULL */
    const char *heading; /* or NULL */
    Face face;
    CardLines lines;
    const char *ink, *fill; /* the fill is the heading's; NULL for the usual ink and no fill */
    Border border;
    bool is_flush_left; /* the heading too */
    bool is_stacked;    /* stands for several */
} Card;

void card_add(Arena *arena, Card *card, const char *text);
Label card_label(Arena *arena, const Card *card);

#endif
