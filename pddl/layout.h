/* Laying out nested lists for people: a list stands on one line if it fits, and is otherwise broken
 * in the style that it was given. */
#ifndef PDDL_LAYOUT_H
#define PDDL_LAYOUT_H

#include "base/text.h"

typedef enum {
    LAYOUT_ALIGNED,  /* the parts after the head stand below the first of them */
    LAYOUT_INDENTED, /* the first part stays beside the head, and the others are indented */
    LAYOUT_FILLED,   /* as many parts on a line as fit */
    LAYOUT_BLOCK,    /* always broken: each part on a line of its own */
} LayoutStyle;

typedef struct Layout Layout;

struct Layout {
    const char *head; /* the whole text of a word */
    bool is_list, has_parentheses;
    LayoutStyle style;
    VEC(const Layout *) parts;
    const char *comment; /* above a part of a block; any text */
    bool after_blank_line;
    size_t width; /* on one line */
};

Layout *layout_word(Arena *arena, const char *word);
Layout *layout_list(Arena *arena, const char *head, LayoutStyle style);

/* A list without parentheses, such as "a b - type" or ":effect (...)". The head may be "". */
Layout *layout_phrase(Arena *arena, const char *head, LayoutStyle style);

/* The part must be complete. Returns the list. */
Layout *layout_add(Arena *arena, Layout *list, const Layout *part);

void layout_print_line(Text *out, const Layout *layout);

/* As a whole file: with its comment, and a line end. */
void layout_print(Text *out, const Layout *layout);

#endif
