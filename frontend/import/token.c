#include "frontend/import/token.h"

#include "base/utf8.h"

#include <ctype.h>
#include <string.h>

static bool is_word_character(const char *at)
{
    const unsigned char c = (unsigned char)*at;
    return isalnum(c) || c == '_' || c == '$' || (c >= 0x80 && utf8_blank_size(at) == 0);
}

static const char *skip_blanks_and_comments(const char *at, SnippetDialect dialect)
{
    for (;;) {
        at = utf8_after_blanks(at);
        if (string_starts_with(at, dialect == DIALECT_OCL ? "--" : "//")) {
            at += strcspn(at, "\n");
        } else if (string_starts_with(at, "/*")) {
            const char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : at + strlen(at);
        } else {
            return at;
        }
    }
}

/* A string that its line does not close is a mark, which no grammar accepts. */
static CodeToken read_quoted(Arena *arena, const char *start)
{
    Text value = text_new(arena);
    const char *at = start + 1;
    for (; *at && *at != *start && *at != '\n'; at++) {
        const bool escaped = *at == '\\' && at[1];
        at += escaped;
        if (escaped && (*at == 'n' || *at == 't'))
            text_add(&value, *at == 'n' ? "\n" : "\t");
        else
            text_add_char(&value, *at);
    }
    if (*at != *start)
        return (CodeToken){TOKEN_MARK, "'", start, at};
    return (CodeToken){TOKEN_QUOTED, text_string(&value), start, at + 1};
}

static size_t mark_length(const char *at)
{
    static const char *const marks[] = {
        "===", "!==", "<<=", ">>=", "==", "!=", "<>", "<=", ">=", "&&", "||", "++", "--", "+=",
        "-=",  "*=",  "/=",  "%=",  "&=", "|=", "^=", ":=", "::", "->", "<<", ">>", ".."};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (*at == marks[i][0] && string_starts_with(at, marks[i]))
            return strlen(marks[i]);
    return 1;
}

static CodeToken read_token(Arena *arena, const char *start)
{
    if (*start == '\0')
        return (CodeToken){TOKEN_LAST, "", start, start};
    if (*start == '"' || *start == '\'')
        return read_quoted(arena, start);
    const CodeTokenKind kind = isdigit((unsigned char)*start) ? TOKEN_NUMBER
                               : is_word_character(start)     ? TOKEN_WORD
                                                              : TOKEN_MARK;
    const char *end = start + (kind == TOKEN_MARK ? mark_length(start) : 0);
    while (kind != TOKEN_MARK && (is_word_character(end) || (kind == TOKEN_NUMBER && *end == '.' &&
                                                             isdigit((unsigned char)end[1]))))
        end++;
    return (CodeToken){kind, string_slice(arena, start, (size_t)(end - start)), start, end};
}

CodeTokens tokens_read(Arena *arena, const char *text, SnippetDialect dialect)
{
    CodeTokens tokens = {0};
    uint32_t line = 0;
    const char *counted = text;
    do {
        CodeToken token = read_token(arena, skip_blanks_and_comments(text, dialect));
        for (; counted < token.start; counted++)
            line += *counted == '\n';
        token.line = line;
        VEC_PUSH(arena, &tokens, token);
        text = token.end;
    } while (VEC_LAST(&tokens).kind != TOKEN_LAST);
    return tokens;
}

bool word_is_any(const char *word, const char *words)
{
    const size_t length = strlen(word);
    while (*words) {
        const size_t next = strcspn(words, " ");
        if (next == length && strncmp(words, word, length) == 0)
            return true;
        words += next + (words[next] == ' ');
    }
    return false;
}

bool token_is(const CodeToken *token, const char *spelling)
{
    return token->kind != TOKEN_QUOTED && string_equal(token->text, spelling);
}

bool token_is_any(const CodeToken *token, const char *spellings)
{
    return token->kind != TOKEN_QUOTED && word_is_any(token->text, spellings);
}

const char *words_of(Arena *arena, const char *start, size_t length)
{
    char *words = ARENA_ARRAY(arena, char, length + 1);
    char *out = words;
    bool follows_blank = false;
    for (const char *at = start; at < start + length;) {
        const size_t blank = utf8_blank_size(at);
        if (blank == 0 && follows_blank && out > words)
            *out++ = ' ';
        if (blank == 0)
            *out++ = *at++;
        at += blank;
        follows_blank = blank > 0;
    }
    return words;
}
