#include "tools/draw/picture.h"

#include "base/utf8.h"

#include <string.h>

Picture picture_new(Arena *arena, const char *name)
{
    return (Picture){arena, name, .style = "", .node_style = "", .edge_style = ""};
}

Index picture_cluster(Picture *picture, Index around, Label label, const char *style)
{
    VEC_PUSH(picture->arena, &picture->clusters, (Shape){around, label, style});
    return (Index)picture->clusters.count - 1;
}

Index picture_node(Picture *picture, Index cluster, Label label, const char *style)
{
    VEC_PUSH(picture->arena, &picture->nodes, (Shape){cluster, label, style});
    return (Index)picture->nodes.count - 1;
}

Arrow *picture_edge(Picture *picture, Index from, Index to, Label label, const char *style)
{
    VEC_PUSH(picture->arena, &picture->edges, (Arrow){from, to, NO_INDEX, NO_INDEX, label, style});
    return &VEC_LAST(&picture->edges);
}

void picture_caption(Picture *picture, const char *line)
{
    picture->caption =
        picture->caption ? string_format(picture->arena, "%s\n%s", picture->caption, line) : line;
}

/* Up to the next space that is outside quotes. */
static const char *end_of_word(const char *at)
{
    for (const char *start = at; *at && *at != ' ' && *at != '\n'; at++) {
        const bool opens = strchr("'\"`", *at) && (at == start || strchr("([", at[-1]));
        const char *closer = opens ? strchr(at + 1, *at) : NULL;
        if (closer)
            at = closer;
    }
    return at;
}

static size_t characters_between(const char *start, const char *end)
{
    size_t count = 0;
    for (; start < end; count++)
        utf8_next(&start);
    return count;
}

/* Where a line that starts at `line` should end: after a comma or a semicolon if that leaves it
 * half full, else after the last word that fits. */
static const char *end_of_line(const char *line, size_t width)
{
    const char *end = end_of_word(line + strspn(line, " ")), *pause = NULL;
    while (*end == ' ') {
        const char *next = end_of_word(end + 1);
        if (strchr(",;", end[-1]) && characters_between(line, end) > width / 2)
            pause = end;
        if (characters_between(line, next) > width)
            return pause ? pause : end;
        end = next;
    }
    return end;
}

const char *wrap_lines(Arena *arena, const char *text, size_t width)
{
    if (strlen(text) <= width)
        return text;
    Text out = text_new(arena);
    for (const char *line = text;;) {
        const char *end = end_of_line(line, width);
        text_add_bytes(&out, line, (size_t)(end - line));
        if (*end == '\0')
            return text_string(&out);
        text_add(&out, *end == ' ' ? "\n    " : "\n");
        line = end + 1;
    }
}
