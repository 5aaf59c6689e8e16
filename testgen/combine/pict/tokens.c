#include "testgen/combine/pict/tokens.h"

#include "base/utf8.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static void advance(PictScanner *scanner, size_t bytes)
{
    if (!scanner->stays_put)
        scanner->position = position_after(scanner->position, scanner->at, bytes);
    scanner->at += bytes;
}

static void skip_blanks(PictScanner *scanner)
{
    while (utf8_blank_size(scanner->at) > 0 || *scanner->at == '#')
        advance(scanner,
                *scanner->at == '#' ? strcspn(scanner->at, "\n") : utf8_blank_size(scanner->at));
}

static PictToken take(PictScanner *scanner, PictTokenKind kind, size_t length)
{
    const PictToken token = {kind, string_slice(scanner->arena, scanner->at, length),
                             scanner->position};
    advance(scanner, length);
    return token;
}

/* A backslash before a quote, a closing bracket or itself stands for that character. */
static PictToken take_enclosed(PictScanner *scanner, PictTokenKind kind, char closing)
{
    Text text = text_new(scanner->arena);
    const char *end = scanner->at + 1;
    for (; *end && *end != '\n' && *end != closing; end++) {
        end += *end == '\\' && end[1] && strchr("\"]\\", end[1]);
        text_add_char(&text, *end);
    }
    if (*end != closing) {
        diag_error(scanner->diag, scanner->position, "this %c is not closed", *scanner->at);
        diag_hint(scanner->diag, "add %c on the same line", closing);
        return take(scanner, PICT_BROKEN, 1);
    }
    const PictToken token = {kind, text_string(&text), scanner->position};
    advance(scanner, (size_t)(end + 1 - scanner->at));
    return token;
}

static bool is_word_character(const char *at)
{
    return isalnum((unsigned char)*at) || *at == '_' || (*at & 0x80 && utf8_blank_size(at) == 0);
}

static size_t number_length(const char *text)
{
    if (!isdigit((unsigned char)*text) && !strchr("+-.", *text))
        return 0;
    char *end;
    (void)strtod(text, &end);
    return (size_t)(end - text);
}

PictToken pict_next_token(PictScanner *scanner)
{
    skip_blanks(scanner);
    const char *at = scanner->at;
    if (*at == '\0')
        return take(scanner, PICT_END, 0);
    if (*at == '[')
        return take_enclosed(scanner, PICT_PARAMETER, ']');
    if (*at == '"')
        return take_enclosed(scanner, PICT_STRING, '"');
    if (number_length(at) > 0)
        return take(scanner, PICT_NUMBER, number_length(at));
    size_t length = 0;
    while (is_word_character(at + length))
        length++;
    if (length > 0)
        return take(scanner, PICT_WORD, length);
    length = strspn(at, "<>=!&|");
    return take(scanner, PICT_SYMBOL, length > 0 ? length : 1);
}

PictToken pict_next_argument(PictScanner *scanner)
{
    skip_blanks(scanner);
    if (*scanner->at == '[')
        return pict_next_token(scanner);
    PictToken token = take(scanner, PICT_PARAMETER, strcspn(scanner->at, ");\n"));
    token.text = string_trim(scanner->arena, token.text);
    return token;
}
