/* The tokens of an expression. Words such as `and` are names here; the parser tells them apart. */
#ifndef FRONTEND_LANGUAGE_LEXER_H
#define FRONTEND_LANGUAGE_LEXER_H

#include "base/diag.h"
#include "base/doc.h"

typedef enum {
    TOKEN_END,
    TOKEN_NAME,
    TOKEN_QUOTED_NAME, /* in backticks */
    TOKEN_STRING,
    TOKEN_INTEGER,
    TOKEN_REAL,
    TOKEN_SIGN, /* in its usual spelling: "==" for `=`, "and" for `&&` */
} TokenKind;

typedef struct {
    TokenKind kind;
    const char *text;  /* without quotes and escapes */
    const char *start; /* in the expression */
    Position position;
} Token;

typedef VEC(Token) Tokens;

/* The tokens of a scalar, ending with TOKEN_END; none after an error. Each has its own position if
 * the scalar's text can be followed in the source, and otherwise that of the scalar. */
Tokens lex_expression(Arena *arena, const Doc *scalar, Diagnostics *diag);

/* Whether the text is `0` or `-?[1-9][0-9]*`, and fits. */
bool integer_from_text(const char *text, int64_t *number);

/* The same, or 0xFF, or a duration such as 30s, in milliseconds. To the lexer those two are names,
 * because a model may declare them; they are numbers only where it has not. */
bool integer_from_word(const char *text, int64_t *number);

#endif
