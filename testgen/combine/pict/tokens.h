/* The words of PICT's constraint language. */
#ifndef TESTGEN_COMBINE_PICT_TOKENS_H
#define TESTGEN_COMBINE_PICT_TOKENS_H

#include "base/diag.h"

typedef enum {
    PICT_END,
    PICT_WORD,      /* a keyword, or something that should not be there */
    PICT_SYMBOL,    /* punctuation or a relation */
    PICT_PARAMETER, /* [name] */
    PICT_STRING,    /* "text" */
    PICT_NUMBER,
    PICT_BROKEN, /* has been reported */
} PictTokenKind;

typedef struct {
    PictTokenKind kind;
    const char *text; /* without its quotes or brackets */
    Position position;
} PictToken;

typedef struct {
    Arena *arena;
    Diagnostics *diag;
    const char *at;
    Position position;
    bool stays_put; /* the text does not stand letter for letter in the source */
} PictScanner;

/* Skips blanks, and comments from '#' to the end of the line. */
PictToken pict_next_token(PictScanner *scanner);

/* The text up to a closing parenthesis on this line, trimmed and without its own brackets. */
PictToken pict_next_argument(PictScanner *scanner);

#endif
