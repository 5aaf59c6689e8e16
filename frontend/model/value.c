#include "frontend/model/value.h"

#include "base/sort.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum { SHORT_SEQUENCE = 64 };

Store *store_new(Arena *arena)
{
    Store *store = ARENA_NEW(arena, Store);
    store->arena = arena;
    return store;
}

Value value_symbol(Store *store, const char *text)
{
    const Interned key = intern_string(store->arena, &store->symbol_keys, text);
    if (key.is_new) {
        const Symbol symbol = {key.index, intern_string_at(&store->symbol_keys, key.index)};
        VEC_PUSH(store->arena, &store->symbols, ARENA_COPY(store->arena, Symbol, &symbol, 1));
    }
    Value value = {.kind = VALUE_SYMBOL, .integer = 0};
    value.symbol = store->symbols.items[key.index];
    return value;
}

static Interned intern_items(Store *store, const Value *items, size_t count)
{
    ValueKey on_stack[SHORT_SEQUENCE];
    Arena *scratch = count > SHORT_SEQUENCE ? arena_new(store->arena) : NULL;
    ValueKey *keys = scratch ? ARENA_ARRAY(scratch, ValueKey, count) : on_stack;
    for (size_t i = 0; i < count; i++)
        keys[i] = value_key(items[i]);
    const Interned key = intern_bytes(store->arena, &store->sequence_keys,
                                      count > 0 ? (const void *)keys : "", count * sizeof *keys);
    if (scratch)
        arena_destroy(scratch);
    return key;
}

Value value_sequence(Store *store, const Value *items, size_t count)
{
    const Interned key = intern_items(store, items, count);
    if (key.is_new) {
        const Sequence sequence = {key.index, ARENA_COPY(store->arena, Value, items, count), count};
        VEC_PUSH(store->arena, &store->sequences, ARENA_COPY(store->arena, Sequence, &sequence, 1));
    }
    Value value = {.kind = VALUE_SEQUENCE, .integer = 0};
    value.sequence = store->sequences.items[key.index];
    return value;
}

IndexVec indices_from_value(Arena *arena, Value sequence)
{
    IndexVec indices = {0};
    for (size_t i = 0; sequence.kind == VALUE_SEQUENCE && i < sequence.sequence->count; i++)
        VEC_PUSH(arena, &indices, (Index)sequence.sequence->items[i].integer);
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
    if (value.kind == VALUE_SEQUENCE)
        return (ValueKey){value.kind, value.sequence->id};
    return (ValueKey){value.kind, value.integer};
}

static int compare_sequences(const Sequence *a, const Sequence *b)
{
    int order = COMPARE(a->count, b->count);
    for (size_t i = 0; order == 0 && a != b && i < a->count; i++)
        order = value_compare(a->items[i], b->items[i]);
    return order;
}

int value_compare(Value a, Value b)
{
    if (a.kind != b.kind)
        return COMPARE(a.kind, b.kind);
    if (a.kind == VALUE_SEQUENCE)
        return compare_sequences(a.sequence, b.sequence);
    if (a.kind == VALUE_REAL)
        return COMPARE(a.real, b.real);
    return COMPARE(value_key(a).number, value_key(b).number);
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

static void print_quoted(Text *out, const char *text)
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
    text_add(out, "list(");
    for (size_t i = 0; i < sequence->count; i++) {
        text_add(out, i > 0 ? ", " : "");
        value_print(out, sequence->items[i]);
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
    case VALUE_SEQUENCE: print_sequence(out, value.sequence); break;
    case VALUE_SYMBOL:
        if (is_plain_name(value.symbol->text))
            text_add(out, value.symbol->text);
        else
            print_quoted(out, value.symbol->text);
        break;
    }
}

const char *value_string(Arena *arena, Value value)
{
    Text text = text_new(arena);
    value_print(&text, value);
    return text_string(&text);
}
