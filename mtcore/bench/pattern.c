/* Each use compiles the pattern afresh, which costs far less than the run whose output it reads.
 * Matching goes line by line from the end, so it is quick on the figures that
 * planners print last. */
#include "mtcore/bench/pattern.h"

#include <regex.h>
#include <string.h>

enum { GROUPS_READ = 10, FAULT_SIZE = 100 };

static int compile(Arena *arena, const char *pattern, regex_t *regex)
{
    Text posix = text_new(arena);
    bool in_brackets = false;
    for (const char *c = pattern; *c; c++) {
        if (c[0] == '\\' && c[1] == 'd') {
            text_add(&posix, in_brackets ? "0-9" : "[0-9]");
            c++;
            continue;
        }
        if (*c == '\\' && c[1] && !in_brackets)
            text_add_char(&posix, *c++);
        else if (*c == '[' || (*c == ']' && (c == pattern || c[-1] != ':')))
            in_brackets = *c == '[';
        text_add_char(&posix, *c);
    }
    return regcomp(regex, text_string(&posix), REG_EXTENDED);
}

const char *pattern_fault(Arena *arena, const char *pattern)
{
    regex_t regex;
    const int error = compile(arena, pattern, &regex);
    if (error == 0) {
        regfree(&regex);
        return NULL;
    }
    char fault[FAULT_SIZE];
    regerror(error, &regex, fault, sizeof fault);
    return string_lower(arena, fault);
}

static const char *capture_in_line(Arena *arena, const regex_t *regex, const char *line)
{
    regmatch_t groups[GROUPS_READ];
    if (regexec(regex, line, GROUPS_READ, groups, 0) != 0)
        return NULL;
    size_t chosen = 1;
    while (chosen < GROUPS_READ && groups[chosen].rm_so < 0)
        chosen++;
    const regmatch_t group = groups[chosen % GROUPS_READ];
    return string_slice(arena, line + group.rm_so, (size_t)(group.rm_eo - group.rm_so));
}

const char *pattern_capture(Arena *arena, const char *pattern, const char *text)
{
    regex_t regex;
    if (compile(arena, pattern, &regex) != 0)
        return NULL;
    Arena *scratch = arena_new(arena);
    const char *captured = NULL;
    for (size_t end = strlen(text); end > 0 && !captured;) {
        size_t start = end;
        while (start > 0 && text[start - 1] != '\n' && text[start - 1] != '\r')
            start--;
        arena_clear(scratch);
        if (start < end)
            captured =
                capture_in_line(arena, &regex, string_slice(scratch, text + start, end - start));
        end = start > 0 ? start - 1 : 0;
    }
    arena_destroy(scratch);
    regfree(&regex);
    return captured;
}
