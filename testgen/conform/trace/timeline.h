/* A history that is not linearizable, laid out with a lane a client and time from left to right.
 * Only the order of moments shows, not how far they are apart. */
#ifndef TESTGEN_CONFORM_TRACE_TIMELINE_H
#define TESTGEN_CONFORM_TRACE_TIMELINE_H

#include "testgen/conform/trace/history.h"

typedef enum { BAR_ORDERED, BAR_OTHER, BAR_CULPRIT, BAR_ROLES } BarRole;

typedef struct {
    const TraceLine *line;
    const char *words;
    BarRole role;
    size_t lane;
    size_t from, to; /* moments; no two bars share one */
} Bar;

typedef struct {
    VEC(Bar) bars; /* by role; the ordered ones in their order */
    StringVec lanes;
    size_t left_out[BAR_ROLES]; /* the earliest */
    const char *unit;           /* what the lines' numbers count */
} Timeline;

Timeline timeline_of(Arena *arena, const Model *model, const Breach *breach, const char *unit);

void timeline_describe(Text *out, const Timeline *timeline);

#endif
