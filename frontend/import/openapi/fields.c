#include "frontend/import/openapi/fields.h"

#include "base/doc_json.h"
#include "frontend/model/type.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { TEXT_LENGTH = 40, LONGEST_TEXT = 256, NUMBER_SPAN = 999, CENTS = 100, ITEMS = 2 };

#define LARGEST_NUMBER 1e12 /* with its cents, exact in any server's arithmetic */

/* One property, with all that is nested in it. */
typedef struct {
    Draft *draft;
    size_t parts;
} Descent;

typedef struct {
    const char *const *formats, *const *words; /* by which a string is known as one */
    const char *name, *pattern;                /* of its type, if it is varied */
    const char *value;
    const char *later; /* for what must come after other times, and after now */
} TextFormat;

static const TextFormat text_formats[] = {
    {WORDS("password"), WORDS("password", "pwd"), .value = "Correct-Horse-42"},
    {WORDS("email"), WORDS("email"), "Email", "[a-z]{1,12}@example\\.com", "ann@example.com"},
    {WORDS("uri", "url", "uri-reference"), WORDS("url", "uri"), "Url",
     "https://example\\.com/[a-z]{1,12}", "https://example.com/a"},
    {WORDS("date"), WORDS("birthday", "dob"), .value = "2024-02-29", .later = "2036-02-29"},
    {WORDS("date-time"), WORDS("date", "time", "timestamp", "at"), .value = "2024-02-29T12:00:00Z",
     .later = "2036-02-29T12:00:00Z"},
    {WORDS("uuid"), WORDS("uuid"), .value = "3f2b8c1e-7a4d-4e6f-9b0a-5c1d2e3f4a5b"},
    {WORDS("time"), WORDS("time"), .value = "12:00:00"},
    {WORDS("ipv4"), WORDS("ip"), .value = "192.0.2.1"},
    {WORDS("ipv6"), WORDS("ipv6"), .value = "2001:db8::1"},
    {WORDS("hostname"), WORDS("hostname"), .value = "example.com"},
    {WORDS("byte", "binary", "base64"), WORDS("base64"), .value = "YQ=="},
    {WORDS("phone"), WORDS("phone", "mobile"), .value = "+12025550142"},
};

static const char *const endings[] = {"end",     "ends",   "until",      "due", "deadline",
                                      "expires", "expiry", "expiration", NULL};

bool name_has_word(Arena *arena, const char *name, const char *const *words)
{
    const StringVec own = string_split(arena, string_slug(arena, name, ' '), ' ');
    for (size_t i = 0; i < own.count; i++)
        if (words_find(words, own.items[i]) != NO_INDEX)
            return true;
    return false;
}

static const TextFormat *format_of(Arena *arena, const char *name, const Schema *schema)
{
    const char *format = schema_text(schema, "format");
    for (size_t i = 0; i < COUNT_OF(text_formats); i++)
        if (format ? words_find(text_formats[i].formats, format) != NO_INDEX
                   : name_has_word(arena, name, text_formats[i].words))
            return &text_formats[i];
    return NULL;
}

static double number_at(const Schema *schema, const char *keyword, double fallback)
{
    double number;
    const char *text = schema_text(schema, keyword);
    return text && string_to_real(text, &number) && isfinite(number)
               ? fmax(-LARGEST_NUMBER, fmin(number, LARGEST_NUMBER))
               : fallback;
}

/* A type that many fields share. It is declared once, with what was guessed of it. */
static Doc *named_type(Draft *draft, const char *name, Doc *type, const char *guess)
{
    for (size_t i = 0; i < draft->types.count; i++) {
        const Declaration *known = draft->types.items[i];
        if (string_vec_find(&known->comments, guess) != NO_INDEX)
            return doc_string(draft->arena, known->name);
    }
    Declaration *declared = draft_declare(draft, &draft->types, name, type);
    draft_comment(draft, declared, "%s", guess);
    return doc_string(draft->arena, declared->name);
}

/* Numbers. */

typedef struct {
    double lo, hi; /* in units; NAN where the schema is silent */
} Range;

static Range declared_range(const Schema *schema, double units)
{
    const double above = number_at(schema, "exclusiveMinimum", NAN);
    const double below = number_at(schema, "exclusiveMaximum", NAN);
    return (Range){fmax(ceil(number_at(schema, "minimum", NAN) * units) +
                            schema_says(schema, "exclusiveMinimum"),
                        floor(above * units) + 1),
                   fmin(floor(number_at(schema, "maximum", NAN) * units) -
                            schema_says(schema, "exclusiveMaximum"),
                        ceil(below * units) - 1)};
}

