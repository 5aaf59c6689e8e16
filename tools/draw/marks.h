/* How coverage shows in a picture: by a sign and a kind of line, and by colour as well. */
#ifndef TOOLS_DRAW_MARKS_H
#define TOOLS_DRAW_MARKS_H

#include "tools/draw/picture.h"

typedef enum { MARK_NONE, MARK_COVERED, MARK_UNCOVERED, MARK_UNREACHABLE } Mark;

#define MARK_LEGEND "✓ solid: covered  |  ? dashed: not covered  |  ✗ dotted: unreachable"

/* The text with the sign before it. */
const char *mark_text(Arena *arena, Mark mark, const char *text);

/* NULL for the usual ink. */
const char *mark_ink(Mark mark);

/* To follow the style of an edge, and of a rounded box. */
const char *mark_edge_style(Mark mark);
const char *mark_box_style(Mark mark);

#endif
