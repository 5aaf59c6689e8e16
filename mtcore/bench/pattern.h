/* POSIX extended regular expressions, with \d for a digit, matched within single lines. */
#ifndef MTCORE_BENCH_PATTERN_H
#define MTCORE_BENCH_PATTERN_H

#include "base/text.h"

/* Why it is no regular expression, or NULL. */
const char *pattern_fault(Arena *arena, const char *pattern);

/* In the last line that matches, the first group that took part, or else the match; or NULL. */
const char *pattern_capture(Arena *arena, const char *pattern, const char *text);

#endif
