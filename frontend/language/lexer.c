#include "frontend/language/lexer.h"

#include "base/doc_read.h"
#include "base/utf8.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define HEX_DIGITS DECIMAL_DIGITS "abcdefABCDEF"

typedef struct {
    Arena *arena;
    const Lexicon *lexicon;
    const char *at;
    Position position;
    bool verbatim;
    const char *written; /* the source at `position`, for text that YAML has folded or unescaped */
} Lexer;

static uint32_t peek(const char *at)
{
    return *at ? utf8_next(&at) : 0;
}

static void pass(Lexer *lexer, uint32_t code)
{
    lexer->position.line += code == '\n';
    lexer->position.column = code == '\n' ? 1 : lexer->position.column + 1;
}

/* Moves on in the source to the text's next character, past YAML's own signs and spaces. */
static void catch_up(Lexer *lexer)
{
    while (lexer->written && *lexer->at && utf8_blank_size(lexer->at) == 0 &&
           peek(lexer->written) != peek(lexer->at)) {
        if (*lexer->written && strchr(" \t\n\\'\"|>+-", *lexer->written))
            pass(lexer, utf8_next(&lexer->written));
        else
            lexer->written = NULL;
    }
}

static uint32_t take(Lexer *lexer)
{
    const bool is_blank = utf8_blank_size(lexer->at) > 0;
    const uint32_t code = utf8_next(&lexer->at);
    if (lexer->verbatim)
        pass(lexer, code);
    else if (lexer->written && !is_blank)
        pass(lexer, utf8_next(&lexer->written));
    catch_up(lexer);
    return code;
}

static void take_until(Lexer *lexer, const char *end)
{
    while (lexer->at < end)
        take(lexer);
}

static const char *after_blanks_and_comments(const char *at, const char *comment)
{
    for (;;) {
        at = utf8_after_blanks(at);
        if (comment && string_starts_with(at, comment)) {
            at += strcspn(at, "\n");
        } else if (comment && string_starts_with(at, "/*")) {
            const char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : at + strlen(at);
        } else {
            return at;
        }
    }
}

/* Reads what follows a backslash. False if that is an escape which we do not know. */
static bool lex_escape(Lexer *lexer, Text *text)
{
    static const char letters[] = "ntr\\'\"";
    static const char meanings[] = "\n\t\r\\'\"";
    const char *letter = strchr(letters, *lexer->at);
    const size_t digits = *lexer->at == 'x' ? 2 : *lexer->at == 'u' ? 4 : *lexer->at == 'U' ? 8 : 0;
    unsigned long code = letter ? (unsigned long)meanings[letter - letters] : 0;
    if (digits > 0 && strspn(lexer->at + 1, HEX_DIGITS) >= digits)
        code = strtoul(string_slice(lexer->arena, lexer->at + 1, digits), NULL, 16);
    if (code > 0 && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF)) {
        take_until(lexer, lexer->at + 1 + digits);
        utf8_add(text, (uint32_t)code);
    } else if (lexer->lexicon->quoting == QUOTING_PYTHON) {
        text_add_char(text, '\\');
    } else {
        code = take(lexer);
        utf8_add(text, (uint32_t)code);
        return code >= 0x80 || !strchr("bfvux\n" DECIMAL_DIGITS, (int)code);
    }
    return true;
}

static void lex_quoted(Lexer *lexer, Token *token)
{
    const Quoting quoting = lexer->lexicon->quoting;
    const bool is_raw = *lexer->at == 'r';
    take_until(lexer, lexer->at + is_raw);
    const char quote = (char)take(lexer);
    Text text = text_new(lexer->arena);
    bool is_known = true;
    while (*lexer->at && (*lexer->at != '\n' || quoting != QUOTING_C)) {
        const uint32_t code = take(lexer);
        const bool escapes = code == '\\' && *lexer->at && quote != '`' && quoting != QUOTING_NONE;
        if (code == (uint32_t)quote && (quote != '`' || *lexer->at != '`')) {
            token->kind = !is_known ? TOKEN_STRAY : quote == '`' ? TOKEN_QUOTED_NAME : TOKEN_STRING;
            token->text = text_string(&text);
            return;
        }
        if (escapes && !is_raw) {
            is_known &= lex_escape(lexer, &text);
            continue;
        }
        if (escapes)
            text_add_char(&text, '\\');
        utf8_add(&text, escapes || code == (uint32_t)quote ? take(lexer) : code);
    }
    token->kind = TOKEN_STRAY;
    token->text = string_slice(lexer->arena, &quote, 1);
}

static size_t sign_length(const char *at, const char *signs)
{
    size_t longest = 0;
    for (const char *sign = strchr(signs, *at); sign; sign = strchr(sign + 1, *at)) {
        const size_t length = strcspn(sign, " ");
        if ((sign == signs || sign[-1] == ' ') && length > longest && !strncmp(at, sign, length))
            longest = length;
    }
    return longest;
}

