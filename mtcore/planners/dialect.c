/* No planner tells all outcomes apart by its exit code, so the last lines that it printed are
 * searched for telling phrases, from the end. A phrase about a limit outweighs one about there
 * being no plan, since only a claim that there is none can be held against a planner. */
#include "mtcore/planners/dialect.h"

#include "base/files.h"
#include "base/utf8.h"

#include <ctype.h>
#include <string.h>

enum {
    LINES_SEARCHED = 40,
    LINES_OF_EXCUSE = 5, /* before a claim that there is no plan */
    LONGEST_QUOTE = 300,
    FIRST_SIGNAL_EXIT = 129, /* how a shell reports that its child was killed */
    LAST_SIGNAL_EXIT = 159,
};

static const ExitMeaning fast_downward_exits[] = {
    {10, 11, RUN_UNSOLVABLE},
    {20, 20, RUN_OUT_OF_MEMORY},
    {21, 21, RUN_TIMED_OUT},
    {22, 22, RUN_OUT_OF_MEMORY},
    {23, 24, RUN_TIMED_OUT},
    {30, 30, RUN_CRASHED},
    {31, 31, RUN_UNSUPPORTED},
    {32, 33, RUN_CRASHED},
    {34, 34, RUN_UNSUPPORTED},
    {35, 37, RUN_CRASHED},
    {0},
};

/* Fast Downward's cg, cea and hm may take a state for a dead end that is none, and its satisficing
 * portfolios use the first two. FF's -s 2 and ENHSP's hmrph keep only helpful actions. */
const Dialect dialects[] = {
    {"fast-downward", "FAST_DOWNWARD", "fast-downward.py", "--plan-file {plan} {domain} {problem}",
     "--search", "astar(lmcut())", fast_downward_exits,
     .incomplete = "ehc(|bound=|pref_only=true|cg(|cea(|hm(|seq-sat-fd|--portfolio"},
    {"pyperplan", "PYPERPLAN", "pyperplan", "{domain} {problem}", NULL, "-s astar -H lmcut",
     .incomplete = "hffpo"},
    {"ff", "FF", "ff", "-o {domain} -f {problem}", NULL, "", .incomplete = "-s 2|-b",
     .symptom = "optimization criterion not established", .remedy = "-s 0"},
    {"enhsp", "ENHSP", "enhsp.jar", "-o {domain} -f {problem} -sp {plan}", "-planner", "opt-hrmax",
     .settings = "opt-blind|opt-hmax|opt-hrmax|opt-hlm|opt-hlmrd|sat-aibr|sat-hadd|sat-hradd|"
                 "sat-hmrp|sat-hmrph|sat-hmrphj",
     .incomplete = "sat-hmrph|ehc|-ha true"},
    {"lpg", "LPG", "lpg", "-o {domain} -f {problem} -out {plan} -inst_with_contraddicting_objects",
     NULL, "-n 1 -seed 1"},
    {0},
};

/* "lpg", "lpg-td-1.4" and "enhsp25.jar" are named after theirs; "ffmpeg" is not. */
static bool is_named_after(const char *file, const char *name)
{
    if (!string_starts_with(file, name))
        return false;
    const char next = file[strlen(name)];
    return next < 'a' || next > 'z';
}

const Dialect *dialect_of_command(Arena *arena, const StringVec *words)
{
    const Dialect *dialect = dialects;
    for (; dialect->name; dialect++)
        for (size_t i = 0; i < words->count; i++)
            if ((i == 0 || strpbrk(words->items[i], "./")) &&
                is_named_after(string_lower(arena, path_file_name(words->items[i])), dialect->name))
                return dialect;
    return dialect;
}

/* "time limit: 60 s" and "timeout=none" announce a limit, and do not say that it was met. */
static bool announces_limit(const char *line)
{
    static const char *const labels[] = {
        "limit:", "limit=", "limit =", "timeout:", "timeout=", "timeout ="};
    for (size_t i = 0; i < COUNT_OF(labels); i++) {
        const char *label = strstr(line, labels[i]);
        const char *value = label ? utf8_after_blanks(label + strlen(labels[i])) : "";
        if (isdigit((unsigned char)*value) || string_starts_with(value, "none"))
            return !strstr(line, "reached") && !strstr(line, "exceeded");
    }
    return false;
}

