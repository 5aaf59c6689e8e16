#include "frontend/import/openapi/draft.h"

#include "base/doc_yaml.h"
#include "base/utf8.h"
#include "frontend/model/value.h"

#include <ctype.h>
#include <string.h>

enum { COMMENT_WIDTH = 100, LONGEST_NAME = 60, LINE_SEPARATOR = 0x2028, PARAGRAPH_SEPARATOR };

Draft draft_new(Api *api)
{
    Draft draft = {api->arena, api};
    for (const char *const *word = WORDS("all", "set", "record", "bool", "int", "string", "stale",
                                         "many", "ordered", "optional", "now");
         *word; word++)
        intern_string(draft.arena, &draft.names, *word);
    for (Index i = 0; i < api->listed_values.keys.count; i++)
        intern_string(draft.arena, &draft.names, intern_string_at(&api->listed_values, i));
    draft.new_name = draft_name(&draft, "new", false);
    draft.other_name = draft_name(&draft, "other", false);
    return draft;
}

static const char *in_camel_case(Arena *arena, const char *words, bool is_capitalised)
{
    const StringVec parts = string_split(arena, string_slug(arena, words, ' '), ' ');
    Text name = text_new(arena);
    for (size_t i = 0; i < parts.count && *parts.items[i] && name.length < LONGEST_NAME; i++) {
        const unsigned char first = (unsigned char)*parts.items[i];
        text_format(&name, "%c%.*s", i > 0 || is_capitalised ? toupper(first) : first, LONGEST_NAME,
                    parts.items[i] + 1);
    }
    return text_string(&name);
}

const char *draft_name(Draft *draft, const char *words, bool is_capitalised)
{
    Arena *arena = draft->arena;
    const char *name = in_camel_case(arena, words, is_capitalised);
    if (!is_plain_name(name))
        name = in_camel_case(arena, string_format(arena, "the %s", *name ? words : "thing"),
                             is_capitalised);
    return intern_fresh_name(arena, &draft->names, name, "");
}

static Declaration *add(Draft *draft, Declarations *section, const char *name, Doc *value)
{
    VEC_PUSH(draft->arena, section,
             ARENA_COPY(draft->arena, Declaration, (&(Declaration){name, value}), 1));
    return VEC_LAST(section);
}

Declaration *draft_declare(Draft *draft, Declarations *section, const char *words, Doc *value)
{
    return add(draft, section, draft_name(draft, words, true), value);
}

Declaration *draft_operation(Draft *draft, const char *name)
{
    Arena *arena = draft->arena;
    name = in_camel_case(arena, name, false);
    return add(draft, &draft->operations,
               intern_fresh_name(arena, &draft->operation_names, name, ""), doc_map(arena));
}

void draft_comment(Draft *draft, Declaration *declaration, const char *format, ...)
{
    Text text = text_new(draft->arena);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&text, format, arguments);
    va_end(arguments);
    string_vec_add_once(draft->arena, &declaration->comments, text_string(&text));
}

Doc *map_within(Doc *map, const char *key)
{
    return doc_get(map, key) ? doc_get(map, key) : doc_put_map(map, key);
}

/* Without anything that would end the line, or that YAML does not allow. */
static const char *fit_for_comment(Arena *arena, const char *text)
{
    Text fit = text_new(arena);
    while (*text) {
        const uint32_t code = utf8_next(&text);
        const bool is_unfit = utf8_is_control(code) || code == LINE_SEPARATOR ||
                              code == PARAGRAPH_SEPARATOR || (code | 1) == UINT16_MAX;
        utf8_add(&fit, is_unfit ? ' ' : code);
    }
    return text_string(&fit);
}

void comment_print(Text *out, const char *indent, const char *comment)
{
    const StringVec words = string_split(out->arena, fit_for_comment(out->arena, comment), ' ');
    for (size_t i = 0; i < words.count;) {
        const size_t start = out->length;
        text_format(out, "%s#", indent);
        do
            text_format(out, " %s", words.items[i++]);
        while (i < words.count && out->length - start + strlen(words.items[i]) < COMMENT_WIDTH);
        text_add_char(out, '\n');
    }
}

static void print_declaration(Text *out, const Declaration *declaration)
{
    Arena *arena = out->arena;
    for (size_t i = 0; i < declaration->comments.count; i++)
        comment_print(out, "  ", declaration->comments.items[i]);
    Doc *request = doc_get(declaration->value, "request");
    if (doc_count(request) == 1)
        *request = *doc_get(request, "send");
    Doc *entry = doc_map(arena);
    doc_put(entry, declaration->name, declaration->value);
    Text yaml = text_new(arena);
    doc_to_yaml(&yaml, entry);
    for (const char *line = text_string(&yaml); *line; line += strcspn(line, "\n") + 1) {
        const char *text = string_slice(arena, line, strcspn(line, "\n"));
        text_format(out, "  %s%s\n", declaration->is_disabled ? "# " : "",
                    declaration->is_disabled ? fit_for_comment(arena, text) : text);
    }
}

static void print_section(Text *out, const char *key, const Declarations *section)
{
    for (size_t i = 0; i < section->count; i++) {
        text_add_char(out, '\n');
        if (i == 0)
            text_format(out, "%s:\n", key);
        print_declaration(out, section->items[i]);
    }
}

void draft_print(Text *out, const Draft *draft)
{
    print_section(out, "types", &draft->types);
    print_section(out, "classes", &draft->classes);
    print_section(out, "operations", &draft->operations);
}
