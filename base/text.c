#include "base/text.h"

#include "base/utf8.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Text text_new(Arena *arena)
{
    return (Text){.arena = arena};
}

/* Lengthens the text by `size` bytes and returns them, for the caller to fill. */
static inline char *extend(Text *text, size_t size)
{
    const size_t needed = text->length + size + 1;
    if (needed > text->capacity)
        text->bytes = vec_grow(text->arena, text->bytes, &text->capacity, needed, 1);
    char *gap = text->bytes + text->length;
    text->length += size;
    gap[size] = '\0';
    return gap;
}

void text_add_bytes(Text *text, const char *bytes, size_t size)
{
    if (size > 0)
        memcpy(extend(text, size), bytes, size);
}

void text_add(Text *text, const char *string)
{
    text_add_bytes(text, string, strlen(string));
}

void text_add_char(Text *text, char c)
{
    *extend(text, 1) = c;
}

void text_repeat(Text *text, char c, size_t count)
{
    memset(extend(text, count), c, count);
}

void text_vformat(Text *text, const char *format, va_list arguments)
{
    char short_result[256];
    va_list first_try;
    va_copy(first_try, arguments);
    const int length = vsnprintf(short_result, sizeof short_result, format, first_try);
    va_end(first_try);
    if (length < 0)
        runtime_out_of_memory(arena_runtime(text->arena));
    if ((size_t)length < sizeof short_result)
        text_add_bytes(text, short_result, (size_t)length);
    else
        vsnprintf(extend(text, (size_t)length), (size_t)length + 1, format, arguments);
}

void text_format(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, format, arguments);
    va_end(arguments);
}

void text_truncate(Text *text, size_t length)
{
    if (length < text->length) {
        text->length = length;
        text->bytes[length] = '\0';
    }
}

const char *text_string(const Text *text)
{
    return text->bytes ? text->bytes : "";
}

const char *string_slice(Arena *arena, const char *start, size_t length)
{
    char *slice = ARENA_ARRAY(arena, char, length + 1);
    return length > 0 ? memcpy(slice, start, length) : slice;
}

const char *string_copy(Arena *arena, const char *string)
{
    return string_slice(arena, string, strlen(string));
}

const char *string_format(Arena *arena, const char *format, ...)
{
    Text text = text_new(arena);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&text, format, arguments);
    va_end(arguments);
    return text_string(&text);
}

const char *string_join(Arena *arena, const StringVec *parts, const char *separator)
{
    Text text = text_new(arena);
    for (size_t i = 0; i < parts->count; i++) {
        text_add(&text, i > 0 ? separator : "");
        text_add(&text, parts->items[i]);
    }
    return text_string(&text);
}

static const char *trimmed_slice(Arena *arena, const char *start, const char *end)
{
    while (start < end && utf8_blank_size(start) > 0)
        start += utf8_blank_size(start);
    for (const char *last = end; last > start;) {
        last--;
        if (utf8_blank_size(last) == (size_t)(end - last))
            end = last;
        else if (utf8_character_size(last) > 0)
            break;
    }
    return string_slice(arena, start, (size_t)(end - start));
}

const char *string_trim(Arena *arena, const char *string)
{
    return trimmed_slice(arena, string, string + strlen(string));
}

const char *string_lower(Arena *arena, const char *string)
{
    char *lower = ARENA_COPY(arena, char, string, strlen(string) + 1);
    for (char *c = lower; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    return lower;
}

StringVec string_split(Arena *arena, const char *string, char separator)
{
    StringVec parts = {0};
    for (const char *end; (end = strchr(string, separator)); string = end + 1)
        VEC_PUSH(arena, &parts, trimmed_slice(arena, string, end));
    VEC_PUSH(arena, &parts, string_trim(arena, string));
    return parts;
}

bool string_equal(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

bool string_starts_with(const char *string, const char *prefix)
{
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool string_ends_with(const char *string, const char *suffix)
{
    const size_t length = strlen(string);
    const size_t suffix_length = strlen(suffix);
    return length >= suffix_length && string_equal(string + length - suffix_length, suffix);
}

bool string_to_integer(const char *string, int64_t *number)
{
    char *end;
    errno = 0;
    *number = strtoll(string, &end, 10);
    return end != string && *end == '\0' && errno == 0 && !isspace((unsigned char)*string);
}

bool string_to_real(const char *string, double *number)
{
    char *end;
    *number = strtod(string, &end);
    return end != string && *end == '\0' && isfinite(*number) && !strpbrk(string, " \t\nxX");
}

const char *string_counted(Arena *arena, uint64_t count, const char *noun)
{
    const char *plural = string_ends_with(noun, "s") || string_ends_with(noun, "ch") ? "es" : "s";
    return string_format(arena, "%" PRIu64 " %s%s", count, noun, count == 1 ? "" : plural);
}

/* The ASCII letter or digit that stands for a code point, or 0. */
static int plain_character(uint32_t code)
{
    static const char latin[] =
        "AAAAAAACEEEEIIIIDNOOOOO\0OUUUUYTsaaaaaaaceeeeiiiidnooooo\0ouuuuyty";
    if (code >= 0xC0 && code <= 0xFF)
        return latin[code - 0xC0];
    return code < 0x80 && isalnum((int)code) ? (int)code : 0;
}

const char *string_slug(Arena *arena, const char *name, char separator)
{
    Text slug = text_new(arena);
    int previous = 0;
    while (*name) {
        const int c = plain_character(utf8_next(&name));
        const bool starts_word = previous == 0 || (isupper(c) && islower(previous));
        if (c != 0 && starts_word && slug.length > 0)
            text_add_char(&slug, separator);
        if (c != 0)
            text_add_char(&slug, (char)tolower(c));
        previous = c;
    }
    return text_string(&slug);
}
