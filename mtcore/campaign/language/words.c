#include "mtcore/campaign/language/words.h"

#include "base/utf8.h"

#include <ctype.h>
#include <string.h>

void excerpt_advance(Excerpt *excerpt, size_t bytes)
{
    if (excerpt->is_verbatim)
        excerpt->position = position_after(excerpt->position, excerpt->start, bytes);
    excerpt->start += bytes;
}

static bool is_keyword(const char *text)
{
    static const char *const keywords[] = {"after", "always", "and",     "as",         "before",
                                           "count", "each",   "else",    "eventually", "finally",
                                           "for",   "if",     "implies", "in",         "initially",
                                           "is",    "never",  "next",    "not",        "or",
                                           "such",  "that",   "there",   "until",      "where"};
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (string_equal(text, keywords[i]))
            return true;
    return false;
}

static bool is_letter(const char *at)
{
    return isalnum((unsigned char)*at) || *at == '_' || (*at & 0x80 && utf8_blank_size(at) == 0);
}

static size_t name_length(const char *start, const char *end)
{
    const char *at = start + (*start == '?');
    bool is_number = at == start;
    for (; at < end; at++) {
        const bool joins = *at == '-' && !is_number && at + 1 < end && is_letter(at + 1);
        if (!is_letter(at) && !joins)
            break;
        is_number &= isdigit((unsigned char)*at) != 0;
    }
    return (size_t)(at - start);
}

bool phrase_is_name(const char *text)
{
    const size_t length = strlen(text);
    return name_length(text, text + length) == length && strspn(text, "0123456789") < length &&
           !is_keyword(text);
}

static size_t sign_length(const char *start, const char *end)
{
    static const char *const pairs[] = {"==", "!=", "<>", "<=", ">=", "//", "..", "&&", "||"};
    for (size_t i = 0; end - start >= 2 && i < COUNT_OF(pairs); i++)
        if (string_starts_with(start, pairs[i]))
            return 2;
    return 1;
}

Word word_take(Arena *arena, Excerpt *text)
{
    while (text->start < text->end && utf8_blank_size(text->start) > 0)
        excerpt_advance(text, utf8_blank_size(text->start));
    const char *start = text->start;
    Word word = {WORD_END, "", *text};
    if (start == text->end)
        return word;
    const bool is_quote = *start == '\'' || *start == '"';
    const char *closing =
        is_quote ? memchr(start + 1, *start, (size_t)(text->end - start - 1)) : NULL;
    size_t length = name_length(start, text->end);
    if (closing) {
        length = (size_t)(closing + 1 - start);
        word = (Word){WORD_QUOTED, string_slice(arena, start + 1, length - 2), *text};
    } else if (length == 0) {
        length = sign_length(start, text->end);
        word = (Word){WORD_SIGN, string_slice(arena, start, length), *text};
    } else {
        word.text = string_slice(arena, start, length);
        word.kind = is_keyword(word.text) ? WORD_KEYWORD : WORD_NAME;
        if (strspn(word.text, "0123456789") == length)
            word.kind = WORD_NUMBER;
    }
    excerpt_advance(text, length);
    word.written.end = text->start;
    word.is_called = text->start < text->end && *text->start == '(';
    return word;
}
