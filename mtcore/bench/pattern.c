/* Each use compiles the pattern afresh, which costs far less than the run whose output it reads.
 * Matching goes line by line from the end, so it is quick on the figures that
 * planners print last. */
#include "mtcore/bench/pattern.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>

enum { GROUPS_READ = 10, FAULT_SIZE = 100, PATTERN_MAX_SIZE = 2000 };

/* regcomp() copies what is repeated, so it takes exponential memory on `a++++`. This is the size of
 * a pattern with those copies. */
typedef struct {
    size_t size;
    size_t last;     /* the size of what a repetition would apply to */
    IndexVec groups; /* the size at the start of each open group */
} Expansion;

static size_t copies_for(const char *at)
{
    if (*at != '{')
        return strchr("*+?", *at) ? 2 : 1;
    char *end;
    const unsigned long least = strtoul(at + 1, &end, 10);
    const unsigned long most = *end == ',' ? strtoul(end + 1, NULL, 10) : 0;
    const unsigned long count = least > most ? least : most;
    return count < PATTERN_MAX_SIZE ? count + 2 : PATTERN_MAX_SIZE;
}

static void expand(Arena *arena, Expansion *expansion, const char *at, bool is_literal)
{
    const size_t copies = is_literal ? 1 : copies_for(at);
    if (copies > 1) {
        expansion->size += (copies - 1) * expansion->last;
        expansion->last *= copies;
        return;
    }
    if (*at == '(' && !is_literal)
        VEC_PUSH(arena, &expansion->groups, (Index)expansion->size);
    const bool closes = *at == ')' && !is_literal && expansion->groups.count > 0;
    expansion->size++;
    expansion->last = closes ? expansion->size - VEC_POP(&expansion->groups) : 1;
}

static int compile(Arena *arena, const char *pattern, regex_t *regex)
{
    Text posix = text_new(arena);
    Expansion expansion = {0};
    bool in_brackets = false, in_braces = false;
    for (const char *c = pattern; *c && expansion.size <= PATTERN_MAX_SIZE; c++) {
        if (!in_braces)
            expand(arena, &expansion, c, in_brackets);
        in_braces = in_braces ? *c != '}' : *c == '{' && !in_brackets;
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
    if (expansion.size > PATTERN_MAX_SIZE)
        return REG_ESPACE;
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
    if (error == REG_ESPACE)
        return string_format(arena, "with its repetitions written out it has over %d parts",
                             PATTERN_MAX_SIZE);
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
