/* What a label of DOT says. */
#ifndef FRONTEND_IMPORT_DOT_LABELS_H
#define FRONTEND_IMPORT_DOT_LABELS_H

#include "base/dot.h"

/* Its lines as Graphviz shows them, trimmed and without the empty ones. `\N` stands for `name`. */
StringVec label_lines(Arena *arena, const DotAttributes *attributes, const char *name);

/* The slash between an input and an output, or NULL: the first outside brackets that stands between
 * spaces, or if there is none and `may_be_bare`, the first outside brackets. */
const char *label_slash(const char *line, bool may_be_bare);

#endif
