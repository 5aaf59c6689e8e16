/* Schemas, merged from their parts. */
#include "frontend/import/openapi/api.h"

#include <string.h>

typedef struct {
    Api *api;
    Schema schema;
    VEC(const Doc *) required;
    size_t links;
} Merge;

const char *schema_text(const Schema *schema, const char *keyword)
{
    const Doc *value = doc_get(schema->keywords, keyword);
    return doc_is_blank(value) ? NULL : doc_text(value);
}

bool schema_says(const Schema *schema, const char *keyword)
{
    const char *text = schema_text(schema, keyword);
    return text && string_equal(string_lower(schema->keywords->arena, text), "true");
}

const Property *property_named(const Properties *properties, const char *name)
{
    for (size_t i = 0; i < properties->count; i++)
        if (string_equal(properties->items[i].name, name))
            return &properties->items[i];
    return NULL;
}

static bool is_null_type(const Doc *type)
{
    return doc_text(type) && string_equal(doc_text(type), "null");
}

static void add_properties(Merge *merge, const Doc *properties)
{
    for (size_t i = 0; properties && properties->kind == DOC_MAP && i < doc_count(properties);
         i++) {
        const DocEntry *entry = &properties->entries.items[i];
        if (!property_named(&merge->schema.properties, entry->key))
            VEC_PUSH(merge->api->arena, &merge->schema.properties,
                     (Property){entry->key, entry->value});
    }
}

/* What stands nearer to the place of use wins. */
static void merge_in(Merge *merge, const Doc *doc)
{
    if (!doc || doc->kind != DOC_MAP || merge->links++ == OPENAPI_MAX_LINKS)
        return;
    for (size_t i = 0; i < doc_count(doc); i++)
        if (!doc_get(merge->schema.keywords, doc->entries.items[i].key))
            doc_put(merge->schema.keywords, doc->entries.items[i].key, doc_item(doc, i));
    if (doc_count(doc_get(doc, "required")) > 0)
        VEC_PUSH(merge->api->arena, &merge->required, doc_get(doc, "required"));
    add_properties(merge, doc_get(doc, "properties"));
    if (doc_get_string(doc, "$ref") && merge->links < OPENAPI_MAX_LINKS)
        merge_in(merge, api_resolve(merge->api, doc));
    const Doc *parts = doc_get(doc, "allOf");
    for (size_t i = 0; i < doc_count(parts) && merge->links < OPENAPI_MAX_LINKS; i++)
        merge_in(merge, doc_item(parts, i));
    const Doc *choices = doc_get(doc, "oneOf") ? doc_get(doc, "oneOf") : doc_get(doc, "anyOf");
    if (merge->links < OPENAPI_MAX_LINKS)
        merge_in(merge, doc_item(choices, is_null_type(doc_get(doc_item(choices, 0), "type"))));
}

static SchemaKind kind_of_example(const Doc *example)
{
    int64_t integer;
    double real;
    if (doc_is_blank(example))
        return SCHEMA_ANY;
    const char *text = doc_text(example);
    if (!text)
        return example->kind == DOC_MAP ? SCHEMA_OBJECT : SCHEMA_ARRAY;
    if (string_equal(text, "true") || string_equal(text, "false"))
        return SCHEMA_BOOLEAN;
    if (example->kind == DOC_STRING && !example->verbatim) /* as all of JSON's are */
        return SCHEMA_STRING;
    return string_to_integer(text, &integer) ? SCHEMA_INTEGER
           : string_to_real(text, &real)     ? SCHEMA_NUMBER
                                             : SCHEMA_STRING;
}

static SchemaKind kind_of(const Schema *schema)
{
    const Doc *types = doc_get(schema->keywords, "type");
    const size_t first = doc_listed_count(types) > 1 && is_null_type(doc_listed(types, 0));
    const char *type = doc_listed_count(types) > 0 ? doc_text(doc_listed(types, first)) : NULL;
    const Index named =
        type ? words_find(WORDS("any", "boolean", "integer", "number", "string", "array", "object"),
                          string_lower(schema->keywords->arena, type))
             : NO_INDEX;
    if (named != NO_INDEX)
        return (SchemaKind)named;
    if (schema->properties.count > 0)
        return SCHEMA_OBJECT;
    if (doc_get(schema->keywords, "items"))
        return SCHEMA_ARRAY;
    const Doc *listed = doc_item(doc_get(schema->keywords, "enum"), 0);
    return kind_of_example(listed ? listed : doc_get(schema->keywords, "example"));
}

static Doc *schema_like(Arena *arena, Doc *example)
{
    Doc *schema = doc_map(arena);
    doc_put(schema, "example", example);
    return schema;
}

/* Many files have examples in place of schemas. */
static void learn_from_example(Arena *arena, Schema *schema)
{
    const Doc *example = doc_get(schema->keywords, "example");
    if (!example)
        return;
    if (example->kind == DOC_LIST && doc_count(example) > 0 && !doc_get(schema->keywords, "items"))
        doc_put(schema->keywords, "items", schema_like(arena, doc_item(example, 0)));
    if (example->kind != DOC_MAP || schema->properties.count > 0)
        return;
    for (size_t i = 0; i < doc_count(example); i++)
        VEC_PUSH(
            arena, &schema->properties,
            (Property){example->entries.items[i].key, schema_like(arena, doc_item(example, i))});
}

Schema schema_of(Api *api, const Doc *doc)
{
    Merge merge = {api, {.keywords = doc_map(api->arena)}};
    merge_in(&merge, doc);
    Schema schema = merge.schema;
    learn_from_example(api->arena, &schema);
    schema.kind = kind_of(&schema);
    schema.lists_required = merge.required.count > 0;
    Interner required = {0};
    for (size_t i = 0; i < merge.required.count; i++)
        for (size_t k = 0; k < doc_count(merge.required.items[i]); k++)
            if (doc_text(doc_item(merge.required.items[i], k)))
                intern_string(api->arena, &required,
                              doc_text(doc_item(merge.required.items[i], k)));
    for (size_t i = 0; i < schema.properties.count; i++)
        schema.properties.items[i].is_required =
            intern_find_string(&required, schema.properties.items[i].name) != NO_INDEX;
    return schema;
}
