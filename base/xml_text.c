/* The part of reading XML that works on the bare text: finding the root's start tag,
 * and turning places in it into lines and columns. */
#include "base/xml_text.h"

#include "base/xml.h"

#include <string.h>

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
