/* Regular expressions over UTF-8 text, through PCRE2 and in its syntax. \d, \w and \s are ASCII;
 * \p{L} and its kin are Unicode. A match gives up after a fixed number of steps, so no pattern
 * hangs, and the answer is the same on every machine. Threads may share a Regex. */
#ifndef BASE_REGEX_H
#define BASE_REGEX_H

#include "base/text.h"

enum { REGEX_MAX_STEPS = 20000000 }; /* items tried and bytes passed, in one match or search */

typedef struct Regex Regex;

typedef struct {
    const char *message;
    size_t offset; /* in bytes, into the pattern */
} RegexError;

typedef enum { REGEX_NO_MATCH, REGEX_MATCH, REGEX_GAVE_UP } RegexAnswer;

/* NULL, with the error filled in, if it is no regular expression. */
const Regex *regex_compile(Arena *arena, const char *pattern, RegexError *error);

/* Whether all of the text matches. */
RegexAnswer regex_match(const Regex *regex, const char *text, size_t length);

/* Whether a match starts where the text does, or could if the text went on. */
bool regex_could_match(const Regex *regex, const char *text, size_t length);

/* The leftmost match, and of those the longest, as in POSIX. `groups` gets the match itself and
 * then each group, NULL for one that took no part. */
RegexAnswer regex_search(Arena *arena, const Regex *regex, const char *text, size_t length,
                         StringVec *groups);

#endif
