#include "testgen/walk/growth.h"

#include "base/doc_read.h"
#include "frontend/language/overrides.h"

#include <inttypes.h>

/* Bounds grow only up to these. A pattern of k objects is matched in n^k ways. */
enum { MOST_OBJECTS = 64, MOST_ITEMS = 1024 };

static int64_t doubled(int64_t bound, unsigned doublings, int64_t most)
{
    if (bound >= most)
        return bound;
    return bound << doublings < most ? bound << doublings : most;
}

static Doc *shallow_copy(Arena *arena, const Doc *doc)
{
    Doc *copy = ARENA_COPY(arena, Doc, doc, 1);
    copy->arena = arena;
    if (doc->kind == DOC_MAP || doc->kind == DOC_LIST)
        VEC_DETACH(arena, &copy->entries);
    return copy;
}

/* These replace a part by a copy that may be changed. The second gives NULL if there is none. */
static Doc *own_item(Doc *doc, size_t at)
{
    return doc->entries.items[at].value = shallow_copy(doc->arena, doc_item(doc, at));
}

static Doc *own(Doc *map, const char *key)
{
    for (size_t i = 0; map && map->kind == DOC_MAP && i < doc_count(map); i++)
        if (string_equal(map->entries.items[i].key, key))
            return own_item(map, i);
    return NULL;
}

static void grow_types(Doc *types, unsigned doublings);

/* A type, or a declaration with a `type`. */
static void grow_type(Doc *type, unsigned doublings)
{
    if (!type)
        return;
    for (const char *const *key = WORDS("type", "optional", "seq", "set"); *key; key++)
        grow_type(own(type, *key), doublings);
    grow_types(own(type, "map"), doublings);
    grow_types(own(type, "record"), doublings);
    if (!doc_get(type, "seq") && !doc_get(type, "set") && !doc_get(type, "map"))
        return;
    Doc *written = own(type, "max");
    int64_t max = COLLECTION_DEFAULT_MAX;
    if (written && !string_to_integer(doc_text(written), &max))
        return;
    Doc *grown =
        doc_at(doc_integer(type->arena, doubled(max, doublings, MOST_ITEMS)), type->position);
    if (written)
        *written = *grown;
    else
        doc_put(type, "max", grown);
}

static void grow_types(Doc *types, unsigned doublings)
{
    for (size_t i = 0; i < doc_count(types); i++)
        grow_type(own_item(types, i), doublings);
}

static const Doc *grown_description(Arena *arena, const Model *model, unsigned doublings)
{
    Doc *description = shallow_copy(arena, model->description);
    grow_types(own(description, "types"), doublings);
    grow_types(own(description, "variables"), doublings);
    Doc *classes = own(description, "classes");
    for (size_t i = 0; i < model->classes.count; i++)
        grow_types(own(own(classes, model->classes.items[i].name), "attributes"), doublings);
    return description;
}

/* A range is set for all that bear the name, and arguments must stay as they are. */
static bool names_a_parameter(const Model *model, const char *name)
{
    for (size_t i = 0; i < model->operations.count; i++)
        for (size_t k = 0; k < model->operations.items[i].params.count; k++)
            if (string_equal(model->operations.items[i].params.items[k]->name, name))
                return true;
    return false;
}

static void grow_range(Arena *arena, StringVec *ranges, const char *name, const Type *type,
                       unsigned doublings)
{
    if (type->kind == TYPE_INTEGER && type->hi > 0 && type->hi < INT32_MAX)
        VEC_PUSH(arena, ranges,
                 string_format(arena, "%s=%" PRId64 "..%" PRId64, name, type->lo,
                               doubled(type->hi, doublings, INT32_MAX)));
}

static LoadOptions grown_bounds(Arena *arena, const Model *model, unsigned doublings)
{
    LoadOptions options = {0};
    for (size_t i = 0; i < model->classes.count; i++) {
        const Class *class = &model->classes.items[i];
        VEC_PUSH(arena, &options.maxima,
                 string_format(arena, "%s=%" PRId64, class->name,
                               doubled((int64_t) class->max, doublings, MOST_OBJECTS)));
    }
    for (size_t i = 0; i < model->variables.count; i++) {
        const Variable *variable = &model->variables.items[i];
        if (!names_a_parameter(model, variable->name))
            grow_range(arena, &options.ranges, variable->name, variable->type, doublings);
    }
    for (size_t i = 0; i < model->fields.count; i++) {
        const Field *field = &model->fields.items[i];
        const char *owner = model->classes.items[field->owner].name;
        grow_range(arena, &options.ranges, string_format(arena, "%s.%s", owner, field->name),
                   field->type, doublings);
    }
    return options;
}

const Model *model_grown(Arena *arena, const Model *model, unsigned doublings,
                         const StringVec *ranges)
{
    LoadOptions options = doublings > 0 ? grown_bounds(arena, model, doublings) : (LoadOptions){0};
    VEC_APPEND(arena, &options.ranges, ranges);
    const Doc *description =
        doublings > 0 ? grown_description(arena, model, doublings) : model->description;
    return model_with_overrides(arena, model->source, description, &options);
}

static size_t capacity_of(const Type *type)
{
    return type_is_collection(type) && !type_holds_objects(type) ? type->max_length : 0;
}

size_t model_capacity(const Model *model)
{
    size_t capacity = 0;
    for (size_t i = 0; i < model->variables.count; i++) {
        const Variable *variable = &model->variables.items[i];
        capacity = MAX(capacity, MAX(capacity_of(variable->type), variable->cell_count));
    }
    for (size_t i = 0; i < model->fields.count; i++)
        capacity = MAX(capacity, capacity_of(model->fields.items[i].type));
    for (size_t i = 0; i < model->classes.count; i++)
        capacity = MAX(capacity, model->classes.items[i].max);
    return capacity;
}
