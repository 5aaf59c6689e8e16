/* Command lines as text. Quotes and backslashes group words as in a shell, but nothing is expanded
 * and no shell ever runs. */
#ifndef BASE_COMMAND_LINE_H
#define BASE_COMMAND_LINE_H

#include "base/diag.h"

/* No words after reporting, at `at`, an empty command, an open quote, or a word that only a shell
 * understands, such as | or >. */
StringVec command_line_split(Arena *arena, const char *command, Position at, Diagnostics *diag);

/* The reverse, quoted so that a shell reads the same words. */
const char *command_line_join(Arena *arena, const StringVec *words);

typedef struct {
    const char *name; /* without the braces */
    const char *value;
} Placeholder;

/* Replaces each {name} within the words. A value never splits a word, and other braces stay. */
StringVec command_line_fill(Arena *arena, const StringVec *words, const Placeholder *placeholders,
                            size_t count);

#endif
