#include "base/utf8.h"

#include <string.h>

static uint32_t decode(const unsigned char *bytes, size_t size)
{
    uint32_t code = size == 1 ? bytes[0] : bytes[0] & (0x7FU >> size);
    for (size_t i = 1; i < size; i++)
        code = code << 6 | (bytes[i] & 0x3FU);
    return code;
}

static size_t encoded_size(uint32_t code)
{
    return code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
}

size_t utf8_character_size(const char *string)
{
    const unsigned char *bytes = (const unsigned char *)string;
    if (bytes[0] < 0x80)
        return 1;
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4)
        return 0;
    const size_t size = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    for (size_t i = 1; i < size; i++)
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
    const uint32_t code = decode(bytes, size);
    const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return encoded_size(code) == size && !is_surrogate && code <= 0x10FFFF ? size : 0;
}

uint32_t utf8_next(const char **string)
{
    if (**string && !(**string & 0x80))
        return (uint32_t) * (*string)++;
    const size_t size = utf8_character_size(*string);
    const uint32_t code = size ? decode((const unsigned char *)*string, size) : UTF8_REPLACEMENT;
    *string += size ? size : 1;
    return code;
}

size_t utf8_blank_size(const char *string)
{
    enum { END_OF_DOS_FILE = 0x1A };
    if ((unsigned char)*string < 0x80)
        return *string == ' ' || (*string >= '\t' && *string <= '\r') || *string == END_OF_DOS_FILE;
    const char *after = string;
    const uint32_t code = utf8_next(&after);
    const bool is_blank = code == 0xA0 || (code >= 0x2000 && code <= 0x200B) || code == 0x2028 ||
                          code == 0x202F || code == 0x3000 || code == 0xFEFF;
    return is_blank ? (size_t)(after - string) : 0;
}

const char *utf8_after_blanks(const char *string)
{
    for (size_t size; (size = utf8_blank_size(string)) > 0;)
        string += size;
    return string;
}

void utf8_add(Text *text, uint32_t code)
{
    static const unsigned char lead[] = {0, 0, 0xC0, 0xE0, 0xF0};
    size_t left = encoded_size(code);
    text_add_char(text, (char)(lead[left] | code >> 6 * (left - 1)));
    while (--left > 0)
        text_add_char(text, (char)(0x80 | (code >> 6 * (left - 1) & 0x3F)));
}

size_t utf8_length(const char *string)
{
    size_t length = 0;
    for (; *string; length++)
        if (*string & 0x80)
            utf8_next(&string);
        else
            string++;
    return length;
}

const char *utf8_repaired(Arena *arena, const char *string)
{
    const char *rest = string;
    for (size_t size; *rest && (size = utf8_character_size(rest)) > 0;)
        rest += size;
    if (!*rest)
        return string;
    Text text = text_new(arena);
    text_add_bytes(&text, string, (size_t)(rest - string));
    while (*rest)
        utf8_add(&text, utf8_next(&rest));
    return text_string(&text);
}

const char *utf8_with_plain_spaces(Arena *arena, const char *string)
{
    if (!strstr(string, UTF8_NO_BREAK_SPACE))
        return string;
    Text text = text_new(arena);
    for (; *string; string++) {
        const bool is_no_break = string_starts_with(string, UTF8_NO_BREAK_SPACE);
        text_add_bytes(&text, is_no_break ? " " : string, 1);
        string += is_no_break;
    }
    return text_string(&text);
}

const char *utf8_without_controls(Arena *arena, const char *string)
{
    return utf8_excerpt(arena, string, SIZE_MAX);
}

const char *utf8_excerpt(Arena *arena, const char *string, size_t size)
{
    Text text = text_new(arena);
    for (size_t count = 0; *string && count < size; count++) {
        const uint32_t character = utf8_next(&string);
        utf8_add(&text, utf8_is_control(character) ? ' ' : character);
    }
    text_add(&text, *string ? "..." : "");
    return text_string(&text);
}
