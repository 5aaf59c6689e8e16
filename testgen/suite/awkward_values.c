#include "testgen/suite/awkward_values.h"

#include "base/utf8.h"

#define POWER(exponent) (INT64_C(1) << (exponent))

enum { MOST_CHOICES = 4, LONGEST_TEXT = 2000 };

/* A text that starts with this is stretched to the longest allowed, by repeating its next
 * character. */
#define STRETCHED "\001"

/* The first choice that the type has. */
static const struct {
    const char *name, *choices[MOST_CHOICES];
} essential_texts[] = {
    {"mixed",
     {" aB\u00e9e\u0301\U0001F600'\"%41/\\+,\r\nz ", " aB\u00e9e\u0301\U0001F600'\"%41/\\+, ",
      " a\u00c9 ", "aB"}},
    {"empty", {""}},
    {"007", {"007"}},
    {"longest", {STRETCHED "\u00e9z", STRETCHED "az", STRETCHED "AZ", STRETCHED "19"}},
};

static const char *const essential_integer_names[] = {"past 53 bits", "past 31 bits",
                                                      "past 32 bits", "lowest", "highest"};

static const char *const twin_texts[][MOST_CHOICES] = {
    {"key", "Key", "KEY", "kEY"},
    {"a", "a ", " a", "a\n"},
    {"\u00e9", "e\u0301", "e", "\u00c9"},
    {"7", "007", "7.0", "+7"},
    {"a b", "a+b", "a%20b", "a_b"},
    {"ab", "a*", "abc", "a?"},
    {"\U0001F600", "\U0001F601", "?", "\ufffd"},
    {STRETCHED "ab", STRETCHED "ac", STRETCHED "ad", STRETCHED "ae"},
};

static const int64_t twin_integers[][MOST_CHOICES] = {
    {POWER(53) + 1, POWER(53), POWER(53) + 3, POWER(53) + 4},
    {POWER(32) + 5, 5, POWER(33) + 5, 5 - POWER(32)},
    {POWER(24) + 1, POWER(24), POWER(16) + 1, 1},
};

static Value if_of_type(const Type *type, Value value)
{
    return type_contains(type, value) ? value : NULL_VALUE;
}

static Value text_value(Store *store, const Type *type, const char *text)
{
    if (!string_starts_with(text, STRETCHED))
        return if_of_type(type, value_symbol(store, text));
    Arena *scratch = arena_new(store->arena);
    Text stretched = text_new(scratch);
    text++;
    const uint32_t repeated = utf8_next(&text);
    for (size_t i = 1; i < type->max_length && i < LONGEST_TEXT; i++)
        utf8_add(&stretched, repeated);
    text_add(&stretched, text);
    const Value value = value_symbol(store, text_string(&stretched));
    arena_destroy(scratch);
    return if_of_type(type, value);
}

size_t essential_count(const Type *type)
{
    return type->kind == TYPE_STRING ? COUNT_OF(essential_texts)
                                     : COUNT_OF(essential_integer_names);
}

const char *essential_name(const Type *type, size_t essential)
{
    return type->kind == TYPE_STRING ? essential_texts[essential].name
                                     : essential_integer_names[essential];
}

Value essential_value(Store *store, const Type *type, size_t essential)
{
    if (type->kind != TYPE_STRING) {
        const int64_t integers[] = {POWER(53) + 1, POWER(31), POWER(32), type->lo, type->hi};
        return if_of_type(type, value_integer(integers[essential]));
    }
    const char *const *choices = essential_texts[essential].choices;
    Value value = NULL_VALUE;
    for (size_t i = 0; i < MOST_CHOICES && choices[i] && value.kind == VALUE_NULL; i++)
        value = text_value(store, type, choices[i]);
    return value;
}

Value twin_value(Store *store, const Type *type, uint64_t family, size_t member)
{
    member %= MOST_CHOICES;
    if (type->kind == TYPE_STRING)
        return text_value(store, type, twin_texts[family % COUNT_OF(twin_texts)][member]);
    return if_of_type(type, value_integer(twin_integers[family % COUNT_OF(twin_integers)][member]));
}