static Range range_of(const Schema *schema, double units)
{
    const Range declared = declared_range(schema, units);
    const double lo = isnan(declared.lo) ? fmin(units, declared.hi) : declared.lo;
    return (Range){lo, isnan(declared.hi) ? lo + NUMBER_SPAN * units : fmax(lo, declared.hi)};
}

static Doc *number_type(Draft *draft, const Schema *schema)
{
    Arena *arena = draft->arena;
    const bool is_whole = schema->kind == SCHEMA_INTEGER;
    const double units = is_whole ? 1 : CENTS;
    const Range range = range_of(schema, units);
    Doc *type =
        doc_string(arena, string_format(arena, "%.0f..%.0f", range.lo + 0.0, range.hi + 0.0));
    if (!is_whole) {
        Doc *scaled = doc_map(arena);
        doc_put(scaled, "range", type);
        doc_put_integer(scaled, "scale", 2);
        type = scaled;
    }
    const Range declared = declared_range(schema, units);
    if (!isnan(declared.lo) || !isnan(declared.hi))
        return type;
    return is_whole ? named_type(draft, "Integer", type, "Guess: for integers without limits.")
                    : named_type(draft, "Number", type,
                                 "Guess: 1.00 to 1000.00, for numbers without limits.");
}

/* Text. */

static Doc *pattern_type(Arena *arena, const char *pattern, size_t longest)
{
    Doc *type = doc_map(arena);
    doc_put_string(type, "string", pattern);
    doc_put_count(type, "max", longest);
    return type;
}

/* A text that matches; NULL if the pattern is not PCRE2's, or none was found. */
static const char *example_of_pattern(Arena *arena, const char *pattern, size_t longest)
{
    Arena *scratch = arena_new(arena);
    Type type = {TYPE_STRING, .max_length = longest};
    RegexError error;
    const bool has_example =
        type_set_pattern(store_new(scratch), &type, pattern, &error) && type.examples.count > 0;
    const char *example =
        has_example ? string_copy(arena, type.examples.items[0].symbol->text) : NULL;
    arena_destroy(scratch);
    return example;
}

static size_t shortest_text(const Schema *schema)
{
    return (size_t)fmax(0, fmin(number_at(schema, "minLength", 0), LONGEST_TEXT));
}

static size_t longest_text(const Schema *schema)
{
    const double fallback = (double)(shortest_text(schema) + TEXT_LENGTH);
    return (size_t)fmax(0, fmin(number_at(schema, "maxLength", fallback), LONGEST_TEXT));
}

static const char *pattern_of(Arena *arena, const Schema *schema)
{
    const char *declared = schema_text(schema, "pattern");
    const size_t shortest = shortest_text(schema);
    /* The length is asked for last, so that the pattern itself guides the search for examples. */
    if (declared)
        return shortest > 0 ? string_format(arena, "(?:%s)(?<=.{%zu})", declared, shortest)
                            : declared;
    return shortest > 1 ? string_format(arena, "\\S.{%zu,}\\S", shortest - 2) : "\\S(.*\\S)?";
}

static Doc *text_type(Draft *draft, const char *name, const Schema *schema)
{
    Arena *arena = draft->arena;
    const TextFormat *format = format_of(arena, name, schema);
    const bool has_pattern = schema_text(schema, "pattern") != NULL;
    if (format && format->pattern && !has_pattern)
        return named_type(draft, format->name, pattern_type(arena, format->pattern, TEXT_LENGTH),
                          string_format(arena, "Guess: the server takes %s.", format->value));
    if (format || schema_text(schema, "format"))
        return NULL;
    const char *pattern = pattern_of(arena, schema);
    Doc *type = pattern_type(arena, pattern, longest_text(schema));
    if (has_pattern || shortest_text(schema) > 0 || schema_text(schema, "maxLength"))
        return example_of_pattern(arena, pattern, longest_text(schema)) ? type : NULL;
    return named_type(draft, "Text", type,
                      "Guess: for text without limits. It is not empty and has no blanks at its "
                      "ends, since many servers refuse or trim those.");
}

