/* The tokens of C, Java, JavaScript and OCL. Any text has tokens, prose too. */
#ifndef FRONTEND_IMPORT_TOKEN_H
#define FRONTEND_IMPORT_TOKEN_H

#include "base/text.h"
#include "frontend/import/snippet.h"

typedef enum { TOKEN_WORD, TOKEN_NUMBER, TOKEN_QUOTED, TOKEN_MARK, TOKEN_LAST } CodeTokenKind;

typedef struct {
    CodeTokenKind kind;
    const char *text; /* of a quoted string, its value */
    const char *start, *end;
    uint32_t line; /* how many line ends come before it */
} CodeToken;

typedef VEC(CodeToken) CodeTokens;

/* The last token is the only TOKEN_LAST. */
CodeTokens tokens_read(Arena *arena, const char *text, SnippetDialect dialect);

/* Whether it is this word or mark; token_is_any takes several, between spaces. */
bool token_is(const CodeToken *token, const char *spelling);
bool token_is_any(const CodeToken *token, const char *spellings);

/* Whether `word` is one of `words`, which stand between spaces. */
bool word_is_any(const char *word, const char *words);

/* The text with each run of white space as one space, and none at the ends. */
const char *words_of(Arena *arena, const char *start, size_t length);

#endif
