/* Strings. The plain ones are a, b, c, ..., or the examples of the pattern. */
#include "frontend/model/types/pattern.h"

#include "base/utf8.h"

#include <string.h>

enum { PLAIN_WORDS = 26, MOST_PLAIN_WORDS_USED = 8, TRIES = 8 };

/* Each has broken programs: by being trimmed, folded, normalised, parsed, split or interpreted. */
static const char *const awkward_texts[] = {
    "",
    " ",
    " a",
    "a ",
    " a b ",
    "\ta",
    "a\n",
    "a\r\nb",
    "A",
    "aB",
    "Ab",
    "\u00e9",
    "e\u0301",
    "\u00df",
    "\u0130",
    "\u00a0",
    "\u4e2d\u6587",
    "\U0001F600",
    "a\U0001F600",
    "'",
    "\"",
    "a'b\"c",
    "\\",
    "a\\n",
    "%",
    "%s",
    "a%2Fb",
    "/",
    "a/b",
    "..",
    "a+b",
    "a&b=c",
    "a,b",
    "a:b",
    "*",
    "#",
    "?",
    "$a",
    "<a>",
    "{}",
    "-a",
    "007",
    "0",
    "-0",
    "-1",
    "+1",
    " 1",
    "1.0",
    "1e3",
    "0x10",
    "9007199254740993",
    "null",
    "true",
};

static const char awkward_characters[] = " \t'\"\\%/+.-_0Az\u00e9\u0301\u00df\u4e2d\U0001F600";

static const char *spell(Arena *arena, const Model *model, const Type *type)
{
    (void)model;
    if (!type->pattern && type->max_length == STRING_DEFAULT_MAX)
        return "string";
    Text out = text_new(arena);
    text_add(&out, "{string: '");
    for (const char *c = type->pattern ? type->pattern : "(?s).*"; *c; c++)
        text_repeat(&out, *c, *c == '\'' ? 2 : 1);
    text_format(&out, "', max: %zu}", type->max_length);
    return text_string(&out);
}

static bool contains(const Type *type, Value value)
{
    return value.kind == VALUE_SYMBOL && value.symbol->length <= type->max_length &&
           (!type->regex || regex_match(type->regex, value.symbol->text,
                                        strlen(value.symbol->text)) == REGEX_MATCH);
}

static size_t plain_count(const Type *type)
{
    return type->regex ? type->examples.count : type->max_length > 0 ? PLAIN_WORDS : 1;
}

static Value value_at(Store *store, const Type *type, uint64_t ordinal)
{
    ordinal %= plain_count(type);
    if (type->regex)
        return type->examples.items[ordinal];
    return value_symbol(store,
                        type->max_length > 0 ? (const char[]){(char)('a' + ordinal), 0} : "");
}

static Doc *to_json(Json *json, const Type *type, Value value)
{
    (void)type;
    return doc_string(json->arena, value.symbol->text);
}

static bool from_json(Json *json, const Type *type, const Doc *doc, Value *value)
{
    (void)type;
    if (doc->kind == DOC_STRING)
        *value = value_symbol(json->model->store, doc->string);
    return doc->kind == DOC_STRING;
}

/* So many characters, going round those of `unit`. */
static Value repeated(Sampler *sampler, const char *unit, size_t length)
{
    Text text = text_new(sampler->arena);
    for (const char *next = unit; length-- > 0; next = *next ? next : unit)
        utf8_add(&text, utf8_next(&next));
    return value_symbol(sampler->store, text_string(&text));
}

static void add_of_length(Sampler *sampler, const Type *type, size_t length)
{
    if (length > type->max_length)
        return;
    Random random = random_new(0, length);
    Sampler walker = {sampler->arena, sampler->store, .random = &random};
    const Value plain = repeated(sampler, "a", length);
    sampler_add(sampler, contains(type, plain) ? plain : pattern_walk(&walker, type, length, "a1"));
}

/* The empty text is one of the distinct values that are asked for, if the type has it. */
static void boundaries(Sampler *sampler, const Type *type)
{
    const SampleHints *hints = sampler->hints;
    const Value empty = value_symbol(sampler->store, "");
    const size_t has_empty = contains(type, empty);
    for (size_t i = 0; i < 2 || (i + has_empty < hints->distinct && i < MOST_PLAIN_WORDS_USED); i++)
        sampler_add(sampler, value_at(sampler->store, type, i));
    sampler_add(sampler, empty);
    VEC_APPEND(sampler->arena, &sampler->found, &hints->constants);
    for (size_t i = 0; i < 3 * hints->lengths.count; i++)
        add_of_length(sampler, type, (size_t)hints->lengths.items[i / 3] + i % 3 - 1);
}

static Value awkward_for_any_pattern(Sampler *sampler, const Type *type)
{
    Random *random = sampler->random;
    const char *text = awkward_texts[random_below(random, COUNT_OF(awkward_texts))];
    switch (random_below(random, 12)) {
    case 0: return repeated(sampler, random_chance(random, 50) ? "a" : "\u00e9", type->max_length);
    case 1: text = random_chance(random, 50) ? "" : " a "; break;
    case 2:
    case 3:
        text = string_format(sampler->arena, "%s%s", text,
                             awkward_texts[random_below(random, COUNT_OF(awkward_texts))]);
        break;
    default: break;
    }
    return value_symbol(sampler->store, text);
}

static Value awkward(Sampler *sampler, const Type *type)
{
    for (size_t i = 0; i < TRIES; i++) {
        Value value = awkward_for_any_pattern(sampler, type);
        if (type->regex && !contains(type, value))
            value = pattern_walk(sampler, type, awkward_length(sampler->random, type->max_length),
                                 random_chance(sampler->random, 50) ? awkward_characters : "");
        if (contains(type, value))
            return value;
    }
    return value_at(sampler->store, type, random_next(sampler->random));
}

/* Without `count` bytes at `at`, and with `other` there instead. */
static void add_spliced(Sampler *sampler, const char *text, const char *at, size_t count,
                        const char *other)
{
    const char *spliced =
        string_format(sampler->arena, "%.*s%s%s", (int)(at - text), text, other, at + count);
    sampler_add(sampler, value_symbol(sampler->store, spliced));
}

/* The first plain words; and for any other text, its halves, then one character less or plain. */
static void plainer(Sampler *sampler, const Type *type, Value value)
{
    enum { WORDS_OFFERED = 4 };
    for (size_t i = 0; i < WORDS_OFFERED; i++) {
        const Value word = value_at(sampler->store, type, i);
        if (value_equal(word, value))
            return;
        sampler_add(sampler, word);
    }
    const char *text = value.symbol->text, *middle = text;
    for (size_t i = 0; i < value.symbol->length / 2; i++)
        utf8_next(&middle);
    add_spliced(sampler, text, middle, strlen(middle), "");
    add_spliced(sampler, text, text, (size_t)(middle - text), "");
    for (size_t pass = 0; pass < 2; pass++) {
        const char *next = text;
        for (size_t i = 0; *next && i < PLAINER_MAX_PLACES; i++) {
            const char *at = next;
            utf8_next(&next);
            add_spliced(sampler, text, at, (size_t)(next - at), pass == 0 ? "" : "a");
        }
    }
}

const TypeRow string_row = {spell,   contains,  NULL,       value_at, NULL,
                            to_json, from_json, boundaries, awkward,  plainer};
