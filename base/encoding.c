#include "base/encoding.h"

#include "base/utf8.h"
#include "base/xml.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>
#include <uchardet.h>

#define WESTERN "WINDOWS-1252"

/* Fewer bytes in a row that are not UTF-8 are accents, on which uchardet is often wrong. */
enum { STRAYS_OF_A_WORD = 3, CHUNK_SIZE = 4096 };

static bool open_converter(const char *name, iconv_t *converter)
{
    *converter = iconv_open("UTF-8", name);
    return (intptr_t)*converter != -1;
}

bool encoding_is_known(const char *name)
{
    iconv_t converter;
    return *name && open_converter(name, &converter) && iconv_close(converter) == 0;
}

static size_t most_strays_in_a_row(Text bytes)
{
    size_t most = 0;
    for (size_t at = 0, run = 0; at < bytes.length;) {
        const size_t size = bytes.bytes[at] & 0x80 ? utf8_character_size(bytes.bytes + at) : 1;
        run = size ? 0 : run + 1;
        most = MAX(run, most);
        at += size ? size : 1;
    }
    return most;
}

static const char *detect(Arena *arena, Text bytes)
{
    uchardet_t detector = uchardet_new();
    uchardet_handle_data(detector, bytes.bytes, bytes.length);
    uchardet_data_end(detector);
    const char *name = string_copy(arena, uchardet_get_charset(detector));
    uchardet_delete(detector);
    const bool helps = !string_equal(name, "UTF-8") && !string_equal(name, "ISO-8859-1");
    return helps && encoding_is_known(name) ? name : WESTERN;
}

/* UTF-16 or UTF-32 by its mark, UTF-16 also by two ASCII characters; NULL for a binary file. */
static const char *wide_unicode(Arena *arena, Text bytes)
{
    const char *b = bytes.bytes, *name = detect(arena, (Text){.bytes = bytes.bytes, .length = 4});
    if (string_starts_with(name, "UTF-"))
        return name;
    return b[0] && !b[1] && b[2] && !b[3]   ? "UTF-16LE"
           : !b[0] && b[1] && !b[2] && b[3] ? "UTF-16BE"
                                            : NULL;
}

/* What cannot be converted becomes UTF8_REPLACEMENT, `unit` bytes at a time. */
static void convert(iconv_t converter, char *in, size_t in_left, size_t unit, Text *text)
{
    for (bool is_flushed = false; !is_flushed;) {
        char buffer[CHUNK_SIZE], *out = buffer;
        size_t out_left = sizeof buffer;
        is_flushed = in_left == 0;
        const bool stopped =
            iconv(converter, is_flushed ? NULL : &in, &in_left, &out, &out_left) == (size_t)-1 &&
            errno != E2BIG;
        text_add_bytes(text, buffer, (size_t)(out - buffer));
        if (stopped) {
            utf8_add(text, UTF8_REPLACEMENT);
            const size_t skipped = MIN(unit, in_left);
            in += skipped;
            in_left -= skipped;
        }
    }
}

static Text converted(Arena *arena, Text bytes, const char *name)
{
    /* What Windows and Java call Shift_JIS has more characters, and keeps the backslash. */
    const char *lower = string_lower(arena, name);
    const bool is_japanese = string_starts_with(lower, "shift") || string_equal(lower, "sjis");
    iconv_t converter;
    if (!open_converter(is_japanese                     ? "CP932"
                        : string_equal(lower, "gb2312") ? "GB18030"
                                                        : name,
                        &converter))
        runtime_out_of_memory(arena_runtime(arena));
    Text text = text_new(arena);
    if (!string_ends_with(lower, "1252"))
        convert(converter, bytes.bytes, bytes.length, string_starts_with(lower, "utf-16") ? 2 : 1,
                &text);
    else /* often only a line that was pasted into UTF-8 */
        for (size_t at = 0, size; at < bytes.length; at += size ? size : 1) {
            size = utf8_character_size(bytes.bytes + at);
            text_add_bytes(&text, bytes.bytes + at, size);
            if (size == 0)
                convert(converter, bytes.bytes + at, 1, 1, &text);
        }
    iconv_close(converter);
    return text;
}

/* A declaration of Unicode or ASCII says nothing that the bytes do not, and is often stale. */
static const char *declared_legacy(Arena *arena, Text bytes)
{
    const char *name = xml_declared_encoding(arena, bytes.bytes);
    const char *lower = string_lower(arena, name ? name : "");
    const bool is_legacy = !strstr(lower, "utf") && !strstr(lower, "ucs") &&
                           !strstr(lower, "unicode") && !strstr(lower, "ascii");
    return is_legacy && encoding_is_known(lower) ? name : NULL;
}

Text encoding_decode(Arena *arena, Text bytes, const char *chosen, const char **taken)
{
    *taken = NULL;
    if (bytes.length == 0)
        return bytes;
    if (strlen(bytes.bytes) < bytes.length) {
        const char *wide = bytes.length >= 4 ? wide_unicode(arena, bytes) : NULL;
        return wide || chosen ? converted(arena, bytes, wide ? wide : chosen) : bytes;
    }
    const size_t strays = most_strays_in_a_row(bytes);
    const bool is_ascii = strays == 0 && utf8_length(bytes.bytes) == bytes.length &&
                          !strchr(bytes.bytes, '\033'); /* with which ISO 2022 shifts */
    const char *declared = is_ascii ? NULL : declared_legacy(arena, bytes);
    if (strays == 0 && !declared)
        return bytes;
    *taken = chosen ? chosen : declared;
    if (!*taken)
        *taken = strays < STRAYS_OF_A_WORD ? WESTERN : detect(arena, bytes);
    return converted(arena, bytes, *taken);
}
