/* Cuts a phrase into words. A hyphen within a name belongs to it, as in PDDL, so a subtraction
 * needs spaces. */
#ifndef MTCORE_CAMPAIGN_LANGUAGE_WORDS_H
#define MTCORE_CAMPAIGN_LANGUAGE_WORDS_H

#include "mtcore/campaign/language/phrase.h"

typedef enum { WORD_END, WORD_NUMBER, WORD_QUOTED, WORD_NAME, WORD_KEYWORD, WORD_SIGN } WordKind;

typedef struct {
    WordKind kind;
    const char *text; /* without its quotes */
    Excerpt written;
    bool is_called; /* "(" follows at once */
} Word;

/* Takes it off the text. A quote that is not closed is a sign. */
Word word_take(Arena *arena, Excerpt *text);

#endif