/* RUN_SOLVED if the line tells nothing. */
static RunOutcome meaning_of_line(Arena *arena, const char *printed)
{
    static const struct {
        const char *phrase;
        RunOutcome outcome;
    } phrases[] = {
        {"unable to access jarfile", RUN_NOT_STARTED},
        {"out of memory", RUN_OUT_OF_MEMORY},
        {"memory limit", RUN_OUT_OF_MEMORY},
        {"memoryerror", RUN_OUT_OF_MEMORY},
        {"java heap space", RUN_OUT_OF_MEMORY},
        {"bad_alloc", RUN_OUT_OF_MEMORY},
        {"time limit", RUN_TIMED_OUT},
        {"timed out", RUN_TIMED_OUT},
        {"timeout", RUN_TIMED_OUT},
        {"out of time", RUN_TIMED_OUT},
        {"gave up", RUN_GAVE_UP},
        {"giving up", RUN_GAVE_UP},
        {"found within", RUN_GAVE_UP},
        {"solution within", RUN_GAVE_UP},
        {"no solution - failed", RUN_GAVE_UP},
        {"epsilon search space empty", RUN_GAVE_UP},
        {"please try to run with", RUN_GAVE_UP},
        {"not support", RUN_UNSUPPORTED},
        {"unsupported", RUN_UNSUPPORTED},
        {"syntax error", RUN_UNSUPPORTED},
        {"parse error", RUN_UNSUPPORTED},
        {"parseerror", RUN_UNSUPPORTED},
        {"semanticerror", RUN_UNSUPPORTED},
        {"found unknown keyword", RUN_UNSUPPORTED},
        {"unknown requirement", RUN_UNSUPPORTED},
        {"t be handled", RUN_UNSUPPORTED},
        {"does not allow", RUN_UNSUPPORTED},
        {"this is not allowed", RUN_UNSUPPORTED},
        {"exception", RUN_CRASHED},
        {"traceback (most recent", RUN_CRASHED},
        {"no feature defined", RUN_CRASHED},
        {"unsolvable", RUN_UNSOLVABLE},
        /* pyperplan ends any search so. A complete one has said "unsolvable" before. */
        {"no solution could be found", RUN_SOLVED},
        {"no solution", RUN_UNSOLVABLE},
        {"no plan exists", RUN_UNSOLVABLE},
        {"there is no plan", RUN_UNSOLVABLE},
        {"no plan will solve it", RUN_UNSOLVABLE},
        {"can not be reached", RUN_UNSOLVABLE},
    };
    const char *line = string_lower(arena, printed);
    if (announces_limit(line))
        return RUN_SOLVED;
    for (size_t i = 0; i < COUNT_OF(phrases); i++)
        if (strstr(line, phrases[i].phrase))
            return phrases[i].outcome;
    return RUN_SOLVED;
}

static RunOutcome meaning_of_exit(const Dialect *dialect, int code)
{
    for (const ExitMeaning *meaning = dialect->exits; meaning && meaning->last > 0; meaning++)
        if (code >= meaning->first && code <= meaning->last)
            return meaning->outcome;
    return RUN_SOLVED;
}

/* The last ones that are not blank, the very last first. */
static StringVec last_lines(Arena *arena, const char *output)
{
    StringVec lines = {0};
    for (size_t end = strlen(output); end > 0 && lines.count < LINES_SEARCHED;) {
        size_t start = end;
        while (start > 0 && output[start - 1] != '\n')
            start--;
        const size_t length = end - start < LONGEST_QUOTE ? end - start : LONGEST_QUOTE;
        const char *line = string_trim(arena, string_slice(arena, output + start, length));
        if (*line)
            VEC_PUSH(arena, &lines, line);
        end = start > 0 ? start - 1 : 0;
    }
    return lines;
}

