#include "frontend/model/types/pattern.h"

#include "base/sort.h"
#include "base/utf8.h"

#include <string.h>

enum { WALKS = 40, MOST_EXAMPLES = 8, LAST_CODE_TRIED = 0x4E00, WIDEST_GAP = 1024 };

/* A lookahead lets a walk begin with anything, and to prove it stuck takes a try of every code. */
enum { MOST_DEAD_ENDS = 2 };

/* From the plainest to the least plain. */
static const char alphabet[] = "abcdefghijklmnopqrstuvwxyz1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ"
                               "_-./:@+#=,;!?*&%$^~|<>()[]{}'\"`\\ \t\n";

typedef struct {
    Random *random;
    const Regex *to_the_end; /* the pattern, and then the end of the text */
    Text text;
    size_t dead_ends; /* of all its attempts */
} Walk;

static bool try_character(Walk *walk, uint32_t code)
{
    const size_t before = walk->text.length;
    utf8_add(&walk->text, code);
    if (regex_could_match(walk->to_the_end, text_string(&walk->text), walk->text.length))
        return true;
    text_truncate(&walk->text, before);
    return false;
}

/* Goes round the characters, from a random one. */
static bool try_any_of(Walk *walk, const char *characters)
{
    const size_t count = utf8_length(characters);
    const char *next = characters;
    for (size_t skipped = random_below(walk->random, count); skipped > 0; skipped--)
        utf8_next(&next);
    for (size_t i = 0; i < count; i++) {
        next = *next ? next : characters;
        if (try_character(walk, utf8_next(&next)))
            return true;
    }
    return false;
}

/* One of the first few characters that will do. The very first may stand alone: the middle dot is
 * Greek to newer versions of PCRE2. */
static bool try_other_scripts(Walk *walk)
{
    const size_t before = walk->text.length;
    size_t wanted = 1 + random_below(walk->random, MOST_EXAMPLES);
    if (walk->dead_ends == MOST_DEAD_ENDS)
        return false;
    uint32_t chosen = 0;
    for (uint32_t code = 1; wanted > 0 && code <= (chosen ? chosen + WIDEST_GAP : LAST_CODE_TRIED);
         code++) {
        if (!try_character(walk, code))
            continue;
        text_truncate(&walk->text, before);
        chosen = code;
        wanted--;
    }
    walk->dead_ends += chosen == 0;
    return chosen != 0 && try_character(walk, chosen);
}

static Walk walk_new(Sampler *sampler, const Type *type)
{
    RegexError error;
    const char *closed = string_format(sampler->arena, "(?:%s)\\z", type->pattern);
    return (Walk){sampler->random, store_pattern(sampler->store, closed, &error),
                  text_new(sampler->arena)};
}

/* What leads on from a repetition, as the @ of an address does, stands in the pattern itself. */
static Value walk_anew(Walk *walk, Sampler *sampler, const Type *type, size_t length,
                       const char *favoured)
{
    text_truncate(&walk->text, 0);
    const char *last_match = NULL;
    for (size_t count = 0; walk->to_the_end; count++) {
        const char *text = text_string(&walk->text);
        if (regex_match(type->regex, text, walk->text.length) == REGEX_MATCH)
            last_match = string_copy(sampler->arena, text);
        if (count == type->max_length || (last_match && count >= length))
            break;
        const bool wants_to_end = count >= length && random_chance(walk->random, 60);
        if (!try_any_of(walk, wants_to_end ? type->pattern : favoured) &&
            !try_any_of(walk, alphabet) && !try_any_of(walk, type->pattern) &&
            (last_match || !try_other_scripts(walk)))
            break;
    }
    return last_match ? value_symbol(sampler->store, last_match) : NULL_VALUE;
}

Value pattern_walk(Sampler *sampler, const Type *type, size_t length, const char *favoured)
{
    Walk walk = walk_new(sampler, type);
    return walk_anew(&walk, sampler, type, length, favoured);
}

/* Short before long, but the empty text last. */
static int compare_plainness(const void *a, const void *b, const void *unused)
{
    (void)unused;
    return COMPARE(((const Value *)a)->symbol->length - 1, ((const Value *)b)->symbol->length - 1);
}

/* The text with another character, or none for '\0', in place of the one at `at`. */
static const char *edited(Arena *arena, const char *text, size_t at, char other)
{
    const char *rest = text + at;
    utf8_next(&rest);
    return string_format(arena, "%.*s%s%s", (int)at, text, (const char[]){other, 0}, rest);
}

static bool fits(const Type *type, const char *text)
{
    return *text && regex_match(type->regex, text, strlen(text)) == REGEX_MATCH;
}

static const char *simplified(Arena *arena, const Type *type, const char *text)
{
    for (size_t at = 0; text[at];) {
        if (fits(type, edited(arena, text, at, '\0'))) {
            text = edited(arena, text, at, '\0');
            continue;
        }
        const char *other = alphabet;
        while (*other && *other != text[at] && !fits(type, edited(arena, text, at, *other)))
            other++;
        text = *other ? edited(arena, text, at, *other) : text;
        const char *next = text + at;
        utf8_next(&next);
        at = (size_t)(next - text);
    }
    return text;
}

static void add_example(Store *store, Type *type, const char *text)
{
    const Value example = value_symbol(store, text);
    Values *examples = &type->examples;
    if (examples->count < MOST_EXAMPLES && type_contains(type, example) &&
        value_find(examples->items, examples->count, example) == NO_INDEX)
        VEC_PUSH(store->arena, examples, example);
}

/* The plainest text that was found, those that differ from it in one character, then the rest. */
static void find_examples(Sampler *sampler, Type *type)
{
    Walk walk = walk_new(sampler, type);
    for (size_t i = 0; i < WALKS; i++) {
        const Value found = walk_anew(&walk, sampler, type, 1, "");
        if (found.kind != VALUE_NULL)
            sampler_add(sampler, found);
    }
    if (sampler->found.count == 0)
        return;
    VEC_SORT(sampler->arena, &sampler->found, compare_plainness, NULL);
    const char *best = simplified(sampler->arena, type, sampler->found.items[0].symbol->text);
    add_example(sampler->store, type, best);
    for (size_t at = strlen(best); at-- > 0;)
        for (const char *other = alphabet;
             *other && (unsigned char)best[at] < 0x80 && type->examples.count < MOST_EXAMPLES;
             other++)
            if (fits(type, edited(sampler->arena, best, at, *other)))
                add_example(sampler->store, type, edited(sampler->arena, best, at, *other));
    for (size_t i = 0; i < sampler->found.count; i++)
        add_example(sampler->store, type, sampler->found.items[i].symbol->text);
}

bool type_set_pattern(Store *store, Type *type, const char *pattern, RegexError *error)
{
    type->pattern = pattern;
    type->regex = store_pattern(store, pattern, error);
    if (!type->regex)
        return false;
    Random random = random_new(0, 0);
    Sampler sampler = {arena_new(store->arena), store, .random = &random};
    find_examples(&sampler, type);
    arena_destroy(sampler.arena);
    return true;
}
