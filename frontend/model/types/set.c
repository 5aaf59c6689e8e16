/* Sets and maps: a set is a map whose keys have nothing. They are numbered smallest first, then by
 * their keys in the combinatorial number system, then by what those map to, like digits. */
#include "frontend/model/types/row.h"

typedef struct {
    Values keys, values; /* a set has no values */
} Entries;

static void add_entry(Arena *arena, const Type *type, Entries *entries, Value key, Value value)
{
    VEC_PUSH(arena, &entries->keys, key);
    if (type->mapped)
        VEC_PUSH(arena, &entries->values, value);
}

static Value value_of(Store *store, const Type *type, const Entries *entries)
{
    const Values *keys = &entries->keys;
    return type->mapped ? value_map(store, keys->items, entries->values.items, keys->count)
                        : value_set(store, keys->items, keys->count);
}

static const char *spell(Arena *arena, const Model *model, const Type *type)
{
    const char *element = type_string(arena, model, type->element);
    if (!type->mapped)
        return string_format(arena, "{set: %s, max: %zu}", element, type->max_length);
    return string_format(arena, "{map: [%s, %s], max: %zu}", element,
                         type_string(arena, model, type->mapped), type->max_length);
}

static bool contains(const Type *type, Value value)
{
    if (value.kind != (type->mapped ? VALUE_MAP : VALUE_SEQUENCE) ||
        value.sequence->count > type->max_length)
        return false;
    const Value *keys = value.sequence->items;
    for (size_t i = 0; i < value.sequence->count; i++)
        if (!type_contains(type->element, keys[i]) ||
            (type->mapped ? !type_contains(type->mapped, value.sequence->values[i])
                          : i > 0 && value_order(keys[i - 1], keys[i]) >= 0))
            return false;
    return true;
}

static uint64_t binomial(uint64_t n, uint64_t k)
{
    if (k > n)
        return 0;
    uint64_t ways = 1;
    for (uint64_t i = 0; i < k && i < n - k; i++) {
        if (saturating_product(ways, n - i) == UINT64_MAX)
            return UINT64_MAX;
        ways = ways * (n - i) / (i + 1);
    }
    return ways;
}

/* The ways to give so many keys their values. */
static uint64_t fillings(const Type *type, size_t count)
{
    uint64_t ways = 1;
    for (size_t i = 0; type->mapped && i < count; i++)
        ways = saturating_product(ways, type_size(type->mapped));
    return ways;
}

static uint64_t smaller_than(const Type *type, size_t count)
{
    const uint64_t keys = type_size(type->element);
    uint64_t total = 0;
    for (size_t k = 0; k < count && k <= keys && total < UINT64_MAX; k++)
        total = saturating_sum(total, saturating_product(binomial(keys, k), fillings(type, k)));
    return total;
}

static uint64_t size(const Type *type)
{
    return smaller_than(type, type->max_length + 1);
}

/* The greatest n below `limit` of which k can be chosen in no more than `rank` ways. */
static uint64_t greatest_key(uint64_t limit, size_t k, uint64_t rank)
{
    uint64_t low = k - 1;
    while (limit - low > 1) {
        const uint64_t middle = low + (limit - low) / 2;
        *(binomial(middle, k) <= rank ? &low : &limit) = middle;
    }
    return low;
}

static Value value_at(Store *store, const Type *type, uint64_t ordinal)
{
    size_t count = 0;
    while (count < type->max_length && smaller_than(type, count + 1) <= ordinal)
        count++;
    ordinal -= smaller_than(type, count);
    uint64_t rank = ordinal / fillings(type, count), digits = ordinal % fillings(type, count);
    const uint64_t base = type->mapped ? type_size(type->mapped) : 1;
    Arena *scratch = arena_new(store->arena);
    Entries entries = {0};
    uint64_t key = type_size(type->element);
    for (size_t k = count; k > 0; k--, digits /= base) {
        key = greatest_key(key, k, rank);
        rank -= binomial(key, k);
        add_entry(scratch, type, &entries, type_value_at(store, type->element, key),
                  type->mapped ? type_value_at(store, type->mapped, digits % base) : NULL_VALUE);
    }
    const Value value = value_of(store, type, &entries);
    arena_destroy(scratch);
    return value;
}

static uint64_t ordinal_of(const Type *type, Value value)
{
    const Sequence *whole = value.sequence;
    uint64_t rank = 0, digits = 0;
    for (size_t i = 0; i < whole->count; i++) {
        const uint64_t key = type_ordinal(type->element, whole->items[i]);
        size_t below = 0;
        for (size_t k = 0; k < whole->count; k++)
            below += type_ordinal(type->element, whole->items[k]) < key;
        rank += binomial(key, below + 1);
        if (type->mapped)
            digits += type_ordinal(type->mapped, whole->values[i]) *
                      fillings(type, whole->count - 1 - below);
    }
    return smaller_than(type, whole->count) + rank * fillings(type, whole->count) + digits;
}

static Doc *set_to_json(Json *json, const Type *type, Value value)
{
    return json_write_items(json, type->element, value.sequence);
}

static Doc *map_to_json(Json *json, const Type *type, Value value)
{
    const Sequence *map = value.sequence;
    Doc *doc = type_has_text_keys(type) ? doc_map(json->arena) : doc_list(json->arena);
    for (size_t i = 0; i < map->count; i++) {
        Doc *mapped = json_write(json, type->mapped, map->values[i]);
        if (doc->kind == DOC_MAP) {
            doc_put(doc, map->items[i].kind == VALUE_SYMBOL ? map->items[i].symbol->text : "null",
                    mapped);
        } else {
            Doc *pair = doc_push(doc, doc_list(json->arena));
            doc_push(pair, json_write(json, type->element, map->items[i]));
            doc_push(pair, mapped);
        }
    }
    return doc;
}

