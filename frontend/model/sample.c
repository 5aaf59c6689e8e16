#include "frontend/model/types/row.h"

#include "base/sort.h"

enum { NULL_PERCENT = 12, FEW_ITEMS = 8 };

Sampling param_sampling(const Local *param)
{
    const Type *type = param->type;
    if (type->kind == TYPE_OBJECT || type->kind == TYPE_STALE ||
        param->arguments.count == type_size(type))
        return SAMPLING_WHOLE_TYPE;
    return type->samples.count > 0 ? SAMPLING_STATED : SAMPLING_BOUNDARY;
}

void sampler_add_neighbours(Sampler *sampler, Value value)
{
    if (value.kind == VALUE_REAL && value.real > (double)INT64_MIN &&
        value.real < (double)INT64_MAX)
        value = value_integer((int64_t)value.real);
    sampler_add(sampler, value);
    if (value.kind == VALUE_INTEGER && value.integer > INT64_MIN)
        sampler_add(sampler, value_integer(value.integer - 1));
    if (value.kind == VALUE_INTEGER && value.integer < INT64_MAX)
        sampler_add(sampler, value_integer(value.integer + 1));
}

static int compare_values(const void *a, const void *b, const void *unused)
{
    (void)unused;
    return value_compare(*(const Value *)a, *(const Value *)b);
}

void sampler_sort(Sampler *sampler)
{
    VEC_SORT(sampler->arena, &sampler->found, compare_values, NULL);
}

size_t awkward_length(Random *random, size_t most)
{
    const size_t lengths[] = {0, 1, 2, most, 1 + random_below(random, FEW_ITEMS)};
    const size_t length = lengths[random_below(random, COUNT_OF(lengths))];
    return MIN(length, most);
}

Values items_changed(Arena *arena, const Value *items, size_t count, size_t at, const Value *other)
{
    Values changed = {0};
    for (size_t i = 0; i < count; i++)
        if (i != at || other)
            VEC_PUSH(arena, &changed, i == at ? *other : items[i]);
    return changed;
}

/* What was found of the type, once each, without null and `unwanted`. */
static Values kept(const Sampler *sampler, const Type *type, Value unwanted)
{
    Values values = {0};
    Interner seen = {0};
    for (size_t i = 0; i < sampler->found.count; i++) {
        const Value value = sampler->found.items[i];
        const ValueKey key = value_key(value);
        if (value.kind != VALUE_NULL && !value_equal(value, unwanted) &&
            intern_bytes(sampler->arena, &seen, &key, sizeof key).is_new &&
            type_contains(type, value))
            VEC_PUSH(sampler->arena, &values, value);
    }
    return values;
}

/* The two lowest and the two highest, and the constants. */
static void add_ends(Sampler *sampler, const Type *type)
{
    const uint64_t last = type_size(type) - 1 - type->optional;
    const uint64_t places[] = {0, last > 0, last - (last > 0), last};
    for (size_t i = 0; i < COUNT_OF(places); i++)
        sampler_add(sampler, type_value_at(sampler->store, type, places[i]));
    for (size_t i = 0; i < sampler->hints->constants.count; i++)
        sampler_add_neighbours(sampler, sampler->hints->constants.items[i]);
    sampler_sort(sampler);
}

Values type_boundaries(Arena *arena, Store *store, const Type *type, const SampleHints *hints)
{
    Sampler sampler = {arena, store, hints};
    if (type->samples.count > 0) {
        VEC_APPEND(arena, &sampler.found, &type->samples);
        sampler_sort(&sampler);
    } else {
        (row_of(type)->boundaries ? row_of(type)->boundaries : add_ends)(&sampler, type);
    }
    Values values = kept(&sampler, type, NULL_VALUE);
    if (type->optional)
        VEC_PUSH(arena, &values, NULL_VALUE);
    return values;
}

Value value_awkward(Store *store, const Type *type, Random *random)
{
    if (type->samples.count > 0)
        return type->samples.items[random_below(random, type->samples.count)];
    if (!row_of(type)->awkward)
        return type_value_at(store, type, random_below(random, type_size(type)));
    if (type->optional && random_chance(random, NULL_PERCENT))
        return NULL_VALUE;
    Sampler sampler = {arena_new(store->arena), store, .random = random};
    const Value value = row_of(type)->awkward(&sampler, type);
    arena_destroy(sampler.arena);
    return value;
}

/* The first few of those that stand before the value. */
static void add_earlier(Sampler *sampler, const Values *values, Value value)
{
    for (size_t i = 0; i < values->count && i < FEW_ITEMS && !value_equal(values->items[i], value);
         i++)
        sampler_add(sampler, values->items[i]);
}

Values value_plainer(Arena *arena, Store *store, const Type *type, Value value)
{
    Sampler sampler = {arena, store};
    if (type->samples.count > 0)
        add_earlier(&sampler, &type->samples, value);
    else if (value.kind == VALUE_NULL)
        sampler.found = type_boundaries(arena, store, type, &(SampleHints){0});
    else if (row_of(type)->plainer)
        row_of(type)->plainer(&sampler, type, value);
    else if (type->kind == TYPE_BOOL)
        sampler_add(&sampler, value_bool(false));
    else
        add_earlier(&sampler, &type->values, value);
    return kept(&sampler, type, value);
}
