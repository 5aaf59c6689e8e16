#include "frontend/model/types/row.h"

enum { MOST_VALUES_COMPARED = 256 };

const Type type_null = {.kind = TYPE_NULL, .optional = true};
const Type type_bool = {.kind = TYPE_BOOL, .name = "bool"};
const Type type_any_integer = {.kind = TYPE_INTEGER, .lo = INT64_MIN, .hi = INT64_MAX};
const Type type_real = {.kind = TYPE_REAL};
const Type type_string_default = {.kind = TYPE_STRING, .max_length = STRING_DEFAULT_MAX};

static const TypeRow *const rows[TYPE_KIND_COUNT] = {
    [TYPE_NULL] = &null_row,         [TYPE_BOOL] = &bool_row,     [TYPE_INTEGER] = &integer_row,
    [TYPE_LISTED] = &listed_row,     [TYPE_REAL] = &real_row,     [TYPE_STRING] = &string_row,
    [TYPE_SEQUENCE] = &sequence_row, [TYPE_SET] = &set_row,       [TYPE_MAP] = &map_row,
    [TYPE_RECORD] = &record_row,     [TYPE_OBJECT] = &object_row, [TYPE_OBJECTS] = &objects_row,
    [TYPE_STALE] = &stale_row,
};

const TypeRow *row_of(const Type *type)
{
    return rows[type->kind];
}

const Type *type_new(Arena *arena, Type shape)
{
    return ARENA_COPY(arena, Type, &shape, 1);
}

const Type *type_range(Arena *arena, int64_t lo, int64_t hi)
{
    return type_new(arena, (Type){TYPE_INTEGER, .lo = lo, .hi = hi});
}

const Type *type_of_class(Arena *arena, TypeKind kind, Index class)
{
    return type_new(arena, (Type){kind, .class = class});
}

const Type *type_listing(Arena *arena, const Value *values, size_t count)
{
    Type type = {TYPE_LISTED};
    for (size_t i = 0; i < count; i++) {
        if (values[i].kind == VALUE_NULL)
            type.optional = true;
        else if (value_find(type.values.items, type.values.count, values[i]) == NO_INDEX)
            VEC_PUSH(arena, &type.values, values[i]);
    }
    return type_new(arena, type);
}

const Type *type_of_value(Arena *arena, Value value)
{
    switch (value.kind) {
    case VALUE_NULL: return &type_null;
    case VALUE_BOOL: return &type_bool;
    case VALUE_INTEGER: return type_range(arena, value.integer, value.integer);
    case VALUE_REAL: return &type_real;
    case VALUE_SEQUENCE:
    case VALUE_MAP: break;
    default: return type_listing(arena, &value, 1);
    }
    const Sequence *whole = value.sequence;
    Type type = {whole->values ? TYPE_MAP : TYPE_SEQUENCE, .max_length = whole->count,
                 .element = type_listing(arena, whole->items, whole->count)};
    type.mapped = whole->values ? type_listing(arena, whole->values, whole->count) : NULL;
    return type_new(arena, type);
}

static bool lists_only(const Type *type, ValueKind kind)
{
    for (size_t i = 0; type->kind == TYPE_LISTED && i < type->values.count; i++)
        if (type->values.items[i].kind != kind)
            return false;
    return type->kind == TYPE_LISTED;
}

bool type_is_integer(const Type *type)
{
    return type->kind == TYPE_INTEGER || lists_only(type, VALUE_INTEGER);
}

bool type_is_text(const Type *type)
{
    return type->kind == TYPE_STRING || lists_only(type, VALUE_SYMBOL);
}

const Type *type_member(const Type *record, Value name)
{
    for (size_t i = 0; i < record->members.count; i++)
        if (value_equal(record->members.items[i].name, name))
            return record->members.items[i].type;
    return NULL;
}

const Type *type_of_entry(const Type *type, Value value, size_t at)
{
    return type->kind == TYPE_RECORD ? type_member(type, value.sequence->items[at]) : type->mapped;
}

