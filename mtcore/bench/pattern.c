/* Each use compiles the pattern afresh, which costs far less than the run whose output it reads.
 * Matching goes line by line from the end, so it is quick on the figures that
 * planners print last. */
#include "mtcore/bench/pattern.h"

#include "base/regex.h"
#include "base/utf8.h"

#include <string.h>

const char *pattern_capture(Arena *arena, const char *pattern, const char *text)
{
    Arena *scratch = arena_new(arena);
    const Regex *regex = regex_compile(scratch, pattern, &(RegexError){0});
    text = utf8_repaired(scratch, text);
    StringVec groups = {0};
    RegexAnswer answer = REGEX_NO_MATCH;
    for (size_t end = strlen(text); regex && end > 0 && answer == REGEX_NO_MATCH;) {
        size_t start = end;
        while (start > 0 && text[start - 1] != '\n' && text[start - 1] != '\r')
            start--;
        if (start < end)
            answer = regex_search(scratch, regex, text + start, end - start, &groups);
        end = start > 0 ? start - 1 : 0;
    }
    size_t chosen = 1;
    while (chosen < groups.count && !groups.items[chosen])
        chosen++;
    const char *captured =
        groups.count > 0 ? string_copy(arena, groups.items[chosen % groups.count]) : NULL;
    arena_destroy(scratch);
    return captured;
}
