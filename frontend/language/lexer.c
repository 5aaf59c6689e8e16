#include "frontend/language/lexer.h"

#include "base/doc_read.h"
#include "base/utf8.h"

#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdefABCDEF"

enum { NO_BREAK_SPACE = 0xA0 };

typedef struct {
    Arena *arena;
    Diagnostics *diag;
    const char *at;
    Position position;
    bool verbatim;
    const char *written; /* the source at `position`, for text that YAML has folded or unescaped */
} Lexer;

/* Longer ones first. */
static const struct {
    const char *written, *meant;
} signs[] = {
    {"==", "=="},  {"!=", "!="}, {"<>", "!="}, {"<=", "<="}, {">=", ">="}, {"//", "//"},
    {"&&", "and"}, {"||", "or"}, {"..", ".."}, {"<<", "<<"}, {">>", ">>"}, {"=", "=="},
    {"<", "<"},    {">", ">"},   {"+", "+"},   {"-", "-"},   {"*", "*"},   {"/", "/"},
    {"%", "%"},    {"!", "!"},   {"(", "("},   {")", ")"},   {"[", "["},   {"]", "]"},
    {",", ","},    {":", ":"},   {".", "."},   {"&", "&"},   {"|", "|"},   {"^", "^"},
    {"~", "~"},
};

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
    const size_t digits = strspn(text, DIGITS);
    const int64_t unit = unit_length(text + digits);
    if (digits == 0 || unit == 0)
        return integer_from_text(text, number);
    const unsigned long long count = strtoull(text, NULL, 10);
    return count <= INT64_MAX && !__builtin_mul_overflow((int64_t)count, unit, number);
}

static uint32_t peek(const char *at)
{
    return *at ? utf8_next(&at) : 0;
}

static bool is_space(uint32_t code)
{
    return code == ' ' || code == '\t' || code == '\n' || code == '\r' || code == NO_BREAK_SPACE;
}

static void pass_written(Lexer *lexer)
{
    const bool ends_line = utf8_next(&lexer->written) == '\n';
    lexer->position.line += ends_line;
    lexer->position.column = ends_line ? 1 : lexer->position.column + 1;
}

/* Moves on in the source to the text's next character, past YAML's own signs and spaces. */
static void catch_up(Lexer *lexer)
{
    const uint32_t code = peek(lexer->at);
    while (lexer->written && code != 0 && !is_space(code) && peek(lexer->written) != code) {
        if (*lexer->written && strchr(" \t\n\\'\"|>+-", *lexer->written))
            pass_written(lexer);
        else
            lexer->written = NULL;
    }
}

static uint32_t take(Lexer *lexer)
{
    const uint32_t code = utf8_next(&lexer->at);
    lexer->position.column += lexer->verbatim;
    if (lexer->written && !is_space(code))
        pass_written(lexer);
    catch_up(lexer);
    return code;
}

static void take_until(Lexer *lexer, const char *end)
{
    while (lexer->at < end)
        take(lexer);
}

static bool is_digit(uint32_t code)
{
    return code >= '0' && code <= '9';
}

/* Beyond ASCII, all but spaces, typographic punctuation and mathematical signs. */
static bool is_name_character(uint32_t code)
{
    if (code >= 0x80)
        return code != NO_BREAK_SPACE && (code < 0x2000 || code > 0x22FF);
    return is_digit(code) || code == '_' || ((code | 0x20) >= 'a' && (code | 0x20) <= 'z');
}

/* real: digits? '.' digits exponent? | digits exponent. Gives `at` if none starts there. */
static const char *end_of_real(const char *at)
{
    const char *whole = at + strspn(at, DIGITS);
    const char *end = whole;
    if (end[0] == '.' && is_digit(peek(end + 1)))
        end += 1 + strspn(end + 1, DIGITS);
    if (end > at && (*end == 'e' || *end == 'E')) {
        const char *exponent = end + 1 + (end[1] == '+' || end[1] == '-');
        if (is_digit(peek(exponent)))
            end = exponent + strspn(exponent, DIGITS);
    }
    return end > whole && !is_name_character(peek(end)) ? end : at;
}

/* A word that starts with a digit but is no integer, such as 010 or 4k, may be a listed value. */
static void lex_word(Lexer *lexer, Token *token)
{
    while (is_name_character(peek(lexer->at)))
        take(lexer);
    token->text = string_slice(lexer->arena, token->start, (size_t)(lexer->at - token->start));
    const bool is_integer = token->text[strspn(token->text, DIGITS)] == '\0' &&
                            (token->text[0] != '0' || token->text[1] == '\0');
    token->kind = is_integer ? TOKEN_INTEGER : TOKEN_NAME;
}

