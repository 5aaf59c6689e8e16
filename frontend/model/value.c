#include "frontend/model/value.h"

#include "base/sort.h"
#include "base/utf8.h"
#include "frontend/model/pack.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum { BYTES_PER_COLLECTION = 100 }; /* besides its items */

Store *store_new(Arena *arena)
{
    Store *store = ARENA_NEW(arena, Store);
    store->arena = arena;
    store->scratch = arena_new(arena);
    store->key = text_new(arena);
    return store;
}

Value value_symbol(Store *store, const char *text)
{
    const Interned key = intern_string(store->arena, &store->symbol_keys, text);
    if (key.is_new) {
        const Symbol symbol = {key.index, intern_string_at(&store->symbol_keys, key.index),
                               utf8_length(text)};
        VEC_PUSH(store->arena, &store->symbols, ARENA_COPY(store->arena, Symbol, &symbol, 1));
    }
    Value value = {.kind = VALUE_SYMBOL, .integer = 0};
    value.symbol = store->symbols.items[key.index];
    return value;
}

static Interned intern_items(Store *store, const Value *items, const Value *values, size_t count)
{
    Text *key = &store->key;
    text_truncate(key, 0);
    pack_number(key, values != NULL);
    pack_values(key, items, count);
    pack_values(key, values, values ? count : 0);
    return intern_bytes(store->arena, &store->sequence_keys, key->bytes, key->length);
}

static Value collection(Store *store, const Value *items, const Value *values, size_t count)
{
    const Interned key = intern_items(store, items, values, count);
    if (key.is_new) {
        const Sequence sequence = {key.index, ARENA_COPY(store->arena, Value, items, count), count,
                                   values ? ARENA_COPY(store->arena, Value, values, count) : NULL};
        VEC_PUSH(store->arena, &store->sequences, ARENA_COPY(store->arena, Sequence, &sequence, 1));
        store->bytes += BYTES_PER_COLLECTION + (values ? 2 : 1) * count * sizeof(Value);
    }
    Value value = {.kind = values ? VALUE_MAP : VALUE_SEQUENCE, .integer = 0};
    value.sequence = store->sequences.items[key.index];
    return value;
}

Value value_sequence(Store *store, const Value *items, size_t count)
{
    return collection(store, items, NULL, count);
}

Value value_sorted_map(Store *store, const Value *keys, const Value *values, size_t count)
{
    return collection(store, keys, values ? values : &NULL_VALUE, count);
}

static int order_places(const void *a, const void *b, const void *context)
{
    const Value *keys = context;
    return value_order(keys[*(const Index *)a], keys[*(const Index *)b]);
}

static Value in_order(Store *store, const Value *keys, const Value *values, size_t count)
{
    Arena *scratch = arena_new(store->arena);
    Index *places = ARENA_ARRAY(scratch, Index, count);
    for (Index i = 0; i < count; i++)
        places[i] = i;
    sort_stable(scratch, places, count, sizeof *places, order_places, keys);
    Value *kept = ARENA_ARRAY(scratch, Value, 2 * count);
    size_t distinct = 0;
    for (size_t i = 0; i < count; i++) {
        distinct -= i > 0 && value_equal(keys[places[i - 1]], keys[places[i]]);
        kept[count + distinct] = values ? values[places[i]] : NULL_VALUE;
        kept[distinct++] = keys[places[i]];
    }
    const Value value = collection(store, kept, values ? kept + count : NULL, distinct);
    arena_destroy(scratch);
    return value;
}

static bool is_ascending(const Value *items, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (value_order(items[i - 1], items[i]) >= 0)
            return false;
    return true;
}

Value value_set(Store *store, const Value *items, size_t count)
{
    return is_ascending(items, count) ? value_sequence(store, items, count)
                                      : in_order(store, items, NULL, count);
}

Value value_map(Store *store, const Value *keys, const Value *values, size_t count)
{
    return is_ascending(keys, count) ? value_sorted_map(store, keys, values, count)
                                     : in_order(store, keys, values, count);
}

const Value *value_lookup(Value map, Value key)
{
    const Index at = value_find(map.sequence->items, map.sequence->count, key);
    return at == NO_INDEX ? NULL : &map.sequence->values[at];
}

bool value_holds_objects(Value value)
{
    for (size_t i = 0; value_has_items(value) && i < value.sequence->count; i++)
        if (value_holds_objects(value.sequence->items[i]) ||
            (value.kind == VALUE_MAP && value_holds_objects(value.sequence->values[i])))
            return true;
    return value.kind == VALUE_OBJECT;
}

const Regex *store_pattern(Store *store, const char *pattern, RegexError *error)
{
    const Index known = intern_find_string(&store->pattern_keys, pattern);
    if (known != NO_INDEX)
        return store->patterns.items[known];
    const Regex *regex = regex_compile(store->arena, pattern, error);
    if (regex) {
        intern_string(store->arena, &store->pattern_keys, pattern);
        VEC_PUSH(store->arena, &store->patterns, regex);
    }
    return regex;
}

IndexVec indices_from_value(Arena *arena, Value sequence)
{
    const size_t count = sequence.kind == VALUE_SEQUENCE ? sequence.sequence->count : 0;
    IndexVec indices = {0};
    VEC_RESERVE(arena, &indices, count);
    for (; indices.count < count; indices.count++)
        indices.items[indices.count] = (Index)sequence.sequence->items[indices.count].integer;
    return indices;
}