/* Drivers end with remarks of their own, so a line about an error says more than the last. */
static const char *most_telling(Arena *arena, const StringVec *lines)
{
    for (size_t i = 0; i < lines->count; i++)
        if (strstr(string_lower(arena, lines->items[i]), "error"))
            return lines->items[i];
    return lines->count > 0 ? lines->items[0] : "";
}

/* The line, from `claim` back, that says that the search was cut short; or else `claim` itself. */
static size_t excuse_for(Arena *arena, const StringVec *lines, size_t claim)
{
    for (size_t i = claim + 1; i < lines->count && i <= claim + LINES_OF_EXCUSE; i++) {
        const RunOutcome said = meaning_of_line(arena, lines->items[i]);
        if (said == RUN_TIMED_OUT || said == RUN_OUT_OF_MEMORY || said == RUN_GAVE_UP)
            return i;
    }
    return claim;
}

/* The last line that says why there is no plan, and agrees with the exit code; or NULL. */
static const char *stated_reason(Arena *arena, const Dialect *dialect, int exit_code,
                                 const StringVec *lines)
{
    const RunOutcome by_exit = meaning_of_exit(dialect, exit_code);
    const bool was_killed = exit_code >= FIRST_SIGNAL_EXIT && exit_code <= LAST_SIGNAL_EXIT;
    for (size_t i = 0; i < lines->count; i++) {
        const RunOutcome said = meaning_of_line(arena, lines->items[i]);
        if (said == RUN_SOLVED || (by_exit != RUN_SOLVED && said != by_exit) ||
            (said == RUN_UNSOLVABLE && was_killed))
            continue;
        if (said == RUN_UNSOLVABLE && by_exit != RUN_UNSOLVABLE)
            return lines->items[excuse_for(arena, lines, i)];
        /* Fast Downward gives the cause a line or two before its general remark. */
        for (size_t next = i + 1; dialect->exits && next < lines->count && next <= i + 2; next++)
            if (meaning_of_line(arena, lines->items[next]) == said)
                i = next;
        return lines->items[i];
    }
    return NULL;
}

RunOutcome dialect_explain(Arena *arena, const Dialect *dialect, int exit_code, const char *output,
                           const char **quote)
{
    const StringVec lines = last_lines(arena, output);
    *quote = stated_reason(arena, dialect, exit_code, &lines);
    if (*quote)
        return meaning_of_line(arena, *quote);
    *quote = most_telling(arena, &lines);
    const RunOutcome by_exit = meaning_of_exit(dialect, exit_code);
    if (by_exit != RUN_SOLVED)
        return by_exit;
    return exit_code == 0 || dialect->exits ? RUN_GAVE_UP : RUN_CRASHED;
}

/* In lower case, and without the blanks that may stand around "=" and before "(". */
static const char *plain_command(Arena *arena, const StringVec *words)
{
    Text plain = text_new(arena);
    for (const char *at = string_lower(arena, string_join(arena, words, " ")); *at; at++) {
        const char next = at[strspn(at, " ")];
        const bool follows_equals = plain.length > 0 && plain.bytes[plain.length - 1] == '=';
        if (*at != ' ' || !(follows_equals || next == '=' || next == '('))
            text_add_char(&plain, *at);
    }
    return text_string(&plain);
}

/* "hm(" is in "astar(hm())", but not in "astar(my_algorithm())". */
static bool has_word_starting(const char *text, const char *start)
{
    for (const char *at = strstr(text, start); at; at = strstr(at + 1, start))
        if (at == text || strchr(" ([,=", at[-1]))
            return true;
    return false;
}

bool dialect_lacks_proof(Arena *arena, const Dialect *dialect, const StringVec *command,
                         int exit_code)
{
    if (!dialect->incomplete || meaning_of_exit(dialect, exit_code) == RUN_UNSOLVABLE)
        return false;
    const char *plain = plain_command(arena, command);
    const StringVec marks = string_split(arena, dialect->incomplete, '|');
    for (size_t i = 0; i < marks.count; i++)
        if (has_word_starting(plain, marks.items[i]))
            return true;
    return false;
}
