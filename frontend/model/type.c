#include "frontend/model/type.h"

enum { MOST_VALUES_COMPARED = 256 };

const Type type_null = {.kind = TYPE_NULL, .optional = true};
const Type type_bool = {.kind = TYPE_BOOL, .name = "bool"};
const Type type_any_integer = {.kind = TYPE_INTEGER, .lo = INT64_MIN, .hi = INT64_MAX};
const Type type_real = {.kind = TYPE_REAL};

const Type *type_range(Arena *arena, int64_t lo, int64_t hi)
{
    const Type type = {.kind = TYPE_INTEGER, .lo = lo, .hi = hi};
    return ARENA_COPY(arena, Type, &type, 1);
}

const Type *type_of_class(Arena *arena, TypeKind kind, Index class)
{
    const Type type = {.kind = kind, .class = class};
    return ARENA_COPY(arena, Type, &type, 1);
}

bool type_is_integer(const Type *type)
{
    for (size_t i = 0; type->kind == TYPE_LISTED && i < type->values.count; i++)
        if (type->values.items[i].kind != VALUE_INTEGER)
            return false;
    return type->kind == TYPE_INTEGER || type->kind == TYPE_LISTED;
}

static bool sequence_fits(const Type *type, const Sequence *sequence)
{
    for (size_t i = 0; type->element && i < sequence->count; i++)
        if (!type_contains(type->element, sequence->items[i]))
            return false;
    return sequence->count <= type->max_length;
}

bool type_contains(const Type *type, Value value)
{
    if (value.kind == VALUE_NULL)
        return type->optional;
    switch (type->kind) {
    case TYPE_BOOL: return value.kind == VALUE_BOOL;
    case TYPE_INTEGER:
        return value.kind == VALUE_INTEGER && value.integer >= type->lo &&
               value.integer <= type->hi;
    case TYPE_LISTED: return value_find(type->values.items, type->values.count, value) != NO_INDEX;
    case TYPE_REAL: return value.kind == VALUE_REAL || value.kind == VALUE_INTEGER;
    case TYPE_SEQUENCE: return value.kind == VALUE_SEQUENCE && sequence_fits(type, value.sequence);
    case TYPE_OBJECT: return value.kind == VALUE_OBJECT;
    case TYPE_OBJECTS: return value.kind == VALUE_SEQUENCE;
    case TYPE_STALE: return value.kind == VALUE_STALE;
    case TYPE_NULL: break;
    }
    return false;
}

static uint64_t saturating_sum(uint64_t a, uint64_t b)
{
    return a > UINT64_MAX - b ? UINT64_MAX : a + b;
}

static uint64_t saturating_product(uint64_t a, uint64_t b)
{
    return b != 0 && a > UINT64_MAX / b ? UINT64_MAX : a * b;
}

static uint64_t sequences_shorter_than(const Type *type, size_t length)
{
    const uint64_t base = type->element ? type_size(type->element) : 0;
    uint64_t count = 0;
    for (size_t i = 0; i < length && count < UINT64_MAX; i++)
        count = saturating_sum(saturating_product(count, base), 1);
    return count;
}

static uint64_t size_without_null(const Type *type)
{
    switch (type->kind) {
    case TYPE_NULL: return 0;
    case TYPE_BOOL: return 2;
    case TYPE_INTEGER: return saturating_sum((uint64_t)type->hi - (uint64_t)type->lo, 1);
    case TYPE_LISTED: return type->values.count;
    case TYPE_SEQUENCE: return sequences_shorter_than(type, type->max_length + 1);
    default: return UINT64_MAX;
    }
}

uint64_t type_size(const Type *type)
{
    return saturating_sum(size_without_null(type), type->optional);
}

static Value sequence_at(Store *store, const Type *type, uint64_t ordinal)
{
    size_t length = 0;
    while (length < type->max_length && sequences_shorter_than(type, length + 1) <= ordinal)
        length++;
    ordinal -= sequences_shorter_than(type, length);
    Arena *scratch = arena_new(store->arena);
    Value *items = ARENA_ARRAY(scratch, Value, length);
    for (size_t i = length; i-- > 0; ordinal /= type_size(type->element))
        items[i] = type_value_at(store, type->element, ordinal % type_size(type->element));
    const Value sequence = value_sequence(store, items, length);
    arena_destroy(scratch);
    return sequence;
}

Value type_value_at(Store *store, const Type *type, uint64_t ordinal)
{
    if (ordinal >= size_without_null(type))
        return NULL_VALUE;
    switch (type->kind) {
    case TYPE_BOOL: return value_bool(ordinal != 0);
    case TYPE_INTEGER: return value_integer((int64_t)((uint64_t)type->lo + ordinal));
    case TYPE_LISTED: return type->values.items[ordinal];
    case TYPE_SEQUENCE: return sequence_at(store, type, ordinal);
    default: return NULL_VALUE;
    }
}

static uint64_t sequence_ordinal(const Type *type, const Sequence *sequence)
{
    uint64_t ordinal = 0;
    for (size_t i = 0; i < sequence->count; i++)
        ordinal =
            ordinal * type_size(type->element) + type_ordinal(type->element, sequence->items[i]);
    return sequences_shorter_than(type, sequence->count) + ordinal;
}

uint64_t type_ordinal(const Type *type, Value value)
{
    if (value.kind == VALUE_NULL)
        return size_without_null(type);
    switch (type->kind) {
    case TYPE_INTEGER: return (uint64_t)value.integer - (uint64_t)type->lo;
    case TYPE_LISTED: return value_find(type->values.items, type->values.count, value);
    case TYPE_SEQUENCE: return sequence_ordinal(type, value.sequence);
    default: return (uint64_t)value.integer;
    }
}

bool type_within(Store *store, const Type *inner, const Type *outer)
{
    if (inner == outer)
        return true;
    if (inner->optional && !outer->optional)
        return false;
    if (inner->kind == outer->kind) {
        switch (inner->kind) {
        case TYPE_INTEGER: return inner->lo >= outer->lo && inner->hi <= outer->hi;
        case TYPE_SEQUENCE:
            return inner->max_length <= outer->max_length && inner->element && outer->element &&
                   type_within(store, inner->element, outer->element);
        case TYPE_LISTED: break;
        default: return true;
        }
    }
    const uint64_t size = type_size(inner);
    for (uint64_t i = 0; i < size; i++)
        if (size > MOST_VALUES_COMPARED || !type_contains(outer, type_value_at(store, inner, i)))
            return false;
    return true;
}