static void lex_token(Lexer *lexer, Token *token)
{
    const char *at = lexer->at;
    const bool is_python = lexer->lexicon->quoting == QUOTING_PYTHON;
    const char quote = at[is_python && *at == 'r'];
    if (quote == '\'' || quote == '"' || (is_python && *at == '`')) {
        lex_quoted(lexer, token);
        return;
    }
    size_t length = lexer->lexicon->measure_word(at, &token->kind);
    if (length == 0) {
        length = sign_length(at, lexer->lexicon->signs);
        token->kind = length > 0 ? TOKEN_SIGN : TOKEN_STRAY;
    }
    take_until(lexer, at + (length > 0 ? length : 1));
    token->text = string_slice(lexer->arena, at, (size_t)(lexer->at - at));
}

static Token next_token(Lexer *lexer)
{
    const char *start = after_blanks_and_comments(lexer->at, lexer->lexicon->comment);
    const bool starts_line = memchr(lexer->at, '\n', (size_t)(start - lexer->at)) != NULL;
    take_until(lexer, start);
    Token token = {TOKEN_END, "", start, lexer->position, .starts_line = starts_line};
    if (*start)
        lex_token(lexer, &token);
    token.end = lexer->at;
    return token;
}

enum { TOKENS_AT_ONCE = 32 };

Tokens tokens_read(Arena *arena, const Lexicon *lexicon, const Doc *scalar)
{
    Lexer lexer = {arena,
                   lexicon,
                   doc_text(scalar),
                   scalar->position,
                   scalar->verbatim,
                   scalar->kind == DOC_STRING ? scalar->written : NULL};
    catch_up(&lexer);
    Tokens tokens = {0};
    do { /* in batches, so that the usual short expression takes no more room than it needs */
        Token items[TOKENS_AT_ONCE];
        Tokens batch = {items};
        do
            items[batch.count++] = next_token(&lexer);
        while (batch.count < TOKENS_AT_ONCE && VEC_LAST(&batch).kind != TOKEN_END);
        VEC_APPEND(arena, &tokens, &batch);
    } while (VEC_LAST(&tokens).kind != TOKEN_END);
    return tokens;
}

/* Words. */

bool word_is_any(const char *word, const char *words)
{
    for (const char *at = words; *word && (at = strchr(at, *word)); at++) {
        if (at > words && at[-1] != ' ')
            continue;
        const size_t length = strcspn(at, " ");
        if (strncmp(at, word, length) == 0 && word[length] == '\0')
            return true;
    }
    return false;
}

bool token_is(const Token *token, const char *spellings)
{
    return (token->kind == TOKEN_NAME || token->kind == TOKEN_SIGN) &&
           word_is_any(token->text, spellings);
}

bool is_word_character(const char *at)
{
    return isalnum((unsigned char)*at) || *at == '_' || (*at & 0x80 && utf8_blank_size(at) == 0);
}

const char *words_of(Arena *arena, const char *start, size_t length)
{
    Text words = text_new(arena);
    for (const char *at = utf8_after_blanks(start); at < start + length;) {
        text_add_char(&words, *at++);
        const char *next = utf8_after_blanks(at);
        if (next > at && next < start + length)
            text_add_char(&words, ' ');
        at = next;
    }
    return text_string(&words);
}

/* Numbers. */

bool integer_from_text(const char *text, int64_t *number)
{
    const char *digits = text + (*text == '-');
    const bool well_formed = string_equal(text, "0") || (*digits >= '1' && *digits <= '9');
    return well_formed && string_to_integer(text, number);
}

static bool integer_from_hex(const char *digits, int64_t *number)
{
    if (*digits == '\0' || digits[strspn(digits, HEX_DIGITS)] != '\0')
        return false;
    const unsigned long long value = strtoull(digits, NULL, 16);
    *number = (int64_t)(value & INT64_MAX);
    return value <= INT64_MAX;
}

/* In milliseconds; 0 if the text is no unit. */
static int64_t unit_length(const char *text)
{
    static const int64_t lengths[] = {1, 1000, 60000, 3600000};
    const Index unit = words_find(WORDS("ms", "s", "min", "h"), text);
    return unit == NO_INDEX ? 0 : lengths[unit];
}

bool integer_from_word(const char *text, int64_t *number)
{
    if (text[0] == '0' && (text[1] == 'x' || text[1] == 'X'))
        return integer_from_hex(text + 2, number);
    const size_t digits = strspn(text, DECIMAL_DIGITS);
    const int64_t unit = unit_length(text + digits);
    if (digits == 0 || unit == 0)
        return integer_from_text(text, number);
    const unsigned long long count = strtoull(text, NULL, 10);
    return count <= INT64_MAX && !__builtin_mul_overflow((int64_t)count, unit, number);
}
