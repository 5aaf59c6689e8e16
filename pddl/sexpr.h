/* PDDL's surface: words and parenthesised lists, each with its place. */
#ifndef PDDL_SEXPR_H
#define PDDL_SEXPR_H

#include "base/diag.h"

enum { SEXPR_MAX_DEPTH = 500 };

typedef struct Sexpr Sexpr;

struct Sexpr {
    const char *word; /* in lower case; NULL for a list */
    const Sexpr *items;
    size_t count;
    Position position;
};

/* The one list that the file holds, or NULL after reporting why there is none. */
const Sexpr *sexpr_read(Arena *arena, const Source *source, Diagnostics *diag);

/* The word that opens a list, or "" if it is no list or does not open with a word. */
const char *sexpr_head(const Sexpr *list);

bool sexpr_is_word(const Sexpr *sexpr, const char *word);

#endif
