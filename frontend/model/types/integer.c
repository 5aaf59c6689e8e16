/* Ranges of integers, of which `int` is the widest. */
#include "frontend/model/types/row.h"

#include "base/sort.h"

#include <inttypes.h>
#include <math.h>

#define LARGEST_EXACT_REAL 0x1p53

static bool is_unbounded(const Type *type)
{
    return type->lo == INT64_MIN && type->hi == INT64_MAX;
}

static const char *spell(Arena *arena, const Model *model, const Type *type)
{
    (void)model;
    if (is_unbounded(type))
        return "int";
    const char *range = string_format(arena, "%" PRId64 "..%" PRId64, type->lo, type->hi);
    return type->scale > 0 ? string_format(arena, "{range: %s, scale: %d}", range, type->scale)
                           : range;
}

static bool contains(const Type *type, Value value)
{
    return value.kind == VALUE_INTEGER && value.integer >= type->lo && value.integer <= type->hi;
}

static uint64_t size(const Type *type)
{
    return saturating_sum((uint64_t)type->hi - (uint64_t)type->lo, 1);
}

static Value value_at(Store *store, const Type *type, uint64_t ordinal)
{
    (void)store;
    return value_integer((int64_t)((uint64_t)type->lo + ordinal));
}

static uint64_t ordinal_of(const Type *type, Value value)
{
    return (uint64_t)value.integer - (uint64_t)type->lo;
}

static int64_t unit_of(const Type *type)
{
    int64_t unit = 1;
    for (int i = 0; i < type->scale; i++)
        unit *= 10;
    return unit;
}

static Doc *to_json(Json *json, const Type *type, Value value)
{
    if (type->scale == 0)
        return doc_integer(json->arena, value.integer);
    return doc_real(json->arena, (double)value.integer / (double)unit_of(type));
}

/* Division rounds as reading a decimal does, so going back tells whether the real was exact. */
static bool from_json(Json *json, const Type *type, const Doc *doc, Value *value)
{
    (void)json;
    *value = value_integer(0);
    if (doc->kind == DOC_INTEGER)
        return !__builtin_mul_overflow(doc->integer, unit_of(type), &value->integer);
    if (doc->kind != DOC_REAL)
        return false;
    const double unit = (double)unit_of(type), whole = nearbyint(doc->real * unit);
    if (!(fabs(whole) < LARGEST_EXACT_REAL) || whole / unit != doc->real)
        return false;
    value->integer = (int64_t)whole;
    return true;
}

static uint64_t magnitude(int64_t number)
{
    return number < 0 ? -(uint64_t)number : (uint64_t)number;
}

static int compare_sizes(const void *a, const void *b, const void *unused)
{
    (void)unused;
    const int64_t x = ((const Value *)a)->integer, y = ((const Value *)b)->integer;
    return magnitude(x) != magnitude(y) ? COMPARE(magnitude(x), magnitude(y)) : COMPARE(y, x);
}

/* The ends of `int` are no bounds that the model chose, and sums of them overflow. */
static void boundaries(Sampler *sampler, const Type *type)
{
    for (size_t i = 0; i < sampler->hints->constants.count; i++)
        sampler_add_neighbours(sampler, sampler->hints->constants.items[i]);
    if (is_unbounded(type)) {
        sampler_add_neighbours(sampler, value_integer(0));
        for (int64_t plain = 2; (size_t)plain + 1 < sampler->hints->distinct; plain++)
            sampler_add(sampler, value_integer(plain));
        VEC_SORT(sampler->arena, &sampler->found, compare_sizes, NULL);
    } else {
        sampler_add_neighbours(sampler, value_integer(type->lo));
        sampler_add_neighbours(sampler, value_integer(type->hi));
        sampler_sort(sampler);
    }
}

/* Beside where the integers of 8, 16, 32 and 64 bits end, and those that floats hold exactly. */
static Value awkward(Sampler *sampler, const Type *type)
{
    static const int powers[] = {7, 8, 15, 16, 24, 31, 31, 32, 32, 53, 62};
    const int64_t past_doubles = (INT64_C(1) << 53) + 1;
    const uint64_t any = random_next(sampler->random);
    const int64_t power = INT64_C(1) << powers[random_below(sampler->random, COUNT_OF(powers))];
    const int64_t beside = (int64_t)random_below(sampler->random, 3) - 1;
    const int64_t candidates[] = {
        0,
        -1,
        1,
        type->lo,
        type->hi,
        value_at(NULL, type, any % size(type)).integer,
        power,
        power + beside,
        -power + beside,
        past_doubles,
        past_doubles,
        -past_doubles,
        unit_of(type) * 10 - 1,
        value_at(NULL, type, 1).integer,
        value_at(NULL, type, size(type) - 2).integer,
    };
    for (size_t i = 0; i < COUNT_OF(candidates); i++)
        if (contains(type, value_integer(candidates[i])))
            sampler_add(sampler, value_integer(candidates[i]));
    return sampler->found.items[random_below(sampler->random, sampler->found.count)];
}

/* Towards the value nearest zero: that, the next, then half of the way, a quarter, and so on. */
static void plainer(Sampler *sampler, const Type *type, Value value)
{
    const int64_t plainest = type->lo > 0 ? type->lo : type->hi < 0 ? type->hi : 0;
    if (value.integer == plainest)
        return;
    const int64_t step = value.integer > plainest ? 1 : -1;
    sampler_add(sampler, value_integer(plainest));
    sampler_add(sampler, value_integer(plainest + step));
    if (value.integer < 0 && value.integer > INT64_MIN)
        sampler_add(sampler, value_integer(-value.integer));
    const uint64_t distance = magnitude(value.integer) - magnitude(plainest);
    for (uint64_t part = distance / 2; part > 0; part /= 2)
        sampler_add(sampler, value_integer(value.integer - step * (int64_t)part));
}

const TypeRow integer_row = {spell,   contains,  size,       value_at, ordinal_of,
                             to_json, from_json, boundaries, awkward,  plainer};
