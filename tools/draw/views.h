/* The pictures of a model that need no search. Each has a file of its own. */
#ifndef TOOLS_DRAW_VIEWS_H
#define TOOLS_DRAW_VIEWS_H

#include "tools/draw/coverage.h"

/* The model must have a machine. */
Picture draw_machine(Arena *arena, const Model *model, const Coverage *coverage);

/* Of one operation, or with NO_INDEX of all that can be called. */
Picture draw_contracts(Arena *arena, const Model *model, Index operation, const Coverage *coverage);

Picture draw_classes(Arena *arena, const Model *model, const Coverage *coverage);
Picture draw_test(Arena *arena, const Model *model, const Test *test);

#endif
