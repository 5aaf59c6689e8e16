/* The pattern is read and matched in one go. Each part takes the conditions under which it may
 * start at each place of the text, and gives those under which it may end there; a repetition reads
 * its part again. Which characters a class has is asked of the interpreter's own library. */
#include "frontend/export/smt/regex.h"

#include "base/regex.h"
#include "base/sort.h"
#include "base/utf8.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_BEYOND_ASCII = 0x80, FIRST_SURROGATE = 0xD800, LAST_CODE_POINT = 0x10FFFF };
enum { DEEPEST_GROUP = 32 };

typedef struct {
    TermPool *pool;
    Arena *arena;
    Collection text; /* without gaps */
    size_t place_count;
    const char *at;
    size_t depth;
    bool is_beyond_us;
    Interner classes;
    VEC(const Term *) memberships; /* for each class, whether each character is of it */
} Matching;

static Term *no_places(const Matching *matching)
{
    return ARENA_ARRAY(matching->arena, Term, matching->place_count);
}

static const Term *either(const Matching *matching, const Term *a, const Term *b)
{
    Term *both = no_places(matching);
    for (size_t i = 0; i < matching->place_count; i++)
        both[i] = smt_or(matching->pool, a[i], b[i]);
    return both;
}

static bool takes(Matching *matching, const char *word)
{
    const bool is_there = string_starts_with(matching->at, word);
    matching->at += is_there ? strlen(word) : 0;
    return is_there;
}

/* Beyond ASCII, membership can change only at a character that the class names. */
static IndexVec turning_points(Arena *arena, const char *class)
{
    IndexVec points = {0};
    for (Index code = 1; code <= FIRST_BEYOND_ASCII; code++)
        VEC_PUSH(arena, &points, code);
    while (*class) {
        const uint32_t code = utf8_next(&class);
        VEC_PUSH(arena, &points, code);
        if (code + 1 != FIRST_SURROGATE && code < LAST_CODE_POINT)
            VEC_PUSH(arena, &points, code + 1);
    }
    points.count = sort_unique_indices(points.items, points.count);
    return points;
}

/* The first and the last code point of each run of members. */
static IndexVec runs_of_class(Matching *matching, const char *class)
{
    const Regex *regex = regex_compile(matching->arena, class, &(RegexError){0});
    const IndexVec points = turning_points(matching->arena, class);
    IndexVec ends = {0};
    matching->is_beyond_us |= !regex;
    for (size_t i = 0; regex && i < points.count; i++) {
        Text character = text_new(matching->arena);
        utf8_add(&character, points.items[i]);
        const char *string = text_string(&character);
        const bool is_member = regex_match(regex, string, strlen(string)) == REGEX_MATCH;
        if (is_member != (ends.count % 2 == 1))
            VEC_PUSH(matching->arena, &ends, points.items[i] - !is_member);
    }
    if (ends.count % 2 == 1)
        VEC_PUSH(matching->arena, &ends, LAST_CODE_POINT);
    return ends;
}

static const Term *membership_in(Matching *matching, const char *class)
{
    TermPool *pool = matching->pool;
    const Interned known = intern_string(matching->arena, &matching->classes, class);
    if (!known.is_new)
        return matching->memberships.items[known.index];
    const IndexVec runs = runs_of_class(matching, class);
    Term *is_member = no_places(matching);
    for (size_t i = 0; i < matching->text.entries.count; i++) {
        const Entry *entry = &matching->text.entries.items[i];
        const Term code = symbolic_as_number(pool, entry->item).value;
        for (size_t k = 0; k < runs.count; k += 2)
            is_member[i] = smt_or(pool, is_member[i],
                                  smt_within(pool, code, runs.items[k], runs.items[k + 1]));
        is_member[i] = smt_and(pool, is_member[i], entry->present);
    }
    VEC_PUSH(matching->arena, &matching->memberships, is_member);
    return is_member;
}

static void skip_character(Matching *matching)
{
    if (takes(matching, "\\"))
        matching->is_beyond_us |=
            isalnum((unsigned char)*matching->at) && !strchr("dDwWsSnrtf", *matching->at);
    if (*matching->at)
        utf8_next(&matching->at);
}

static void skip_bracket(Matching *matching)
{
    takes(matching, "^");
    takes(matching, "]");
    while (*matching->at && !takes(matching, "]")) {
        matching->is_beyond_us |= string_starts_with(matching->at, "[:");
        skip_character(matching);
    }
}

/* One character of a class; or with `or_more`, a run of them. */
static const Term *match_characters(Matching *matching, const Term *starts, bool or_more)
{
    TermPool *pool = matching->pool;
    const char *start = matching->at;
    (takes(matching, "[") ? skip_bracket : skip_character)(matching);
    const Term *is_member = membership_in(
        matching, string_slice(matching->arena, start, (size_t)(matching->at - start)));
    Term *ends = no_places(matching);
    for (size_t i = 0; i + 1 < matching->place_count; i++)
        ends[i + 1] =
            smt_and(pool, smt_or(pool, starts[i], or_more ? ends[i] : TERM_FALSE), is_member[i]);
    return ends;
}

