#include "base/source.h"

#include "base/diag.h"
#include "base/files.h"
#include "base/utf8.h"

#include <errno.h>
#include <string.h>

typedef enum { ENCODING_BYTES, ENCODING_UTF16_LE, ENCODING_UTF16_BE } Encoding;

enum { BYTE_ORDER_MARK = 0xFEFF };

/* Without a byte order mark, UTF-16 shows itself by starting with two ASCII characters. */
static Encoding guess_encoding(const unsigned char *raw, size_t size)
{
    if (size < 2 || size % 2 != 0)
        return ENCODING_BYTES;
    const bool two = size >= 4;
    if ((raw[0] == 0xFF && raw[1] == 0xFE) || (two && raw[0] && !raw[1] && raw[2] && !raw[3]))
        return ENCODING_UTF16_LE;
    if ((raw[0] == 0xFE && raw[1] == 0xFF) || (two && !raw[0] && raw[1] && !raw[2] && raw[3]))
        return ENCODING_UTF16_BE;
    return ENCODING_BYTES;
}

static uint32_t windows_1252(unsigned char byte)
{
    static const uint16_t from_0x80[32] = {
        0x20AC, 0xFFFD, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0xFFFD, 0x017D, 0xFFFD, 0xFFFD, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0xFFFD, 0x017E, 0x0178};
    return byte < 0xA0 ? from_0x80[byte - 0x80] : byte;
}

static uint32_t utf16_unit(const char *at, Encoding encoding)
{
    const unsigned char *bytes = (const unsigned char *)at;
    const int high = encoding == ENCODING_UTF16_LE;
    return (uint32_t)bytes[high] << 8 | bytes[1 - high];
}

static uint32_t next_character(const char **at, const char *end, Encoding encoding)
{
    if (encoding == ENCODING_BYTES)
        return utf8_character_size(*at) ? utf8_next(at) : windows_1252((unsigned char)*(*at)++);
    const uint32_t first = utf16_unit(*at, encoding);
    *at += 2;
    if (first < 0xD800 || first > 0xDFFF)
        return first;
    const uint32_t second = *at < end ? utf16_unit(*at, encoding) : 0;
    if (first > 0xDBFF || second < 0xDC00 || second > 0xDFFF)
        return UTF8_REPLACEMENT;
    *at += 2;
    return 0x10000 + ((first - 0xD800) << 10) + (second - 0xDC00);
}

static bool needs_no_decoding(const char *raw, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if ((unsigned char)raw[i] >= 0x80 || raw[i] == '\r' || raw[i] == '\0')
            return false;
    return true;
}

/* Ends after the first NUL, since that is an error. */
static Text decode(Arena *arena, const char *raw, size_t size)
{
    const Encoding encoding = guess_encoding((const unsigned char *)raw, size);
    Text text = text_new(arena);
    uint32_t previous = ' ';
    for (const char *at = raw; at < raw + size && previous != 0;) {
        const uint32_t code = next_character(&at, raw + size, encoding);
        const bool is_mark = code == BYTE_ORDER_MARK && text.length == 0;
        if (!is_mark && !(code == '\n' && previous == '\r'))
            utf8_add(&text, code == '\r' ? '\n' : code);
        previous = code;
    }
    return text;
}

static const Source *source_new(Arena *arena, const char *path, const char *raw, size_t size)
{
    Source *source = ARENA_NEW(arena, Source);
    *source = (Source){string_copy(arena, path), raw, size, raw, size};
    if (!needs_no_decoding(raw, size)) {
        const Text text = decode(arena, raw, size);
        source->text = text_string(&text);
        source->length = text.length;
    }
    return source;
}

static const char *binary_hint(const Source *source)
{
    static const char utf32_marks[][4] = {{'\xFF', '\xFE', 0, 0}, {0, 0, '\xFE', '\xFF'}};
    for (size_t i = 0; i < COUNT_OF(utf32_marks) && source->raw_size >= sizeof *utf32_marks; i++)
        if (memcmp(source->raw, utf32_marks[i], sizeof *utf32_marks) == 0)
            return "it is in UTF-32; save it as UTF-8";
    if (string_starts_with(source->raw, "PK\3\4") || string_starts_with(source->raw, "\x1F\x8B"))
        return "it is an archive; unpack it, or export its contents as text";
    return "export it as text";
}

static bool is_text(const Source *source, Diagnostics *diag)
{
    const size_t before_nul = strlen(source->text);
    if (before_nul < source->length) {
        diag_error(diag, source_position(source, before_nul),
                   "this is not a text file: it has a NUL byte");
        diag_hint(diag, "%s", binary_hint(source));
        return false;
    }
    if (string_starts_with(source->text, "version https://git-lfs")) {
        diag_error(diag, (Position){source, 1, 1}, "this is only Git's pointer to a large file");
        diag_hint(diag, "fetch the file itself with 'git lfs pull'");
        return false;
    }
    return true;
}

const Source *source_read(Arena *arena, const char *path, Position named_at, Diagnostics *diag)
{
    Text raw = text_new(arena);
    const int error = file_read(path, (size_t)SOURCE_MAX_MEGABYTES << 20, &raw);
    if (error == EFBIG)
        diag_error(diag, named_at, "'%s' is larger than the limit of %d MB", path,
                   SOURCE_MAX_MEGABYTES);
    else if (error != 0)
        diag_error(diag, named_at, "cannot read '%s': %s", path, strerror(error));
    if (error != 0)
        return NULL;

    const Source *source = source_new(arena, path, text_string(&raw), raw.length);
    return is_text(source, diag) ? source : NULL;
}

const Source *source_from_string(Arena *arena, const char *name, const char *text)
{
    return source_new(arena, name, string_copy(arena, text), strlen(text));
}

Position source_position(const Source *source, size_t offset)
{
    Position position = {source, 1, 1};
    for (const char *at = source->text; at < source->text + offset && *at;) {
        if (utf8_next(&at) == '\n')
            position = (Position){source, position.line + 1, 1};
        else
            position.column++;
    }
    return position;
}

const char *source_line(Arena *arena, const Source *source, uint32_t line)
{
    const char *start = line > 0 ? source->text : NULL;
    for (; start && line > 1; line--) {
        start = strchr(start, '\n');
        start = start ? start + 1 : NULL;
    }
    return start ? string_slice(arena, start, strcspn(start, "\n")) : NULL;
}
