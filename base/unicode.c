#include "base/unicode.h"

#include <string.h>
#include <unicode/ucasemap.h>
#include <unicode/uchar.h>

enum { MOST_GROWTH = 3 }; /* in bytes, of a character whose case is changed */

typedef int32_t CaseMapping(const UCaseMap *, char *, int32_t, const char *, int32_t, UErrorCode *);

static void add_mapped(Text *out, const char *string, CaseMapping *mapping)
{
    const size_t start = out->length, size = strlen(string);
    text_repeat(out, ' ', MOST_GROWTH * size + 1);
    UErrorCode status = U_ZERO_ERROR;
    UCaseMap *map = ucasemap_open("", 0, &status);
    const int32_t written = mapping(map, out->bytes + start, (int32_t)(out->length - start), string,
                                    (int32_t)size, &status);
    ucasemap_close(map);
    if (U_FAILURE(status))
        runtime_out_of_memory(arena_runtime(out->arena));
    text_truncate(out, start + (size_t)written);
}

void unicode_add_lower(Text *out, const char *string)
{
    add_mapped(out, string, ucasemap_utf8ToLower);
}

void unicode_add_upper(Text *out, const char *string)
{
    add_mapped(out, string, ucasemap_utf8ToUpper);
}

uint32_t unicode_upper(uint32_t code)
{
    return (uint32_t)u_toupper((UChar32)code);
}

bool unicode_is_space(uint32_t code)
{
    return u_isspace((UChar32)code);
}

int unicode_digit_value(uint32_t code)
{
    return u_charDigitValue((UChar32)code);
}
