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

const char *wrap_lines(Arena *arena, const char *text, size_t width)
{
    if (strlen(text) <= width)
        return text;
    char *wrapped = ARENA_COPY(arena, char, text, strlen(text) + 1);
    size_t column = 0;
    for (const char *at = text; *at;) {
        const char *end = end_of_word(at + 1);
        const size_t length = utf8_length(string_slice(arena, at, (size_t)(end - at)));
        if (*at == ' ' && column > 0 && column + length > width)
            wrapped[at - text] = '\n';
        column = wrapped[at - text] == '\n' ? length - 1 : column + length;
        at = end;
    }
    return wrapped;
}
