#include "tools/draw/marks.h"

static const struct {
    const char *sign, *edge, *box;
} looks[] = {
    [MARK_NONE] = {"", "", ""},
    [MARK_COVERED] = {"✓ ", "color=" INK_GREEN ";", "color=" INK_GREEN ";"},
    [MARK_UNCOVERED] = {"? ", "style=dashed;color=" INK_AMBER ";fontcolor=" INK_AMBER ";",
                        "style=rounded,filled,dashed;color=" INK_AMBER ";"},
    [MARK_UNREACHABLE] = {"✗ ",
                          "style=dotted;penwidth=1.5;color=" INK_RED ";fontcolor=" INK_RED ";",
                          "style=rounded,filled,dotted;penwidth=1.5;color=" INK_RED ";"},
};

const char *mark_text(Arena *arena, Mark mark, const char *text)
{
    return mark == MARK_NONE ? text : string_format(arena, "%s%s", looks[mark].sign, text);
}

const char *mark_edge_style(Mark mark)
{
    return looks[mark].edge;
}

const char *mark_box_style(Mark mark)
{
    return looks[mark].box;
}

const char *mark_ink(Mark mark)
{
    return mark == MARK_UNCOVERED ? INK_AMBER : mark == MARK_UNREACHABLE ? INK_RED : NULL;
}