Doc *type_for_key(Draft *draft, const Property *property)
{
    const Schema schema = schema_of(draft->api, property->schema);
    if (schema_text(&schema, "pattern") || schema_text(&schema, "maxLength") ||
        format_of(draft->arena, property->name, &schema) || schema.kind != SCHEMA_STRING)
        return type_for_property(draft, property);
    return named_type(draft, "Key", pattern_type(draft->arena, "[a-z][a-z0-9]{7,}", TEXT_LENGTH),
                      "Guess: for text that names something in a path.");
}

/* Any type. */

static Doc *listed_type(Arena *arena, const Schema *schema)
{
    const Doc *listed = doc_get(schema->keywords, "enum");
    StringVec values = {0};
    for (size_t i = 0; i < doc_count(listed) && i < OPENAPI_MAX_PARTS; i++) {
        const char *text = doc_is_blank(doc_item(listed, i)) ? NULL : doc_text(doc_item(listed, i));
        int64_t number;
        if (text && schema->kind != SCHEMA_STRING)
            text =
                string_to_integer(text, &number) ? string_format(arena, "%" PRId64, number) : NULL;
        if (text && *text && string_vec_find(&values, text) == NO_INDEX)
            VEC_PUSH(arena, &values, text);
    }
    Doc *list = values.count > 0 ? doc_strings(arena, &values) : NULL;
    if (!list || schema->kind != SCHEMA_STRING)
        return list;
    Doc *type = doc_map(arena);
    doc_put(type, "string", list);
    return type;
}

static bool is_sent(const Schema *owner, const Property *property, const Schema *schema)
{
    return !schema_says(schema, "readOnly") && (property->is_required || !owner->lists_required);
}

static Doc *type_for(Descent *descent, const char *name, const Schema *schema, size_t depth);

static Doc *record_type(Descent *descent, const Schema *schema, size_t depth)
{
    Doc *type = doc_map(descent->draft->arena);
    Doc *members = doc_put_map(type, "record");
    for (size_t i = 0; i < schema->properties.count; i++) {
        const Property *property = &schema->properties.items[i];
        const Schema inner = schema_of(descent->draft->api, property->schema);
        const bool is_an_id = name_has_word(descent->draft->arena, property->name, WORDS("id"));
        if (!is_sent(schema, property, &inner) || (is_an_id && !property->is_required))
            continue;
        Doc *member = is_an_id || !*property->name
                          ? NULL
                          : type_for(descent, property->name, &inner, depth + 1);
        if (!member)
            return NULL;
        doc_put(members, property->name, member);
    }
    return doc_count(members) > 0 ? type : NULL;
}

static Doc *collection_type(Descent *descent, const char *name, const Schema *schema, size_t depth)
{
    const Schema items = schema_of(descent->draft->api, doc_get(schema->keywords, "items"));
    const bool is_plain = number_at(schema, "minItems", 0) <= 0 &&
                          number_at(schema, "maxItems", ITEMS) >= ITEMS &&
                          !name_has_word(descent->draft->arena, name, WORDS("ids"));
    Doc *item = is_plain ? type_for(descent, name, &items, depth + 1) : NULL;
    if (!item)
        return NULL;
    Doc *type = doc_map(descent->draft->arena);
    doc_put(type, schema_says(schema, "uniqueItems") ? "set" : "seq", item);
    doc_put_integer(type, "max", ITEMS);
    return type;
}

static Doc *type_for(Descent *descent, const char *name, const Schema *schema, size_t depth)
{
    Draft *draft = descent->draft;
    if (depth == OPENAPI_MAX_DEPTH || descent->parts++ >= OPENAPI_MAX_PARTS ||
        schema_says(schema, "writeOnly") || doc_get(schema->keywords, "const") ||
        doc_get(schema->keywords, "multipleOf"))
        return NULL;
    if (doc_get(schema->keywords, "enum"))
        return listed_type(draft->arena, schema);
    switch (schema->kind) {
    case SCHEMA_BOOLEAN: return doc_string(draft->arena, "bool");
    case SCHEMA_INTEGER:
    case SCHEMA_NUMBER: return number_type(draft, schema);
    case SCHEMA_STRING: return text_type(draft, name, schema);
    case SCHEMA_ARRAY: return collection_type(descent, name, schema, depth);
    case SCHEMA_OBJECT: return record_type(descent, schema, depth);
    case SCHEMA_ANY: break;
    }
    return NULL;
}

