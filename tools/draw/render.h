/* Laying a picture out, by Graphviz's programs. It never hangs: a layout that is too slow gives way
 * to a quicker one, and what is too large for any is refused at once. */
#ifndef TOOLS_DRAW_RENDER_H
#define TOOLS_DRAW_RENDER_H

#include "base/diag.h"
#include "tools/draw/picture.h"

enum { RENDER_MAX_NODES = 2000, RENDER_MAX_EDGES = 8000 };

typedef enum {
    RENDER_DONE,
    RENDER_DONE_ROUGHLY, /* by a quicker layout */
    RENDER_TOO_LARGE,
    RENDER_FAILED, /* as reported */
} RenderResult;

/* `format` is "svg", "png" or "pdf". The deadline is the user's, or INFINITY. */
RenderResult picture_render(Text *out, const Picture *picture, const char *format, double deadline,
                            Diagnostics *diag);

#endif