static bool set_from_json(Json *json, const Type *type, const Doc *doc, Value *value)
{
    Entries entries = {0};
    if (!json_read_items(json, type->element, doc, &entries.keys))
        return false;
    *value = value_of(json->model->store, type, &entries);
    return value->sequence->count == entries.keys.count;
}

static bool read_entry(Json *json, const Type *type, const DocEntry *entry, Entries *entries)
{
    const Doc *mapped = entry->value;
    Value key, value;
    if (entry->key) {
        key = value_symbol(json->model->store, entry->key);
    } else {
        if (mapped->kind != DOC_LIST || doc_count(mapped) != 2 ||
            !json_read(json, type->element, doc_item(mapped, 0), &key))
            return false;
        mapped = doc_item(mapped, 1);
    }
    if (!json_read(json, type->mapped, mapped, &value))
        return false;
    add_entry(json->arena, type, entries, key, value);
    return true;
}

/* Many languages write an empty map the same way whatever its keys are, so either way will do. */
static bool map_from_json(Json *json, const Type *type, const Doc *doc, Value *value)
{
    const bool is_empty = (doc->kind == DOC_MAP || doc->kind == DOC_LIST) && doc_count(doc) == 0;
    if (!is_empty && doc->kind != (type_has_text_keys(type) ? DOC_MAP : DOC_LIST))
        return false;
    Entries entries = {0};
    for (size_t i = 0; i < doc_count(doc); i++)
        if (!read_entry(json, type, &doc->entries.items[i], &entries))
            return false;
    *value = value_of(json->model->store, type, &entries);
    return value->sequence->count == entries.keys.count;
}

/* The empty one, a few of one key, and from the first keys one of two and the fullest. */
static void boundaries(Sampler *sampler, const Type *type)
{
    enum { SINGLETONS = 3 };
    SampleHints hints = *sampler->hints;
    const Values values =
        type->mapped ? type_boundaries(sampler->arena, sampler->store, type->mapped, &hints)
                     : (Values){&NULL_VALUE, 1};
    hints.distinct = type->max_length;
    const Values keys = type_boundaries(sampler->arena, sampler->store, type->element, &hints);
    Entries growing = {0};
    sampler_add(sampler, value_of(sampler->store, type, &growing));
    for (size_t i = 0; i < keys.count && i < SINGLETONS; i++) {
        Entries single = {0};
        add_entry(sampler->arena, type, &single, keys.items[i], values.items[i % values.count]);
        sampler_add(sampler, value_of(sampler->store, type, &single));
    }
    for (size_t i = 0; i < keys.count && i < type->max_length; i++) {
        add_entry(sampler->arena, type, &growing, keys.items[i], values.items[i % values.count]);
        if (i == 1 || i + 1 == keys.count || i + 1 == type->max_length)
            sampler_add(sampler, value_of(sampler->store, type, &growing));
    }
    VEC_APPEND(sampler->arena, &sampler->found, &hints.constants);
}

static Value awkward(Sampler *sampler, const Type *type)
{
    Store *store = sampler->store;
    const size_t count = awkward_length(sampler->random, type->max_length);
    Entries entries = {0};
    for (size_t tries = 0; entries.keys.count < count && tries < 4 * count; tries++) {
        const Value key = value_awkward(store, type->element, sampler->random);
        if (value_find(entries.keys.items, entries.keys.count, key) == NO_INDEX)
            add_entry(sampler->arena, type, &entries, key,
                      type->mapped ? value_awkward(store, type->mapped, sampler->random)
                                   : NULL_VALUE);
    }
    return value_of(store, type, &entries);
}

/* With another key or value at one place, or if both are NULL, without that place. */
static void add_changed(Sampler *sampler, const Type *type, const Sequence *whole, size_t at,
                        const Value *key, const Value *value)
{
    Entries entries = {items_changed(sampler->arena, whole->items, whole->count, at, key)};
    if (type->mapped)
        entries.values = items_changed(sampler->arena, whole->values, whole->count, at, value);
    sampler_add(sampler, value_of(sampler->store, type, &entries));
}

static void plainer(Sampler *sampler, const Type *type, Value value)
{
    const Sequence *whole = value.sequence;
    const size_t places = MIN(whole->count, PLAINER_MAX_PLACES);
    sampler_add(sampler, value_of(sampler->store, type, &(Entries){0}));
    for (size_t at = 0; at < places; at++)
        add_changed(sampler, type, whole, at, NULL, NULL);
    for (size_t at = 0; at < places; at++) {
        const Value *key = &whole->items[at], *mapped = type->mapped ? &whole->values[at] : NULL;
        const Values keys = value_plainer(sampler->arena, sampler->store, type->element, *key);
        for (size_t k = 0; k < keys.count; k++)
            add_changed(sampler, type, whole, at, &keys.items[k], mapped);
        const Values values =
            mapped ? value_plainer(sampler->arena, sampler->store, type->mapped, *mapped)
                   : (Values){0};
        for (size_t k = 0; k < values.count; k++)
            add_changed(sampler, type, whole, at, key, &values.items[k]);
    }
}

const TypeRow set_row = {spell,       contains,      size,       value_at, ordinal_of,
                         set_to_json, set_from_json, boundaries, awkward,  plainer};
const TypeRow map_row = {spell,       contains,      size,       value_at, ordinal_of,
                         map_to_json, map_from_json, boundaries, awkward,  plainer};