/* Of the places that were reached, which takes all characters before them, the last. */
static const Term *at_the_end(const Matching *matching, const Term *starts)
{
    Term *ends = ARENA_COPY(matching->arena, Term, starts, matching->place_count);
    for (size_t i = 0; i < matching->text.entries.count; i++)
        ends[i] = smt_and_not(matching->pool, ends[i], matching->text.entries.items[i].present);
    return ends;
}

static const Term *match_alternatives(Matching *matching, const Term *starts);

/* atom: '(' '?:'? alternatives ')' | '^' | '$' | class | character */
static const Term *match_atom(Matching *matching, const Term *starts)
{
    if (takes(matching, "$"))
        return at_the_end(matching, starts);
    if (takes(matching, "^")) {
        Term *ends = no_places(matching);
        ends[0] = starts[0];
        return ends;
    }
    if (!takes(matching, "(?:") && !takes(matching, "("))
        return match_characters(matching, starts, false);
    matching->is_beyond_us |= strchr("?*", *matching->at) || ++matching->depth > DEEPEST_GROUP;
    const Term *ends = match_alternatives(matching, starts);
    matching->depth--;
    takes(matching, ")");
    return ends;
}

typedef struct {
    size_t least, most;
} Repetition;

/* repetition: ('*' | '+' | '?' | '{' n (',' n?)? '}') '?'? */
static Repetition read_repetition(Matching *matching)
{
    Repetition repetition = {1, 1};
    if (takes(matching, "*")) {
        repetition = (Repetition){0, SIZE_MAX};
    } else if (takes(matching, "+")) {
        repetition = (Repetition){1, SIZE_MAX};
    } else if (takes(matching, "?")) {
        repetition = (Repetition){0, 1};
    } else if (takes(matching, "{")) {
        char *end;
        matching->is_beyond_us |= !isdigit((unsigned char)*matching->at);
        repetition.least = repetition.most = strtoul(matching->at, &end, 10);
        if (*end == ',')
            repetition.most = isdigit((unsigned char)*++end) ? strtoul(end, &end, 10) : SIZE_MAX;
        matching->at = end;
        matching->is_beyond_us |= !takes(matching, "}");
    } else {
        return repetition;
    }
    takes(matching, "?");
    matching->is_beyond_us |= *matching->at && strchr("*+?{", *matching->at);
    return repetition;
}

/* More rounds than there are places reach no further place. */
static const Term *match_repeated(Matching *matching, const Term *starts)
{
    const char *atom = matching->at;
    const Term *reached = match_atom(matching, starts);
    Repetition repetition = read_repetition(matching);
    const char *rest = matching->at;
    const Term *ends = repetition.least == 0 ? starts : no_places(matching);
    if (repetition.least <= 1 && repetition.most == SIZE_MAX && !strchr("(^$", *atom)) {
        matching->at = atom;
        reached = match_characters(matching, starts, true);
        repetition.most = 1;
    }
    for (size_t round = 1; round <= repetition.most; round++) {
        if (round >= repetition.least)
            ends = either(matching, ends, reached);
        matching->is_beyond_us |= !budget_spend(matching->pool->budget, matching->place_count);
        if (round == repetition.most || round >= repetition.least + matching->place_count ||
            matching->is_beyond_us)
            break;
        matching->at = atom;
        reached = match_atom(matching, reached);
    }
    matching->at = rest;
    return ends;
}

/* alternatives: (atom repetition?)* ('|' alternatives)? */
static const Term *match_alternatives(Matching *matching, const Term *starts)
{
    const Term *ends = no_places(matching);
    do {
        const Term *reached = starts;
        while (!matching->is_beyond_us && !strchr("|)", *matching->at))
            reached = match_repeated(matching, reached);
        ends = either(matching, ends, reached);
    } while (!matching->is_beyond_us && takes(matching, "|"));
    return ends;
}

Term text_matches(TermPool *pool, const Collection *text, const char *pattern)
{
    Matching matching = {pool, arena_new(pool->arena), collection_compact(pool, text, SIZE_MAX),
                         .at = pattern};
    matching.place_count = matching.text.entries.count + 1;
    Term *starts = no_places(&matching);
    starts[0] = TERM_TRUE;
    const Term *ends = at_the_end(&matching, match_alternatives(&matching, starts));
    Term matches = TERM_FALSE;
    for (size_t i = 0; i < matching.place_count; i++)
        matches = smt_or(pool, matches, ends[i]);
    arena_destroy(matching.arena);
    return matching.is_beyond_us ? NO_INDEX : matches;
}
