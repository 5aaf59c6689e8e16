/* Strings, and a buffer to build them in. All text is UTF-8. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/vec.h"

#include <stdarg.h>
#include <stdbool.h>

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

typedef struct {
    Arena *arena;
    char *bytes;
    size_t length, capacity;
} Text;

Text text_new(Arena *arena);
void text_add(Text *text, const char *string);
void text_add_bytes(Text *text, const char *bytes, size_t size);
void text_add_char(Text *text, char c);
void text_repeat(Text *text, char c, size_t count);
void text_format(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vformat(Text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
void text_truncate(Text *text, size_t length);

/* What was added so far. It lives as long as the arena, provided that nothing more is added. */
const char *text_string(const Text *text);

const char *string_copy(Arena *arena, const char *string);
const char *string_slice(Arena *arena, const char *start, size_t length);
const char *string_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
const char *string_join(Arena *arena, const StringVec *parts, const char *separator);
const char *string_trim(Arena *arena, const char *string);
const char *string_lower(Arena *arena, const char *string); /* ASCII letters only */

/* The trimmed parts between separators, empty ones included. */
StringVec string_split(Arena *arena, const char *string, char separator);

bool string_equal(const char *a, const char *b);
bool string_starts_with(const char *string, const char *prefix);
bool string_ends_with(const char *string, const char *suffix);

/* The whole string must be the number: decimal, with an optional sign. */
bool string_to_integer(const char *string, int64_t *number);
bool string_to_real(const char *string, double *number);

/* "1 state", "2 states". */
const char *string_counted(Arena *arena, uint64_t count, const char *noun);

/* The words of a name in lower-case ASCII, for languages that allow no more: "addHotel" gives
 * "add_hotel", "Côte d'Or" gives "cote_d_or". It may be empty or start with a digit, and different
 * names may give the same. */
const char *string_slug(Arena *arena, const char *name, char separator);

#endif