Value indices_to_value(Arena *scratch, Store *store, const IndexVec *indices)
{
    Value *items = ARENA_ARRAY(scratch, Value, indices->count);
    for (size_t i = 0; i < indices->count; i++)
        items[i] = value_integer(indices->items[i]);
    return value_sequence(store, items, indices->count);
}

ValueKey value_key(Value value)
{
    if (value.kind == VALUE_SYMBOL)
        return (ValueKey){value.kind, value.symbol->id};
    if (value_has_items(value))
        return (ValueKey){value.kind, value.sequence->id};
    return (ValueKey){value.kind, value.integer};
}

static int compare_sequences(const Sequence *a, const Sequence *b)
{
    int order = COMPARE(a->count, b->count);
    for (size_t i = 0; order == 0 && a != b && i < a->count; i++)
        order = value_compare(a->items[i], b->items[i]);
    for (size_t i = 0; order == 0 && a->values && i < a->count; i++)
        order = value_compare(a->values[i], b->values[i]);
    return order;
}

int value_compare(Value a, Value b)
{
    if (a.kind != b.kind)
        return COMPARE(a.kind, b.kind);
    if (value_has_items(a))
        return compare_sequences(a.sequence, b.sequence);
    if (a.kind == VALUE_REAL)
        return COMPARE(a.real, b.real);
    return COMPARE(value_key(a).number, value_key(b).number);
}

static int order_sequences(const Sequence *a, const Sequence *b)
{
    int order = 0;
    for (size_t i = 0; order == 0 && a != b && i < a->count && i < b->count; i++) {
        order = value_order(a->items[i], b->items[i]);
        if (order == 0 && a->values)
            order = value_order(a->values[i], b->values[i]);
    }
    return order != 0 ? order : COMPARE(a->count, b->count);
}

int value_order(Value a, Value b)
{
    if (a.kind == b.kind && a.kind == VALUE_SYMBOL)
        return a.symbol == b.symbol ? 0 : strcmp(a.symbol->text, b.symbol->text);
    return a.kind == b.kind && value_has_items(a) ? order_sequences(a.sequence, b.sequence)
                                                  : value_compare(a, b);
}

Index value_find(const Value *items, size_t count, Value wanted)
{
    for (Index i = 0; i < count; i++)
        if (value_equal(items[i], wanted))
            return i;
    return NO_INDEX;
}

bool is_plain_name(const char *text)
{
    static const char *const keywords[] = {"and",  "or",    "not",  "in",   "is",    "if",  "else",
                                           "true", "false", "null", "True", "False", "for", "None"};
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (string_equal(text, keywords[i]))
            return false;
    for (const char *c = text; *c; c++)
        if (!isalnum((unsigned char)*c) && *c != '_')
            return false;
    return *text != '\0' && !isdigit((unsigned char)*text);
}

const char *name_in_expression(Arena *arena, const char *name)
{
    if (is_plain_name(name))
        return name;
    Text text = text_new(arena);
    text_add_char(&text, '`');
    for (; *name; name++)
        text_repeat(&text, *name, *name == '`' ? 2 : 1);
    text_add_char(&text, '`');
    return text_string(&text);
}

void text_print_quoted(Text *out, const char *text)
{
    const char quote = strchr(text, '\'') && !strchr(text, '"') ? '"' : '\'';
    text_add_char(out, quote);
    for (; *text; text++) {
        if (*text == quote || *text == '\\')
            text_format(out, "\\%c", *text);
        else if (*text == '\n')
            text_add(out, "\\n");
        else if (iscntrl((unsigned char)*text))
            text_format(out, "\\x%02x", (unsigned)*text);
        else
            text_add_char(out, *text);
    }
    text_add_char(out, quote);
}

static void print_sequence(Text *out, const Sequence *sequence)
{
    text_add(out, sequence->values ? "map(" : "list(");
    for (size_t i = 0; i < sequence->count; i++) {
        text_add(out, i > 0 ? ", " : "");
        value_print(out, sequence->items[i]);
        if (sequence->values) {
            text_add(out, ", ");
            value_print(out, sequence->values[i]);
        }
    }
    text_add_char(out, ')');
}

void value_print(Text *out, Value value)
{
    switch (value.kind) {
    case VALUE_NULL: text_add(out, "null"); break;
    case VALUE_BOOL: text_add(out, value.integer ? "true" : "false"); break;
    case VALUE_INTEGER: text_format(out, "%" PRId64, value.integer); break;
    case VALUE_REAL: text_format(out, "%.15g", value.real); break;
    case VALUE_OBJECT: text_format(out, "#%" PRId64, value.integer); break;
    case VALUE_STALE: text_add(out, "stale"); break;
    case VALUE_MAP:
    case VALUE_SEQUENCE: print_sequence(out, value.sequence); break;
    case VALUE_SYMBOL:
        if (is_plain_name(value.symbol->text))
            text_add(out, value.symbol->text);
        else
            text_print_quoted(out, value.symbol->text);
        break;
    }
}

const char *value_string(Arena *arena, Value value)
{
    Text text = text_new(arena);
    value_print(&text, value);
    return text_string(&text);
}
