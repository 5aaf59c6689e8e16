/* The tokens of every language that we read expressions in. A Lexicon says what differs. Any text
 * has tokens, prose too. Words such as `and` are names here; the parser tells them apart. */
#ifndef FRONTEND_LANGUAGE_LEXER_H
#define FRONTEND_LANGUAGE_LEXER_H

#include "base/diag.h"
#include "base/doc.h"

#define DECIMAL_DIGITS "0123456789"

typedef enum {
    TOKEN_END,
    TOKEN_NAME,
    TOKEN_QUOTED_NAME, /* in backticks */
    TOKEN_STRING,
    TOKEN_INTEGER,
    TOKEN_REAL,
    TOKEN_SIGN,
    TOKEN_STRAY, /* a sign that the language lacks, or a string that cannot be read */
} TokenKind;

typedef struct {
    TokenKind kind;
    const char *text;  /* without quotes and escapes */
    const char *start; /* in the expression */
    Position position;
    const char *end;
    bool starts_line;
} Token;

typedef VEC(Token) Tokens;

typedef enum {
    QUOTING_NONE,   /* a backslash is a character like any other */
    QUOTING_PYTHON, /* an unknown escape keeps its backslash; there are r'raw' and `names` */
    QUOTING_C,      /* it loses its backslash; a string ends with its line */
} Quoting;

typedef struct {
    const char *signs;   /* between spaces; the longest that fits is taken */
    const char *comment; /* starts one that ends with its line; then C's other kind exists too */
    Quoting quoting;
    /* The length and kind of the name or number that starts there; 0 if none does. */
    size_t (*measure_word)(const char *at, TokenKind *kind);
} Lexicon;

/* The last is the only TOKEN_END. Each has its own position if the scalar's text can be followed in
 * the source, and otherwise that of the scalar. */
Tokens tokens_read(Arena *arena, const Lexicon *lexicon, const Doc *scalar);

/* Whether it is one of the names or signs, which stand between spaces. */
bool token_is(const Token *token, const char *spellings);
bool word_is_any(const char *word, const char *words);

/* An ASCII letter, a digit, `_`, or a byte of any other character but a blank. */
bool is_word_character(const char *at);

/* The text with each run of white space as one space, and none at the ends. */
const char *words_of(Arena *arena, const char *start, size_t length);

/* Whether the text is `0` or `-?[1-9][0-9]*`, and fits. */
bool integer_from_text(const char *text, int64_t *number);

/* The same, or 0xFF, or a duration such as 30s, in milliseconds. To the lexer those two are names,
 * because a model may declare them; they are numbers only where it has not. */
bool integer_from_word(const char *text, int64_t *number);

#endif