bool type_has_part(const Type *type, bool (*test)(const Type *part))
{
    for (size_t i = 0; i < type->members.count; i++)
        if (type_has_part(type->members.items[i].type, test))
            return true;
    return test(type) || (type->element && type_has_part(type->element, test)) ||
           (type->mapped && type_has_part(type->mapped, test));
}

static bool is_of_objects(const Type *type)
{
    return type->kind == TYPE_OBJECT || type->kind == TYPE_OBJECTS;
}

bool type_holds_objects(const Type *type)
{
    return type_has_part(type, is_of_objects);
}

bool type_contains(const Type *type, Value value)
{
    return value.kind == VALUE_NULL ? type->optional : rows[type->kind]->contains(type, value);
}

static uint64_t size_without_null(const Type *type)
{
    return rows[type->kind]->size ? rows[type->kind]->size(type) : UINT64_MAX;
}

uint64_t type_size(const Type *type)
{
    return saturating_sum(size_without_null(type), type->optional);
}

Value type_value_at(Store *store, const Type *type, uint64_t ordinal)
{
    const TypeRow *row = rows[type->kind];
    const uint64_t size = size_without_null(type);
    return row->value_at && (ordinal < size || size == UINT64_MAX)
               ? row->value_at(store, type, ordinal)
               : NULL_VALUE;
}

Values type_values(Arena *arena, Store *store, const Type *type)
{
    Values values = {0};
    for (uint64_t i = 0, size = type_size(type); i < size; i++)
        VEC_PUSH(arena, &values, type_value_at(store, type, i));
    return values;
}

uint64_t type_ordinal(const Type *type, Value value)
{
    if (value.kind == VALUE_NULL)
        return size_without_null(type);
    const TypeRow *row = rows[type->kind];
    return row->ordinal ? row->ordinal(type, value) : (uint64_t)value.integer;
}

static bool parts_within(Store *store, const Type *inner, const Type *outer)
{
    for (size_t i = 0; i < inner->members.count; i++) {
        const Type *wanted = type_member(outer, inner->members.items[i].name);
        if (!wanted || !type_within(store, inner->members.items[i].type, wanted))
            return false;
    }
    return inner->members.count == outer->members.count && inner->lo >= outer->lo &&
           inner->hi <= outer->hi && inner->max_length <= outer->max_length &&
           (!outer->regex || inner->regex == outer->regex) &&
           (!outer->element ||
            (inner->element && type_within(store, inner->element, outer->element))) &&
           (!outer->mapped || type_within(store, inner->mapped, outer->mapped));
}

bool type_within(Store *store, const Type *inner, const Type *outer)
{
    if (inner == outer)
        return true;
    if (inner->optional && !outer->optional)
        return false;
    if (inner->kind == outer->kind && inner->kind != TYPE_LISTED)
        return parts_within(store, inner, outer);
    const uint64_t size = type_size(inner);
    for (uint64_t i = 0; i < size; i++)
        if (size > MOST_VALUES_COMPARED || !type_contains(outer, type_value_at(store, inner, i)))
            return false;
    return true;
}

/* Whether its name already says so, as that of `Maybe: optional 0..3` does. */
static bool is_declared_optional(const Model *model, const Type *type)
{
    for (size_t i = 0; type->name && i < model->types.count; i++) {
        const Type *named = model->types.items[i];
        if (named && string_equal(named->name, type->name))
            return named->optional;
    }
    return false;
}

const char *type_string(Arena *arena, const Model *model, const Type *type)
{
    const char *required = type->name ? type->name : rows[type->kind]->spell(arena, model, type);
    if (!type->optional || type->kind == TYPE_NULL || is_declared_optional(model, type))
        return required;
    return string_format(arena, "optional %s", required);
}

bool type_has_class(const Type *type)
{
    return type->kind == TYPE_OBJECT || type->kind == TYPE_OBJECTS || type->kind == TYPE_STALE;
}

bool type_has_text_keys(const Type *map)
{
    return map->element->kind == TYPE_NULL ||
           (type_is_text(map->element) && !map->element->optional);
}
