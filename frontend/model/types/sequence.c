/* Sequences. They are numbered shortest first, and within one length like the digits of a number.
 */
#include "frontend/model/types/row.h"

static const char *spell(Arena *arena, const Model *model, const Type *type)
{
    const char *element = type->element ? type_string(arena, model, type->element) : "anything";
    if (type->element && type->element->kind == TYPE_OBJECT)
        return string_format(arena, "ordered %s", element);
    return string_format(arena, "{seq: %s, max: %zu}", element, type->max_length);
}

static bool contains(const Type *type, Value value)
{
    if (value.kind != VALUE_SEQUENCE || value.sequence->count > type->max_length)
        return false;
    for (size_t i = 0; type->element && i < value.sequence->count; i++)
        if (!type_contains(type->element, value.sequence->items[i]))
            return false;
    return true;
}

static uint64_t shorter_than(const Type *type, size_t length)
{
    const uint64_t base = type->element ? type_size(type->element) : 0;
    uint64_t count = 0;
    for (size_t i = 0; i < length && count < UINT64_MAX; i++)
        count = saturating_sum(saturating_product(count, base), 1);
    return count;
}

static uint64_t size(const Type *type)
{
    return shorter_than(type, type->max_length + 1);
}

static Value value_at(Store *store, const Type *type, uint64_t ordinal)
{
    size_t length = 0;
    while (length < type->max_length && shorter_than(type, length + 1) <= ordinal)
        length++;
    ordinal -= shorter_than(type, length);
    Arena *scratch = arena_new(store->arena);
    Value *items = ARENA_ARRAY(scratch, Value, length);
    for (size_t i = length; i-- > 0; ordinal /= type_size(type->element))
        items[i] = type_value_at(store, type->element, ordinal % type_size(type->element));
    const Value sequence = value_sequence(store, items, length);
    arena_destroy(scratch);
    return sequence;
}

static uint64_t ordinal_of(const Type *type, Value value)
{
    const Sequence *sequence = value.sequence;
    uint64_t ordinal = 0;
    for (size_t i = 0; i < sequence->count; i++)
        ordinal =
            ordinal * type_size(type->element) + type_ordinal(type->element, sequence->items[i]);
    return shorter_than(type, sequence->count) + ordinal;
}

static Doc *to_json(Json *json, const Type *type, Value value)
{
    return json_write_items(json, type->element, value.sequence);
}

static bool from_json(Json *json, const Type *type, const Doc *doc, Value *value)
{
    Values items;
    if (!json_read_items(json, type->element, doc, &items))
        return false;
    *value = value_sequence(json->model->store, items.items, items.count);
    return true;
}

static Value sequence_of(const Sampler *sampler, Values items)
{
    return value_sequence(sampler->store, items.items, items.count);
}

/* The two shortest and the two longest lengths, each filled with the first and with the last of the
 * element's boundary values. */
static void boundaries(Sampler *sampler, const Type *type)
{
    const Values fillers =
        type_boundaries(sampler->arena, sampler->store, type->element, &(SampleHints){0});
    const size_t most = type->max_length, lengths[] = {0, most > 0, most - (most > 0), most};
    for (size_t i = 0; i < 2 * COUNT_OF(lengths); i++) {
        Values items = {0};
        while (items.count < lengths[i / 2])
            VEC_PUSH(sampler->arena, &items, fillers.items[i % 2 * (fillers.count - 1)]);
        sampler_add(sampler, sequence_of(sampler, items));
    }
    VEC_APPEND(sampler->arena, &sampler->found, &sampler->hints->constants);
    sampler_sort(sampler);
}

static Value awkward(Sampler *sampler, const Type *type)
{
    enum { REPEAT_PERCENT = 25 };
    Values items = {0};
    for (size_t length = awkward_length(sampler->random, type->max_length); items.count < length;) {
        const Value item = items.count > 0 && random_chance(sampler->random, REPEAT_PERCENT)
                               ? items.items[random_below(sampler->random, items.count)]
                               : value_awkward(sampler->store, type->element, sampler->random);
        VEC_PUSH(sampler->arena, &items, item);
    }
    return sequence_of(sampler, items);
}

static void plainer(Sampler *sampler, const Type *type, Value value)
{
    const Value *items = value.sequence->items;
    const size_t count = value.sequence->count;
    sampler_add(sampler, value_sequence(sampler->store, items, 0));
    sampler_add(sampler, value_sequence(sampler->store, items, count / 2));
    sampler_add(sampler, value_sequence(sampler->store, items + count / 2, count - count / 2));
    for (size_t at = 0; at < count && at < PLAINER_MAX_PLACES; at++)
        sampler_add(sampler,
                    sequence_of(sampler, items_changed(sampler->arena, items, count, at, NULL)));
    for (size_t at = 0; at < count && at < PLAINER_MAX_PLACES; at++) {
        const Values others =
            value_plainer(sampler->arena, sampler->store, type->element, items[at]);
        for (size_t k = 0; k < others.count; k++)
            sampler_add(sampler, sequence_of(sampler, items_changed(sampler->arena, items, count,
                                                                    at, &others.items[k])));
    }
}

const TypeRow sequence_row = {spell,   contains,  size,       value_at, ordinal_of,
                              to_json, from_json, boundaries, awkward,  plainer};
