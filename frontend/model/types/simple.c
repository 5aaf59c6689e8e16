/* The types without parts or arithmetic: null, truth values, listed values, reals and objects. */
#include "frontend/model/layout.h"
#include "frontend/model/types/row.h"

/* By the value alone. A list that the program made may hold collections. */
static Doc *plain_to_json(Json *json, const Type *type, Value value)
{
    (void)type;
    switch (value.kind) {
    case VALUE_BOOL: return doc_bool(json->arena, value_is_true(value));
    case VALUE_INTEGER: return doc_integer(json->arena, value.integer);
    case VALUE_REAL: return doc_real(json->arena, value.real);
    case VALUE_SYMBOL: return doc_string(json->arena, value.symbol->text);
    case VALUE_OBJECT:
        return doc_string(json->arena, object_name(json->arena, json->model, (Index)value.integer));
    case VALUE_STALE: return doc_string(json->arena, STALE_WORD);
    default: return json_write(json, type_of_value(json->arena, value), value);
    }
}

static const char *spell_null(Arena *arena, const Model *model, const Type *type)
{
    (void)arena, (void)model, (void)type;
    return "null";
}

static bool null_contains(const Type *type, Value value)
{
    (void)type, (void)value;
    return false;
}

static uint64_t null_size(const Type *type)
{
    (void)type;
    return 0;
}

static bool null_from_json(Json *json, const Type *type, const Doc *doc, Value *value)
{
    (void)json, (void)type, (void)doc, (void)value;
    return false;
}

const TypeRow null_row = {spell_null, null_contains, null_size, .to_json = plain_to_json,
                          .from_json = null_from_json};

static const char *spell_bool(Arena *arena, const Model *model, const Type *type)
{
    (void)arena, (void)model, (void)type;
    return "bool";
}

static bool bool_contains(const Type *type, Value value)
{
    (void)type;
    return value.kind == VALUE_BOOL;
}

static uint64_t bool_size(const Type *type)
{
    (void)type;
    return 2;
}

static Value bool_at(Store *store, const Type *type, uint64_t ordinal)
{
    (void)store, (void)type;
    return value_bool(ordinal != 0);
}

static bool bool_from_json(Json *json, const Type *type, const Doc *doc, Value *value)
{
    (void)json, (void)type;
    *value = value_bool(doc->kind == DOC_BOOL && doc->truth);
    return doc->kind == DOC_BOOL;
}

const TypeRow bool_row = {spell_bool,
                          bool_contains,
                          bool_size,
                          bool_at,
                          .to_json = plain_to_json,
                          .from_json = bool_from_json};

static const char *spell_listed(Arena *arena, const Model *model, const Type *type)
{
    (void)model;
    StringVec parts = {0};
    for (size_t i = 0; i < type->values.count; i++)
        VEC_PUSH(arena, &parts, value_string(arena, type->values.items[i]));
    return string_format(arena, "[%s]", string_join(arena, &parts, ", "));
}

static uint64_t listed_ordinal(const Type *type, Value value)
{
    return value_find(type->values.items, type->values.count, value);
}

static bool listed_contains(const Type *type, Value value)
{
    return listed_ordinal(type, value) != NO_INDEX;
}

static uint64_t listed_size(const Type *type)
{
    return type->values.count;
}

static Value listed_at(Store *store, const Type *type, uint64_t ordinal)
{
    (void)store;
    return type->values.items[ordinal];
}

static bool listed_from_json(Json *json, const Type *type, const Doc *doc, Value *value)
{
    if (doc->kind == DOC_STRING)
        return !type_is_integer(type) && string_row.from_json(json, type, doc, value);
    return !type_is_text(type) && integer_row.from_json(json, type, doc, value);
}

const TypeRow listed_row = {spell_listed,   listed_contains, listed_size,     listed_at,
                            listed_ordinal, plain_to_json,   listed_from_json};

static const char *spell_real(Arena *arena, const Model *model, const Type *type)
{
    (void)arena, (void)model, (void)type;
    return "real";
}

static bool real_contains(const Type *type, Value value)
{
    (void)type;
    return value.kind == VALUE_REAL || value.kind == VALUE_INTEGER;
}

const TypeRow real_row = {spell_real, real_contains, .to_json = plain_to_json,
                          .from_json = null_from_json};

static const char *spell_class(Arena *arena, const Model *model, const Type *type)
{
    const char *word = type->kind == TYPE_OBJECTS ? "many "
                       : type->kind == TYPE_STALE ? "stale "
                                                  : "";
    return string_format(arena, "%s%s", word, model->classes.items[type->class].name);
}

static bool class_contains(const Type *type, Value value)
{
    return value.kind == (type->kind == TYPE_OBJECT  ? VALUE_OBJECT
                          : type->kind == TYPE_STALE ? VALUE_STALE
                                                     : VALUE_SEQUENCE);
}

static bool object_from_json(Json *json, const Type *type, const Doc *doc, Value *value)
{
    const Model *model = json->model;
    for (Index slot = 0; doc->kind == DOC_STRING && slot < model->slot_classes.count; slot++) {
        *value = value_object(slot);
        if (class_is_a(model, model->slot_classes.items[slot], type->class) &&
            string_equal(doc->string, object_name(json->arena, model, slot)))
            return true;
    }
    return false;
}

const TypeRow object_row = {spell_class, class_contains, .to_json = plain_to_json,
                            .from_json = object_from_json};

static bool objects_from_json(Json *json, const Type *type, const Doc *doc, Value *value)
{
    const Type object = {TYPE_OBJECT, .class = type->class};
    const bool fits = set_row.from_json(json, &(Type){TYPE_SET, .element = &object}, doc, value);
    json->misfit.type = fits ? json->misfit.type : type; /* `object` ends here */
    return fits;
}

const TypeRow objects_row = {spell_class, class_contains, .to_json = plain_to_json,
                             .from_json = objects_from_json};

static bool stale_from_json(Json *json, const Type *type, const Doc *doc, Value *value)
{
    (void)json;
    *value = value_stale(type->class);
    return doc->kind == DOC_STRING && string_equal(doc->string, STALE_WORD);
}

const TypeRow stale_row = {spell_class, class_contains, .to_json = plain_to_json,
                           .from_json = stale_from_json};
