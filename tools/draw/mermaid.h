/* Pictures as Mermaid's text, which code hosts draw in Markdown and in pull requests. */
#ifndef TOOLS_DRAW_MERMAID_H
#define TOOLS_DRAW_MERMAID_H

#include "tools/draw/coverage.h"
#include "tools/draw/picture.h"

/* A state diagram. */
void mermaid_write_machine(Text *out, const Model *model, const Coverage *coverage);

/* A flowchart, with the labels and clusters but without the styles. */
void mermaid_write_picture(Text *out, const Picture *picture);

#endif
