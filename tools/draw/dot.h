/* Pictures in the DOT language. For one thread at a time. */
#ifndef TOOLS_DRAW_DOT_H
#define TOOLS_DRAW_DOT_H

#include "tools/draw/picture.h"

void dot_write(Text *out, const Picture *picture);

#endif
