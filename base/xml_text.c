/* The part of reading XML that works on the bare text: decoding it, finding the root's start tag,
 * and turning places in it into lines and columns. */
#include "base/xml_text.h"

#include "base/xml.h"

#include <iconv.h>
#include <string.h>

enum { MOST_UTF8_BYTES = 4 };

Position xml_cursor_advance(XmlCursor *cursor, const char *to)
{
    if (cursor->at < to) {
        cursor->position = position_after(cursor->position, cursor->at, (size_t)(to - cursor->at));
        cursor->at = to;
    }
    return cursor->position;
}

/* tag = '<' name { name '=' quoted }. The value of the named attribute, past its quote, or NULL. */
static const char *find_value(const char *tag, const char *name)
{
    const char *at = tag + strcspn(tag, XML_BLANKS ">");
    for (;;) {
        at += strspn(at, XML_BLANKS);
        const bool is_wanted =
            strcspn(at, XML_BLANKS "=") == strlen(name) && string_starts_with(at, name);
        at += strcspn(at, "\"'>");
        const char *end = *at == '"' || *at == '\'' ? strchr(at + 1, *at) : NULL;
        if (!end || is_wanted)
            return end ? at + 1 : NULL;
        at = end + 1;
    }
}

Position xml_attribute_position(const XmlElement *element, const char *name)
{
    const char *value = find_value(element->tag, name);
    XmlCursor cursor = {element->tag, element->position};
    return value ? xml_cursor_advance(&cursor, value) : element->position;
}

/* Decoding. */

static const Source *convert(Arena *arena, const Source *source, iconv_t converter,
                             const char *encoding, Diagnostics *diag)
{
    size_t in_left = source->raw_size;
    size_t out_left = in_left * MOST_UTF8_BYTES;
    Arena *scratch = arena_new(arena);
    char *in = ARENA_COPY(scratch, char, source->raw, in_left);
    char *text = ARENA_ARRAY(scratch, char, out_left + 1);
    char *out = text;
    const bool converted = iconv(converter, &in, &in_left, &out, &out_left) != (size_t)-1;
    const Source *decoded = source_from_string(arena, source->path, text);
    arena_destroy(scratch);
    if (converted)
        return decoded;
    const Position at = source_position(decoded, decoded->length);
    diag_error(diag, (Position){source, at.line, at.column},
               "this byte is not %s, which the file declares as its encoding", encoding);
    diag_hint(diag, "correct the encoding on the first line, or save the file as UTF-8");
    return NULL;
}

/* Source has dealt with Unicode and Windows-1252, and with files that were saved again as UTF-8
 * under their old declaration, if they have a byte order mark. */
static bool is_decoded_already(const Source *source, const char *encoding)
{
    return !string_starts_with(source->raw, "<?xml") || string_starts_with(encoding, "utf") ||
           string_starts_with(encoding, "ucs") || string_ends_with(encoding, "ascii") ||
           string_ends_with(encoding, "1252") || string_equal(encoding, "unicode");
}

/* What Windows and Java call Shift_JIS has more characters, and keeps the backslash. */
static const char *converter_name(const char *encoding)
{
    const bool is_japanese = string_starts_with(encoding, "shift") ||
                             string_equal(encoding, "sjis") || string_equal(encoding, "ms932");
    return is_japanese ? "CP932" : string_equal(encoding, "gb2312") ? "GB18030" : encoding;
}

const Source *xml_decode(Arena *arena, const Source *source, Diagnostics *diag)
{
    const char *value =
        string_starts_with(source->text, "<?xml") ? find_value(source->text, "encoding") : NULL;
    if (!value)
        return source;
    const char *declared = string_slice(arena, value, strcspn(value, "\"'"));
    const char *encoding = string_lower(arena, declared);
    if (is_decoded_already(source, encoding))
        return source;
    iconv_t converter = iconv_open("UTF-8", converter_name(encoding));
    if ((intptr_t)converter == -1) {
        diag_error(diag, source_position(source, (size_t)(value - source->text)),
                   "the encoding '%s' is unknown", declared);
        diag_hint(diag, "save the file as UTF-8");
        return NULL;
    }
    const Source *decoded = convert(arena, source, converter, declared, diag);
    iconv_close(converter);
    return decoded;
}

/* Sniffing. */

bool xml_is_likely(const Source *source)
{
    const char *at = source->text + strspn(source->text, XML_BLANKS);
    return at[0] == '<' && at[1] != '<'; /* YAML can start with "<<" */
}

/* Past the '<' of the first start tag, or NULL. */
static const char *root_tag(const Source *source)
{
    const char *at = xml_is_likely(source) ? strchr(source->text, '<') : NULL;
    while (at && (at[1] == '?' || at[1] == '!')) {
        at = string_starts_with(at, "<!--") ? strstr(at, "-->") : at + 1;
        at = at ? strchr(at, '<') : NULL;
    }
    return at ? at + 1 : NULL;
}

bool xml_root_is(const Source *source, const char *name)
{
    const char *start = root_tag(source);
    if (!start)
        return false;
    const char *end = start + strcspn(start, XML_BLANKS "/>");
    const char *colon = memchr(start, ':', (size_t)(end - start));
    start = colon ? colon + 1 : start;
    return (size_t)(end - start) == strlen(name) && string_starts_with(start, name);
}

bool xml_root_mentions(const Source *source, const char *text)
{
    for (const char *at = root_tag(source); at && *at && *at != '>'; at++)
        if (string_starts_with(at, text))
            return true;
    return false;
}
