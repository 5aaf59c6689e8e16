/* A timeline as SVG. It is a simple enough picture to need no layout program. */
#ifndef TOOLS_DRAW_TIMELINE_SVG_H
#define TOOLS_DRAW_TIMELINE_SVG_H

#include "testgen/conform/trace/timeline.h"

/* The notes go below it, a line each. */
Text timeline_svg(Arena *arena, const Timeline *timeline, const char *title,
                  const StringVec *notes);

#endif