Doc *type_for_property(Draft *draft, const Property *property)
{
    const Schema schema = schema_of(draft->api, property->schema);
    return type_for(&(Descent){draft}, property->name, &schema, 0);
}

/* Values. */

/* A scalar that the schema itself offers; "any" and "string" are what generators fill in. */
static const char *offered_value(const Schema *schema)
{
    const Doc *keywords = schema->keywords;
    const Doc *offers[] = {doc_get(keywords, "const"), doc_get(keywords, "example"),
                           doc_item(doc_get(keywords, "examples"), 0), doc_get(keywords, "default"),
                           doc_item(doc_get(keywords, "enum"), 0)};
    for (size_t i = 0; i < COUNT_OF(offers); i++)
        if (!doc_is_blank(offers[i]) && doc_text(offers[i]) &&
            words_find(WORDS("", "any", "string"), doc_text(offers[i])) == NO_INDEX)
            return doc_text(offers[i]);
    return NULL;
}

static Doc *number_value(Arena *arena, const Schema *schema)
{
    const char *offered = offered_value(schema);
    int64_t integer;
    double real;
    if (offered && string_to_integer(offered, &integer))
        return doc_integer(arena, integer);
    if (offered && string_to_real(offered, &real))
        return doc_real(arena, real);
    const double step = fmax(1, floor(number_at(schema, "multipleOf", 1)));
    return doc_integer(arena, (int64_t)(ceil(range_of(schema, 1).lo / step) * step));
}

static Doc *text_value(Arena *arena, const char *name, const Schema *schema)
{
    const TextFormat *format = format_of(arena, name, schema);
    const char *text = offered_value(schema);
    if (!text && format && !schema_text(schema, "pattern"))
        text = format->later && name_has_word(arena, name, endings) ? format->later : format->value;
    if (!text)
        text = example_of_pattern(arena, pattern_of(arena, schema), longest_text(schema));
    return doc_string(arena, text ? text : "a");
}

static Doc *value_for(Descent *descent, const char *name, const Schema *schema, size_t depth)
{
    Arena *arena = descent->draft->arena;
    Api *api = descent->draft->api;
    if (schema->kind == SCHEMA_BOOLEAN)
        return doc_bool(arena,
                        !offered_value(schema) || string_equal(offered_value(schema), "true"));
    if (schema->kind == SCHEMA_INTEGER || schema->kind == SCHEMA_NUMBER)
        return number_value(arena, schema);
    if (schema->kind == SCHEMA_STRING || schema->kind == SCHEMA_ANY)
        return text_value(arena, name, schema);
    const bool is_array = schema->kind == SCHEMA_ARRAY;
    Doc *value = is_array ? doc_list(arena) : doc_map(arena);
    const size_t count =
        is_array ? (size_t)fmax(0, number_at(schema, "minItems", 0)) : schema->properties.count;
    for (size_t i = 0;
         i < count && depth < OPENAPI_MAX_DEPTH && descent->parts++ < OPENAPI_MAX_PARTS; i++) {
        const Property *property = is_array ? NULL : &schema->properties.items[i];
        const Schema inner =
            schema_of(api, property ? property->schema : doc_get(schema->keywords, "items"));
        if (!property)
            doc_push(value, value_for(descent, name, &inner, depth + 1));
        else if (is_sent(schema, property, &inner))
            doc_put(value, property->name, value_for(descent, property->name, &inner, depth + 1));
    }
    return value;
}

Doc *value_for_property(Draft *draft, const Property *property)
{
    const Schema schema = schema_of(draft->api, property->schema);
    return value_for(&(Descent){draft}, property->name, &schema, 0);
}

/* Text is bare only where it can be taken neither for JSON nor for an argument. */
Doc *constant_in_request(Draft *draft, const Doc *value)
{
    Arena *arena = draft->arena;
    const char *json = doc_json_string(arena, value);
    if (value->kind != DOC_STRING)
        return doc_string(arena, json);
    Diagnostics unheard = diag_new(arena);
    const char *text = value->string;
    const bool is_bare = isalnum((unsigned char)*text) && text[strcspn(text, ".@-: ")] != '.' &&
                         strpbrk(text, "@-: ") &&
                         !doc_from_json(arena, source_from_string(arena, "", text), &unheard);
    return doc_string(arena, is_bare ? text : json);
}
