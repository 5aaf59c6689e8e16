/* Each node knows its width on one line, so one pass decides every break. */
#include "pddl/layout.h"

#include "base/utf8.h"

#include <string.h>

enum { LINE_WIDTH = 100, INDENT = 2, DEEPEST_ALIGNMENT = 60 };

Layout *layout_word(Arena *arena, const char *word)
{
    Layout *layout = ARENA_NEW(arena, Layout);
    layout->head = word;
    layout->width = strlen(word);
    return layout;
}

Layout *layout_phrase(Arena *arena, const char *head, LayoutStyle style)
{
    Layout *layout = layout_word(arena, head);
    layout->is_list = true;
    layout->style = style;
    return layout;
}

Layout *layout_list(Arena *arena, const char *head, LayoutStyle style)
{
    Layout *layout = layout_phrase(arena, head, style);
    layout->has_parentheses = true;
    layout->width += strlen("()");
    return layout;
}

static bool has_space_before(const Layout *list, size_t part)
{
    return part > 0 || *list->head;
}

Layout *layout_add(Arena *arena, Layout *list, const Layout *part)
{
    list->width += has_space_before(list, list->parts.count) + part->width;
    VEC_PUSH(arena, &list->parts, part);
    return list;
}

void layout_print_line(Text *out, const Layout *layout)
{
    text_add(out, layout->has_parentheses ? "(" : "");
    text_add(out, layout->head);
    for (size_t i = 0; i < layout->parts.count; i++) {
        text_add(out, has_space_before(layout, i) ? " " : "");
        layout_print_line(out, layout->parts.items[i]);
    }
    text_add(out, layout->has_parentheses ? ")" : "");
}

typedef struct {
    Text *out;
    size_t line_start;
} Page;

static size_t column_of(const Page *page)
{
    return page->out->length - page->line_start;
}

static void start_line(Page *page, size_t indent)
{
    text_add_char(page->out, '\n');
    page->line_start = page->out->length;
    text_repeat(page->out, ' ', indent);
}

/* Whatever some program might take for a line end becomes a space or starts a new comment line. */
static void print_comment(Page *page, const char *comment, size_t indent)
{
    bool starts_line = true;
    text_add_char(page->out, ';');
    while (comment[strspn(comment, " \n")]) {
        const uint32_t code = utf8_next(&comment);
        const bool is_blank =
            code <= ' ' || (code >= 0x7F && code <= 0x9F) || code == 0x2028 || code == 0x2029;
        if (code == '\n' || (is_blank && column_of(page) + strcspn(comment, " \n") >= LINE_WIDTH)) {
            start_line(page, indent);
            text_add_char(page->out, ';');
            starts_line = true;
            continue;
        }
        text_add(page->out, starts_line ? " " : "");
        utf8_add(page->out, is_blank ? ' ' : code);
        starts_line = false;
    }
    start_line(page, indent);
}

static bool fits(size_t column, const Layout *layout, size_t closers)
{
    return column + layout->width + closers <= LINE_WIDTH;
}

static bool part_starts_line(const Page *page, const Layout *list, size_t part, size_t closers)
{
    if (list->style == LAYOUT_BLOCK)
        return true;
    if (list->style == LAYOUT_FILLED)
        return part > 0 && !fits(column_of(page) + 1, list->parts.items[part], closers);
    return part > 0;
}

/* `closers` is the number of parentheses that will follow on the last line. */
static void print_node(Page *page, const Layout *layout, size_t closers)
{
    const size_t start = column_of(page);
    if (!layout->is_list || (layout->style != LAYOUT_BLOCK && fits(start, layout, closers))) {
        layout_print_line(page->out, layout);
        return;
    }
    text_add(page->out, layout->has_parentheses ? "(" : "");
    text_add(page->out, layout->head);
    const size_t beside_head = column_of(page) + has_space_before(layout, 0);
    const bool aligns = layout->style == LAYOUT_ALIGNED || layout->style == LAYOUT_FILLED;
    const size_t indent = aligns && beside_head <= DEEPEST_ALIGNMENT ? beside_head
                          : start < LINE_WIDTH                       ? start + INDENT
                                                                     : LINE_WIDTH;
    for (size_t i = 0; i < layout->parts.count; i++) {
        const Layout *part = layout->parts.items[i];
        const size_t after = i + 1 == layout->parts.count ? closers + layout->has_parentheses : 0;
        if (part->after_blank_line)
            start_line(page, 0);
        if (part_starts_line(page, layout, i, after))
            start_line(page, indent);
        else if (has_space_before(layout, i))
            text_add_char(page->out, ' ');
        if (part->comment)
            print_comment(page, part->comment, indent);
        print_node(page, part, after);
    }
    text_add(page->out, layout->has_parentheses ? ")" : "");
}

void layout_print(Text *out, const Layout *layout)
{
    Page page = {out, out->length};
    if (layout->comment)
        print_comment(&page, layout->comment, 0);
    print_node(&page, layout, 0);
    text_add_char(out, '\n');
}
