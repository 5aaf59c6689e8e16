/* Reading and writing UTF-8. */
#ifndef BASE_UTF8_H
#define BASE_UTF8_H

#include "base/text.h"

enum { UTF8_REPLACEMENT = 0xFFFD };

#define UTF8_BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define UTF8_NO_BREAK_SPACE "\xC2\xA0"

/* The length of the well-formed character at `string`, or 0 if there is none. */
size_t utf8_character_size(const char *string);

/* Takes one character from a non-empty string. A stray byte reads as UTF8_REPLACEMENT. */
uint32_t utf8_next(const char **string);

/* The length of the white space character at `string`, or 0. That includes what pasting from a web
 * page leaves behind, such as a no-break space, and the end mark of DOS files. */
size_t utf8_blank_size(const char *string);

/* Past any such characters. */
const char *utf8_after_blanks(const char *string);

void utf8_add(Text *text, uint32_t code);
size_t utf8_length(const char *string);

/* The string with every stray byte replaced; the string itself if it has none. */
const char *utf8_repaired(Arena *arena, const char *string);

/* The same for no-break spaces. */
const char *utf8_with_plain_spaces(Arena *arena, const char *string);

static inline bool utf8_is_control(uint32_t code)
{
    return code < ' ' || (code >= 0x7F && code < 0xA0);
}

/* On one line and safe to send to a terminal: each control character becomes a space. */
const char *utf8_without_controls(Arena *arena, const char *string);

/* The same, and cut short with "..." after so many characters. */
const char *utf8_excerpt(Arena *arena, const char *string, size_t size);

#endif
