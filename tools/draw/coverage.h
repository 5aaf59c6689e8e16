/* Which parts of a model a suite exercises, as marks for pictures. Without a suite, all are
 * MARK_NONE. */
#ifndef TOOLS_DRAW_COVERAGE_H
#define TOOLS_DRAW_COVERAGE_H

#include "testgen/suite/suite.h"
#include "tools/draw/marks.h"

typedef struct {
    const Suite *suite;
    Mark *states, *transitions, *classes;
    Mark **cases; /* for each operation */
} Coverage;

/* `suite` may be NULL. */
Coverage coverage_of(Arena *arena, const Model *model, const Suite *suite);

#endif