/* As in Python, an unknown escape stands for itself. */
static void lex_escape(Lexer *lexer, Text *text)
{
    static const char letters[] = "ntr\\'\"";
    static const char meanings[] = "\n\t\r\\'\"";
    const char *letter = *lexer->at ? strchr(letters, *lexer->at) : NULL;
    if (letter) {
        take(lexer);
        text_add_char(text, meanings[letter - letters]);
        return;
    }
    const size_t digits = *lexer->at == 'x' ? 2 : *lexer->at == 'u' ? 4 : *lexer->at == 'U' ? 8 : 0;
    unsigned long code = 0;
    if (digits > 0 && strspn(lexer->at + 1, HEX_DIGITS) >= digits)
        code = strtoul(string_slice(lexer->arena, lexer->at + 1, digits), NULL, 16);
    if (code == 0 || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) {
        text_add_char(text, '\\');
        return;
    }
    take_until(lexer, lexer->at + 1 + digits);
    utf8_add(text, (uint32_t)code);
}

static bool lex_quoted(Lexer *lexer, Token *token)
{
    const bool is_raw = *lexer->at == 'r';
    take_until(lexer, lexer->at + is_raw);
    const uint32_t quote = take(lexer);
    token->kind = quote == '`' ? TOKEN_QUOTED_NAME : TOKEN_STRING;
    Text text = text_new(lexer->arena);
    while (*lexer->at) {
        const uint32_t code = take(lexer);
        if (code == '`' && quote == '`' && *lexer->at == '`') {
            utf8_add(&text, take(lexer));
        } else if (code == quote) {
            token->text = text_string(&text);
            return true;
        } else if (code == '\\' && is_raw && *lexer->at) {
            text_add_char(&text, '\\');
            utf8_add(&text, take(lexer));
        } else if (code == '\\' && quote != '`') {
            lex_escape(lexer, &text);
        } else {
            utf8_add(&text, code);
        }
    }
    diag_error(lexer->diag, token->position, "this %c is never closed", (char)quote);
    diag_hint(lexer->diag, "add a %c where the text ends", (char)quote);
    return false;
}

static const char *stray_hint(uint32_t code)
{
    switch (code) {
    case '?': return "write 'a if condition else b'";
    case '{': return "a list is written [a, b], a set set(a, b), and a record record(a=1)";
    case 0x2018:
    case 0x2019:
    case 0x201C:
    case 0x201D: return "use straight quotes";
    case 0x2013:
    case 0x2212: return "use the plain minus sign";
    default: return "put a value with such signs in 'quotes', and a declared name in `backticks`";
    }
}

static bool lex_sign(Lexer *lexer, Token *token)
{
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (string_starts_with(lexer->at, signs[i].written)) {
            take_until(lexer, lexer->at + strlen(signs[i].written));
            token->kind = TOKEN_SIGN;
            token->text = signs[i].meant;
            return true;
        }
    }
    const uint32_t code = take(lexer);
    diag_error(lexer->diag, token->position, "unexpected '%.*s' in an expression",
               (int)(lexer->at - token->start), token->start);
    diag_hint(lexer->diag, "%s", stray_hint(code));
    return false;
}

static bool lex_token(Lexer *lexer, Token *token)
{
    const char *real_end = end_of_real(lexer->at);
    if (real_end > lexer->at) {
        token->kind = TOKEN_REAL;
        token->text = string_slice(lexer->arena, lexer->at, (size_t)(real_end - lexer->at));
        take_until(lexer, real_end);
        return true;
    }
    if (string_starts_with(lexer->at, "r'") || string_starts_with(lexer->at, "r\""))
        return lex_quoted(lexer, token);
    if (is_name_character(peek(lexer->at))) {
        lex_word(lexer, token);
        return true;
    }
    return strchr("'\"`", *lexer->at) ? lex_quoted(lexer, token) : lex_sign(lexer, token);
}

Tokens lex_expression(Arena *arena, const Doc *scalar, Diagnostics *diag)
{
    Lexer lexer = {arena,
                   diag,
                   doc_text(scalar),
                   scalar->position,
                   scalar->verbatim,
                   scalar->kind == DOC_STRING ? scalar->written : NULL};
    catch_up(&lexer);
    Tokens tokens = {0};
    do {
        while (is_space(peek(lexer.at)))
            take(&lexer);
        Token token = {TOKEN_END, "", lexer.at, lexer.position};
        if (*lexer.at && !lex_token(&lexer, &token))
            return (Tokens){0};
        VEC_PUSH(arena, &tokens, token);
    } while (VEC_LAST(&tokens).kind != TOKEN_END);
    return tokens;
}
