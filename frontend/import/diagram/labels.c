/* The label of an arrow. It may be code, prose in any language, or both. */
#include "frontend/import/diagram/sketch.h"

#include "base/utf8.h"

#include <stdlib.h>
#include <string.h>

/* The length of a tag that only styles the text, or 0. */
static size_t tag_length(Arena *arena, const char *at)
{
    const char *name = at + 1 + (at[1] == '/');
    const size_t length = strcspn(name, " :/>=<");
    const size_t end = strcspn(name, "<>");
    const bool styles = *at == '<' && length < 8 && name[end] == '>' &&
                        (name[length] != ' ' || strchr("/cs", name[length + 1])) &&
                        word_is_any(string_lower(arena, string_slice(arena, name, length)),
                                    "b i u s br em strong small code span color size font back");
    return styles ? (size_t)(name - at) + end + 1 : 0;
}

/* Reads #35; or &lt; if one is there. */
static size_t add_entity(Text *text, const char *at)
{
    static const char *const named[][2] = {
        {"lt;", "<"}, {"gt;", ">"}, {"amp;", "&"}, {"quot;", "\""}, {"nbsp;", " "}};
    const char *name = at + (*at == '&' && at[1] == '#' ? 2 : 1);
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        if (string_starts_with(name, named[i][0])) {
            text_add(text, named[i][1]);
            return (size_t)(name - at) + strlen(named[i][0]);
        }
    }
    const size_t digits = strspn(name, DECIMAL_DIGITS);
    const unsigned long code = digits > 0 && name[digits] == ';' ? strtoul(name, NULL, 10) : 0;
    if (code < ' ' || code >= 0xD800)
        return 0;
    utf8_add(text, (uint32_t)code);
    return (size_t)(name - at) + digits + 1;
}

/* What is shown, with a line end for each break. */
static const char *shown(Arena *arena, const char *written)
{
    Text text = text_new(arena);
    for (const char *at = written; *at;) {
        size_t length = *at == '<'                 ? tag_length(arena, at)
                        : *at == '#' || *at == '&' ? add_entity(&text, at)
                                                   : 0;
        const bool is_escape = *at == '\\' && at[1] && strchr("nlr", at[1]);
        if (is_escape ||
            (length > 0 && *at == '<' && (at[1] | 0x20) == 'b' && (at[2] | 0x20) == 'r'))
            text_add_char(&text, '\n');
        length = is_escape || string_starts_with(at, "**") ? 2 : length;
        if (length == 0)
            text_add_char(&text, *at);
        at += length > 0 ? length : 1;
    }
    return text_string(&text);
}

static bool is_code(const char *text)
{
    return strchr(text, '=') || strstr(text, "()") || strstr(text, "++") || strstr(text, "--");
}

/* A slash within a word, as in `GET /home` or `on/off`, belongs to the event. */
static bool starts_action(const char *label, const char *slash)
{
    return slash == label || slash[1] == '\0' || utf8_blank_size(slash + 1) > 0 ||
           strchr(")]\n", slash[-1]) || is_code(slash + 1);
}

/* The first of the signs outside brackets that starts a part; or the end. */
static const char *next_part(const char *label, const char *from, const char *signs)
{
    size_t depth = 0;
    const char *at = from;
    for (; *at; at++) {
        if (depth == 0 && strchr(signs, *at) && (*at != '/' || starts_action(label, at)))
            break;
        depth += strchr("([{", *at) != NULL;
        depth -= depth > 0 && strchr(")]}", *at);
    }
    return at;
}

static const char *between(Arena *arena, const char *start, const char *end)
{
    return words_of(arena, start, (size_t)(end - start));
}

ArrowLabel label_read(Arena *arena, const char *text)
{
    const char *label = string_trim(arena, shown(arena, text));
    const size_t length = strlen(label);
    if (length > 1 && *label == '"' && strchr(label + 1, '"') == label + length - 1)
        label = string_slice(arena, label + 1, length - 2);
    const char *slash = next_part(label, label, "/");
    const char *opening = next_part(label, label, "[/");
    const char *closing = *opening == '[' ? next_part(label, opening + 1, "]") : slash;
    const char *action = *slash ? slash + 1 : "";
    if (closing >= slash)
        return (ArrowLabel){between(arena, label, slash), "", action};
    const char *event = string_format(arena, "%s %s", between(arena, label, opening),
                                      between(arena, closing + 1, slash));
    return (ArrowLabel){string_trim(arena, event), between(arena, opening + 1, closing), action};
}
