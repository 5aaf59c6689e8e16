#include "base/yaml_text.h"

#include "base/doc_read.h"
#include "base/utf8.h"

#include <string.h>

enum { LONGEST_FLOW = 84, DEEPEST_FLOW = 2 };

const char *yaml_syntax_hint(const char *problem, const char *line)
{
    if (string_starts_with(line, "```"))
        return "remove the fences of the Markdown code block";
    if (memchr(line, '\t', strspn(line, " \t")))
        return "YAML is indented with spaces, not tabs";
    if (strstr(problem, "expected ','") || strstr(problem, "unexpected ':'"))
        return "close each { and [; inside them, quote a value that has a comma, colon or bracket";
    if (strstr(problem, "mapping values are not allowed"))
        return "check the indentation, and quote a value that contains ': '";
    if (strstr(problem, "tag") || strstr(line, ": !"))
        return "YAML takes a leading '!' for a tag; write 'not x'";
    if (strstr(problem, "expected ':'"))
        return "a key needs a colon and a space after it";
    return "check the indentation, and quote a whole value that starts with a quote, a bracket or "
           "another sign";
}

bool yaml_leaves_parenthesis_open(const char *text)
{
    long open = 0;
    for (; *text; text++)
        open += (*text == '(') - (*text == ')');
    return open > 0;
}

const char *yaml_with_plain_blanks(Arena *arena, const char *yaml)
{
    if (!strstr(yaml, UTF8_NO_BREAK_SPACE))
        return yaml;
    Text text = text_new(arena);
    for (char quote = 0, last = '\n'; *yaml; yaml++) {
        const bool may_start = strchr("\n :-,[{", last);
        const bool is_blank = !quote && string_starts_with(yaml, UTF8_NO_BREAK_SPACE) &&
                              (may_start || strchr("#,]}", yaml[2]) || utf8_blank_size(yaml + 2));
        if (*yaml == quote || *yaml == '\n')
            quote = 0;
        else if (!quote && may_start && strchr("'\"", *yaml))
            quote = *yaml;
        text_add_bytes(&text, is_blank ? " " : yaml, 1);
        last = text.bytes[text.length - 1];
        yaml += is_blank;
    }
    return text_string(&text);
}

bool yaml_needs_quotes(const char *text)
{
    return !*text || string_equal(text, "<<") || strchr(text, '\n') ||
           strstr(text, UTF8_NO_BREAK_SPACE) || yaml_leaves_parenthesis_open(text) ||
           strchr("'`", *text);
}

/* The width of the node on one line, or more than LONGEST_FLOW if it reads better in a block. */
static size_t flow_width(const Doc *doc, size_t depth)
{
    const char *text = doc_text(doc);
    if (doc->kind == DOC_NULL) /* left empty, which only a block allows */
        return LONGEST_FLOW + 1;
    if (text)
        return strpbrk(text, ",[]{}'\"\n") ? LONGEST_FLOW + 1 : strlen(text);
    if (depth == DEEPEST_FLOW && doc_count(doc) > 0)
        return LONGEST_FLOW + 1;
    size_t width = 2;
    for (size_t i = 0; i < doc_count(doc) && width <= LONGEST_FLOW; i++) {
        const DocEntry *entry = &doc->entries.items[i];
        width +=
            (entry->key ? strlen(entry->key) + 2 : 0) + flow_width(entry->value, depth + 1) + 2;
    }
    return width;
}

bool yaml_fits_one_line(const Doc *doc)
{
    return flow_width(doc, 0) <= LONGEST_FLOW;
}
