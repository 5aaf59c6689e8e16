#include "frontend/import/dot/labels.h"

#include "base/utf8.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LAST_CODE_POINT = 0x10FFFF };

/* Each of these adds what stands at `at`, and returns what follows it. */

static const char *add_entity(Text *out, const char *at)
{
    static const char *const names[] = {"&amp;&",   "&lt;<",   "&gt;>",
                                        "&quot;\"", "&apos;'", "&nbsp; "};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const size_t length = strlen(names[i]) - 1;
        if (strncmp(at, names[i], length) == 0) {
            text_add(out, names[i] + length);
            return at + length;
        }
    }
    if (at[1] == '#') {
        const bool is_hex = at[2] == 'x';
        char *end;
        const unsigned long code = strtoul(at + 2 + is_hex, &end, is_hex ? 16 : 10);
        if (*end == ';' && code > 0 && code <= LAST_CODE_POINT) {
            utf8_add(out, (uint32_t)code);
            return end + 1;
        }
    }
    text_add_char(out, '&');
    return at + 1;
}

static const char *add_tag(Text *out, const char *at)
{
    if (strncasecmp(at, "<br", strlen("<br")) == 0 || strncasecmp(at, "</tr", strlen("</tr")) == 0)
        text_add_char(out, '\n');
    at += strcspn(at, ">");
    return at + (*at != '\0');
}

static const char *add_escape(Text *out, const char *at, const char *name)
{
    if (at[1] == 'N')
        text_add(out, name);
    else
        text_add_char(out, (char)(strchr("nlr", at[1]) ? '\n' : at[1]));
    return at + 2;
}

StringVec label_lines(Arena *arena, const DotAttributes *attributes, const char *name)
{
    DotAttribute label = dot_attribute(attributes, "label");
    if (!*label.value)
        label = dot_attribute(attributes, "xlabel");
    Text shown = text_new(arena);
    for (const char *at = label.value; *at;) {
        if (*at == '&')
            at = add_entity(&shown, at);
        else if (*at == '<' && label.is_markup)
            at = add_tag(&shown, at);
        else if (*at == '\\' && at[1] && !label.is_markup)
            at = add_escape(&shown, at, name);
        else if (*at++ == '\t' || (at[-1] == '\n' && label.is_markup))
            text_add_char(&shown, ' ');
        else
            text_add_char(&shown, at[-1]);
    }
    const char *text = utf8_repaired(arena, text_string(&shown));
    const StringVec all = string_split(arena, text, '\n');
    StringVec lines = {0};
    for (size_t i = 0; i < all.count; i++)
        if (*all.items[i])
            VEC_PUSH(arena, &lines, all.items[i]);
    return lines;
}

const char *label_slash(const char *line, bool may_be_bare)
{
    const char *bare = NULL;
    size_t depth = 0;
    for (const char *at = line; *at; at++) {
        depth += strchr("([{", *at) != NULL;
        depth -= depth > 0 && strchr(")]}", *at);
        if (*at != '/' || depth > 0)
            continue;
        if (at > line && at[-1] == ' ' && (at[1] == ' ' || !at[1]))
            return at;
        bare = bare ? bare : at;
    }
    return may_be_bare ? bare : NULL;
}
