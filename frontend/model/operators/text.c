/* Operators on text. It is held in UTF-8, whose order of bytes is that of the code points, and in
 * which no character is part of another; so only lengths and indices need decoding. */
#include "frontend/model/operators/apply.h"

#include "base/unicode.h"
#include "base/utf8.h"

#include <inttypes.h>
#include <string.h>

static const char *text_at(const Application *call, size_t operand)
{
    return call->operands[operand].symbol->text;
}

static Text scratch_text(const Application *call)
{
    arena_clear(call->store->scratch);
    return text_new(call->store->scratch);
}

static const char *give(const Application *call, const Text *text, Value *result)
{
    *result = value_symbol(call->store, text_string(text));
    return NULL;
}

static Value between(const Application *call, const char *start, const char *end)
{
    return value_symbol(call->store,
                        string_slice(call->store->scratch, start, (size_t)(end - start)));
}

const char *apply_concatenate(const Application *call, Value *result)
{
    Text text = scratch_text(call);
    text_add(&text, text_at(call, 0));
    text_add(&text, text_at(call, 1));
    return give(call, &text, result);
}

const char *apply_text_length(const Application *call, Value *result)
{
    *result = value_integer((int64_t)call->operands[0].symbol->length);
    return NULL;
}

static const char *after(const char *text, size_t characters)
{
    while (characters-- > 0)
        utf8_next(&text);
    return text;
}

static Value stretch_of(const Application *call, Stretch stretch)
{
    arena_clear(call->store->scratch);
    const char *start = after(text_at(call, 0), stretch.start);
    return between(call, start, after(start, stretch.end - stretch.start));
}

const char *apply_character(const Application *call, Value *result)
{
    size_t place;
    if (!index_place(call->operands[1], call->operands[0].symbol->length, &place))
        return "the index is outside the text";
    *result = stretch_of(call, (Stretch){place, place + 1});
    return NULL;
}

const char *apply_text_slice(const Application *call, Value *result)
{
    const Value *operands = call->operands;
    *result = stretch_of(call, slice_stretch(operands[1], operands[2], operands[0].symbol->length));
    return NULL;
}

const char *apply_text_test(const Application *call, Value *result)
{
    const char *a = text_at(call, 0), *b = text_at(call, 1);
    switch (call->op) {
    case OP_SUBSTRING: *result = value_bool(strstr(b, a) != NULL); break;
    case OP_BEFORE: *result = value_bool(strcmp(a, b) < 0); break;
    case OP_NOT_AFTER: *result = value_bool(strcmp(a, b) <= 0); break;
    case OP_STARTS_WITH: *result = value_bool(string_starts_with(a, b)); break;
    default: *result = value_bool(string_ends_with(a, b)); break;
    }
    return NULL;
}

const char *apply_case(const Application *call, Value *result)
{
    Text text = scratch_text(call);
    (call->op == OP_LOWER ? unicode_add_lower : unicode_add_upper)(&text, text_at(call, 0));
    return give(call, &text, result);
}

/* Where the text starts and ends without the white space around it. */
static const char *trim(const char *text, const char **end)
{
    const char *start = NULL;
    *end = text;
    while (*text) {
        const char *character = text;
        if (!unicode_is_space(utf8_next(&text))) {
            start = start ? start : character;
            *end = text;
        }
    }
    return start ? start : *end;
}

const char *apply_strip(const Application *call, Value *result)
{
    const char *end, *start = trim(text_at(call, 0), &end);
    arena_clear(call->store->scratch);
    *result = between(call, start, end);
    return NULL;
}

const char *apply_replace(const Application *call, Value *result)
{
    const char *rest = text_at(call, 0), *old = text_at(call, 1);
    Text text = scratch_text(call);
    for (;;) {
        const bool is_found = string_starts_with(rest, old);
        if (is_found) {
            text_add(&text, text_at(call, 2));
            rest += strlen(old);
        }
        if (is_found && *old)
            continue;
        if (!*rest)
            return give(call, &text, result);
        const char *character = rest;
        utf8_next(&rest);
        text_add_bytes(&text, character, (size_t)(rest - character));
    }
}

const char *apply_split(const Application *call, Value *result)
{
    const char *rest = text_at(call, 0), *separator = text_at(call, 1);
    if (!*separator)
        return "the separator is empty";
    arena_clear(call->store->scratch);
    Values parts = {0};
    for (const char *end; (end = strstr(rest, separator)); rest = end + strlen(separator))
        VEC_PUSH(call->store->scratch, &parts, between(call, rest, end));
    VEC_PUSH(call->store->scratch, &parts, value_symbol(call->store, rest));
    *result = value_sequence(call->store, parts.items, parts.count);
    return NULL;
}

const char *apply_join(const Application *call, Value *result)
{
    const Sequence *parts = call->operands[1].sequence;
    Text text = scratch_text(call);
    for (size_t i = 0; i < parts->count; i++) {
        if (parts->items[i].kind != VALUE_SYMBOL)
            return null_fault(TAKES_TEXT);
        text_add(&text, i > 0 ? text_at(call, 0) : "");
        text_add(&text, parts->items[i].symbol->text);
    }
    return give(call, &text, result);
}

const char *apply_str(const Application *call, Value *result)
{
    *result = call->operands[0];
    if (result->kind == VALUE_SYMBOL)
        return NULL;
    Text text = scratch_text(call);
    text_format(&text, "%" PRId64, result->integer);
    return give(call, &text, result);
}

/* integer: blank* ('+' | '-')? digit ('_'? digit)* blank* */
const char *apply_parse_int(const Application *call, Value *result)
{
    static const char no_integer[] = "the text is not an integer";
    const char *end, *at = trim(text_at(call, 0), &end);
    const int sign = at < end && *at == '-' ? -1 : 1;
    at += at < end && (*at == '-' || *at == '+');
    int64_t number = 0;
    bool overflows = false, ends_in_digit = false;
    while (at < end) {
        const uint32_t code = utf8_next(&at);
        const int digit = unicode_digit_value(code);
        if (digit < 0 && !(code == '_' && ends_in_digit))
            return no_integer;
        ends_in_digit = digit >= 0;
        overflows |= ends_in_digit && (__builtin_mul_overflow(number, 10, &number) ||
                                       __builtin_add_overflow(number, sign * digit, &number));
    }
    *result = value_integer(number);
    return !ends_in_digit ? no_integer : overflows ? OVERFLOW_FAULT : NULL;
}

const char *apply_matches(const Application *call, Value *result)
{
    RegexError error;
    const Regex *regex = store_pattern(call->store, text_at(call, 1), &error);
    if (!regex)
        return "the pattern is no regular expression";
    const RegexAnswer answer = regex_match(regex, text_at(call, 0), strlen(text_at(call, 0)));
    *result = value_bool(answer == REGEX_MATCH);
    return answer == REGEX_GAVE_UP ? "the pattern takes too many steps to match" : NULL;
}
