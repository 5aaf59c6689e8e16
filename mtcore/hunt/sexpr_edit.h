/* PDDL as it is written, for making variants of it. The lifted task would not do: it forgets the
 * very spellings at which planners stumble. A variant shares what it does not change. */
#ifndef MTCORE_HUNT_SEXPR_EDIT_H
#define MTCORE_HUNT_SEXPR_EDIT_H

#include "pddl/sexpr.h"

typedef VEC(Sexpr) Sexprs;

static inline Sexpr sexpr_word(const char *word)
{
    return (Sexpr){.word = word};
}

static inline Sexpr sexpr_list(const Sexprs *items)
{
    return (Sexpr){.items = items->items, .count = items->count};
}

/* The text must be one list. */
Sexpr sexpr_parse(Arena *arena, const char *text);

/* On one line. */
const char *sexpr_string(Arena *arena, const Sexpr *sexpr);

/* `heads` has a space between any two. */
bool sexpr_head_is(const Sexpr *sexpr, const char *heads);

bool sexpr_equal(const Sexpr *a, const Sexpr *b);
bool sexpr_mentions(const Sexpr *sexpr, const char *word);

/* What follows a keyword in an action, or NULL. */
const Sexpr *sexpr_field(const Sexpr *action, const char *keyword);

Sexpr sexpr_replacing(Arena *arena, const Sexpr *list, size_t place, Sexpr item);
Sexpr sexpr_appending(Arena *arena, const Sexpr *list, Sexpr item);

/* In a typed list, a "- type" goes with the last of its names. */
Sexpr sexpr_without(Arena *arena, const Sexpr *list, size_t place);

/* Whether the item is one of the names of a typed list, and no part of a "- type". */
bool sexpr_is_typed_name(const Sexpr *list, size_t place);

/* Adds what may stand for the item at `place` of `parent`. */
typedef void SexprEdit(Arena *arena, const Sexpr *parent, size_t place, Sexprs *replacements);

/* Adds each variant of the list that differs by one edit; the edits of a list before its parts'. */
void sexpr_add_variants(Arena *arena, const Sexpr *list, SexprEdit *edit, Sexprs *variants);

#endif
