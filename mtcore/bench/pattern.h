/* Figures in a planner's output, found by regular expressions within single lines. */
#ifndef MTCORE_BENCH_PATTERN_H
#define MTCORE_BENCH_PATTERN_H

#include "base/text.h"

/* In the last line that matches, the first group that took part, or else the match; or NULL. */
const char *pattern_capture(Arena *arena, const char *pattern, const char *text);

#endif
