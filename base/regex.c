/* PCRE2's own match limit starts afresh at each place in the text, and counts a scan of any length
 * as one step. So the steps are counted here, in a callout before each item of the pattern. */
#include "base/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum { MESSAGE_SIZE = 256, MOST_HEAP_KILOBYTES = 1 << 16, DFA_WORKSPACE = 2000 };

struct Regex {
    Runtime *runtime;
    pcre2_code *code;
};

typedef struct {
    const Regex *regex;
    pcre2_match_data *data;
    pcre2_match_context *context;
    size_t steps, position;
} Matcher;

static void *allocate_in(size_t size, void *arena)
{
    return arena_alloc(arena, 1, size);
}

static void leave_to_arena(void *block, void *arena)
{
    (void)block;
    (void)arena;
}

const Regex *regex_compile(Arena *arena, const char *pattern, RegexError *error)
{
    const uint32_t options = PCRE2_UTF | PCRE2_NEVER_BACKSLASH_C | PCRE2_DOLLAR_ENDONLY |
                             PCRE2_AUTO_CALLOUT | PCRE2_NO_AUTO_POSSESS;
    pcre2_general_context *memory =
        pcre2_general_context_create(allocate_in, leave_to_arena, arena);
    int number;
    const Regex regex = {arena_runtime(arena),
                         pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED, options, &number,
                                       &error->offset, pcre2_compile_context_create(memory))};
    if (regex.code)
        return ARENA_COPY(arena, Regex, &regex, 1);
    PCRE2_UCHAR message[MESSAGE_SIZE];
    pcre2_get_error_message(number, message, sizeof message);
    error->message = string_copy(arena, (const char *)message);
    return NULL;
}

static int count_step(pcre2_callout_block *callout, void *context)
{
    Matcher *matcher = context;
    const size_t now = callout->current_position;
    matcher->steps += 1 + (now > matcher->position ? now - matcher->position : 0);
    matcher->position = now;
    return matcher->steps > REGEX_MAX_STEPS ? PCRE2_ERROR_MATCHLIMIT : 0;
}

static void matcher_open(Matcher *matcher, const Regex *regex)
{
    uint32_t group_count;
    pcre2_pattern_info(regex->code, PCRE2_INFO_CAPTURECOUNT, &group_count);
    *matcher = (Matcher){regex, pcre2_match_data_create(group_count + 1, NULL),
                         pcre2_match_context_create(NULL)};
    if (!matcher->data || !matcher->context)
        runtime_out_of_memory(regex->runtime);
    pcre2_set_callout(matcher->context, count_step, matcher);
    pcre2_set_heap_limit(matcher->context, MOST_HEAP_KILOBYTES);
}

static void matcher_close(Matcher *matcher)
{
    pcre2_match_data_free(matcher->data);
    pcre2_match_context_free(matcher->context);
}

static RegexAnswer match(Matcher *matcher, const char *text, size_t start, size_t end,
                         uint32_t options)
{
    const int result = pcre2_match(matcher->regex->code, (PCRE2_SPTR)text, end, start, options,
                                   matcher->data, matcher->context);
    if (result == PCRE2_ERROR_NOMEMORY)
        runtime_out_of_memory(matcher->regex->runtime);
    if (result >= 0 || result == PCRE2_ERROR_PARTIAL)
        return REGEX_MATCH;
    const bool is_no_text = result <= PCRE2_ERROR_UTF8_ERR1 && result >= PCRE2_ERROR_UTF8_ERR21;
    return result == PCRE2_ERROR_NOMATCH || is_no_text ? REGEX_NO_MATCH : REGEX_GAVE_UP;
}

RegexAnswer regex_match(const Regex *regex, const char *text, size_t length)
{
    Matcher matcher;
    matcher_open(&matcher, regex);
    const RegexAnswer answer = match(&matcher, text, 0, length, PCRE2_ANCHORED | PCRE2_ENDANCHORED);
    matcher_close(&matcher);
    return answer;
}

bool regex_could_match(const Regex *regex, const char *text, size_t length)
{
    Matcher matcher;
    matcher_open(&matcher, regex);
    const RegexAnswer answer =
        match(&matcher, text, 0, length, PCRE2_ANCHORED | PCRE2_PARTIAL_SOFT);
    matcher_close(&matcher);
    return answer == REGEX_MATCH;
}

static StringVec groups_of(Arena *arena, const Matcher *matcher, const char *text)
{
    const size_t *span = pcre2_get_ovector_pointer(matcher->data);
    StringVec groups = {0};
    for (; groups.count < pcre2_get_ovector_count(matcher->data); span += 2)
        VEC_PUSH(arena, &groups,
                 span[0] == PCRE2_UNSET ? NULL
                                        : string_slice(arena, text + span[0], span[1] - span[0]));
    return groups;
}

/* Backtracking stops at the first alternative that fits. The automaton tries them all, but knows no
 * groups; where it gets further, backtracking is asked for just that stretch. */
RegexAnswer regex_search(Arena *arena, const Regex *regex, const char *text, size_t length,
                         StringVec *groups)
{
    Matcher matcher;
    matcher_open(&matcher, regex);
    const RegexAnswer answer = match(&matcher, text, 0, length, 0);
    if (answer == REGEX_MATCH) {
        *groups = groups_of(arena, &matcher, text);
        const size_t *span = pcre2_get_ovector_pointer(matcher.data);
        const size_t start = span[0], end = span[1];
        int workspace[DFA_WORKSPACE];
        if (pcre2_dfa_match(regex->code, (PCRE2_SPTR)text, length, start, PCRE2_ANCHORED,
                            matcher.data, matcher.context, workspace, DFA_WORKSPACE) >= 0 &&
            span[1] > end &&
            match(&matcher, text, start, span[1], PCRE2_ANCHORED | PCRE2_ENDANCHORED) ==
                REGEX_MATCH)
            *groups = groups_of(arena, &matcher, text);
    }
    matcher_close(&matcher);
    return answer;
}
