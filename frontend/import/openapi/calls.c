#include "frontend/import/openapi/calls.h"

#include "base/doc_json.h"
#include "base/http.h"
#include "frontend/import/openapi/fields.h"
#include "frontend/model/value.h"

#include <string.h>

enum { PAGE_SIZE = 100 };

static Doc *params_of(const Calling *calling)
{
    return map_within(calling->operation->value, "params");
}

bool has_object_parameter(const Calling *calling, const Resource *resource)
{
    return doc_get(doc_get(calling->operation->value, "params"), resource->variable) != NULL;
}

static const char *object_parameter(Calling *calling, const Resource *resource)
{
    const bool is_stale = calling->is_stale && resource == calling->resource;
    if (!has_object_parameter(calling, resource))
        doc_put_string(params_of(calling), resource->variable,
                       string_format(calling->draft->arena, "%s%s", is_stale ? "stale " : "",
                                     resource->class->name));
    return resource->variable;
}

/* The path. */

static const char *unknown_parameter(Calling *calling, const char *name)
{
    Draft *draft = calling->draft;
    const Property *declared = property_named(&calling->endpoint->path_params, name);
    const Doc *value = value_for_property(draft, declared ? declared : &(Property){name});
    calling->has_unknown_parameter = true;
    draft_comment(draft, calling->operation, "Guess: a value for {%s}, which nothing creates.",
                  name);
    return http_encode(draft->arena, doc_text(value) ? doc_text(value) : "1", "");
}

static const char *path_of(Calling *calling)
{
    Arena *arena = calling->draft->arena;
    const Resources named = resources_in_path(arena, calling->resources, calling->endpoint);
    const char *rest = calling->endpoint->path;
    Text path = text_new(arena);
    for (size_t i = 0;; i++) {
        const char *start = rest;
        const char *name = path_next_parameter(arena, &rest);
        const char *text = name ? string_slice(arena, start, strcspn(start, "{")) : start;
        text_add(&path, http_encode(arena, text, "/?&=%:@"));
        if (!name)
            return text_string(&path);
        const Resource *resource = i < named.count ? named.items[i] : NULL;
        if (!resource)
            text_add(&path, unknown_parameter(calling, name));
        else if (resource == calling->resource && calling->unknown_id)
            text_add(&path, calling->unknown_id);
        else
            text_format(&path, "{%s}", object_parameter(calling, resource));
    }
}

/* The query. */

static bool is_page_size(Arena *arena, const char *name)
{
    return words_find(
               WORDS("limit", "size", "page size", "pagesize", "per page", "take", "max results"),
               string_slug(arena, name, ' ')) != NO_INDEX;
}

bool is_paging_name(Arena *arena, const char *name)
{
    return is_page_size(arena, name) ||
           name_has_word(arena, name, WORDS("page", "pageable", "offset", "skip", "cursor"));
}

static Doc *query_value(Draft *draft, const Property *param)
{
    const Schema schema = schema_of(draft->api, param->schema);
    const char *maximum = schema_text(&schema, "maximum");
    int64_t most = PAGE_SIZE;
    if (is_page_size(draft->arena, param->name))
        return doc_integer(draft->arena,
                           maximum && string_to_integer(maximum, &most) ? most : PAGE_SIZE);
    if (name_has_word(draft->arena, param->name, WORDS("offset", "skip")))
        return doc_integer(draft->arena, 0);
    return constant_in_request(draft, value_for_property(draft, param));
}

static void add_query(Calling *calling)
{
    Draft *draft = calling->draft;
    const Properties *params = &calling->endpoint->query_params;
    for (size_t i = 0; i < params->count; i++) {
        const Property *param = &params->items[i];
        if (!param->is_required && !is_page_size(draft->arena, param->name))
            continue;
        doc_put(map_within(calling->request, "query"), param->name, query_value(draft, param));
        draft_comment(draft, calling->operation, "Guess: the values in the query.");
    }
}

/* The body. */

Doc *type_in_body(Draft *draft, const Resource *resource, const Property *property)
{
    const Schema schema = schema_of(draft->api, property->schema);
    const Attribute *attribute = resource ? resource_attribute(resource, property->name) : NULL;
    if (attribute)
        return attribute->type;
    if (schema_says(&schema, "readOnly") || !*property->name ||
        is_id_name(draft->arena, property->name))
        return NULL;
    if (resource && string_equal(property->name, resource->id))
        return resource->is_named_by_client ? type_for_key(draft, property) : NULL;
    return type_for_property(draft, property);
}

const char *sent_value(const Calling *calling, const char *property)
{
    Arena *arena = calling->draft->arena;
    return string_format(arena, "%s.%s", calling->draft->new_name,
                         name_in_expression(arena, property));
}

static const Resource *linked_by(const Resource *resource, const char *property)
{
    for (size_t i = 0; resource && i < resource->links.count; i++)
        if (resource->links.items[i].property &&
            string_equal(resource->links.items[i].property, property))
            return resource->links.items[i].target;
    return NULL;
}

static Doc *constant_property(Calling *calling, const Schema *body, const Property *property)
{
    Draft *draft = calling->draft;
    const Schema schema = schema_of(draft->api, property->schema);
    const bool is_the_servers =
        is_id_name(draft->arena, property->name) ||
        name_has_word(draft->arena, property->name, WORDS("created", "updated", "modified"));
    if (schema_says(&schema, "readOnly") ||
        (!property->is_required && (body->lists_required || is_the_servers)))
        return NULL;
    draft_comment(draft, calling->operation,
                  "Guess: the constants in the body, which are not compared.");
    return constant_in_request(draft, value_for_property(draft, property));
}

/* What stands for it in the request; NULL if it is not sent. */
static Doc *sent_property(Calling *calling, const Schema *body, const Property *property)
{
    Draft *draft = calling->draft;
    const Resource *resource = calling->resource;
    const bool is_creating = resource && calling->endpoint == resource->endpoints[ROLE_CREATE];
    const Resource *linked = linked_by(resource, property->name);
    if (linked)
        return doc_string(draft->arena, object_parameter(calling, linked));
    if (resource && string_equal(property->name, resource->id) &&
        !(is_creating && resource->is_named_by_client)) {
        const Schema schema = schema_of(draft->api, property->schema);
        if (is_creating && property->is_required && !schema_says(&schema, "readOnly"))
            draft_comment(draft, calling->operation, "Guess: the server chooses '%s'.",
                          resource->id);
        return is_creating || schema_says(&schema, "readOnly")
                   ? NULL
                   : doc_string(draft->arena,
                                calling->unknown_id ? calling->unknown_id : resource->variable);
    }
    Doc *type = type_in_body(draft, resource, property);
    if (!type)
        return constant_property(calling, body, property);
    doc_put(calling->varied, property->name, type);
    return doc_string(draft->arena,
                      string_format(draft->arena, "%s.%s", draft->new_name, property->name));
}

/* Bodies that are alike share a type. */
static const char *record_type_of(Calling *calling)
{
    Draft *draft = calling->draft;
    Doc *type = doc_map(draft->arena);
    doc_put(type, "record", calling->varied);
    for (size_t i = 0; i < draft->types.count; i++)
        if (doc_equal(draft->types.items[i]->value, type))
            return draft->types.items[i]->name;
    return draft_declare(draft, &draft->types,
                         string_format(draft->arena, "%s body", calling->operation->name), type)
        ->name;
}

static void add_body(Calling *calling)
{
    Draft *draft = calling->draft;
    const Endpoint *endpoint = calling->endpoint;
    const char *key = endpoint->is_form ? "form" : "body";
    const Schema schema = schema_of(draft->api, endpoint->body);
    if (schema.properties.count == 0) {
        const Doc *value = schema.kind == SCHEMA_ANY
                               ? doc_map(draft->arena)
                               : value_for_property(draft, &(Property){"", endpoint->body});
        doc_put(calling->request, key, constant_in_request(draft, value));
        draft_comment(draft, calling->operation,
                      "Guess: the body, of which the file names no property.");
        return;
    }
    Doc *body = doc_map(draft->arena);
    for (size_t i = 0; i < schema.properties.count && i < OPENAPI_MAX_PARTS; i++) {
        const Property *property = &schema.properties.items[i];
        Doc *part = !calling->only || string_equal(calling->only, property->name)
                        ? sent_property(calling, &schema, property)
                        : NULL;
        if (part)
            doc_put(body, property->name, part);
    }
    const bool is_varied = doc_count(calling->varied) > 0;
    if (is_varied)
        doc_put_string(params_of(calling), draft->new_name, record_type_of(calling));
    doc_put(calling->request, key,
            is_varied && doc_count(calling->varied) == doc_count(body)
                ? doc_string(draft->arena, draft->new_name)
                : body);
}

/* The whole. */

static void require_links(const Calling *calling)
{
    for (size_t i = 0; i < calling->resources->count; i++) {
        const Resource *child = calling->resources->items[i];
        if (!has_object_parameter(calling, child) ||
            (calling->is_stale && child == calling->resource))
            continue;
        for (size_t k = 0; k < child->links.count; k++) {
            const Resource *parent = child->links.items[k].target;
            if (has_object_parameter(calling, parent))
                doc_put_string(
                    map_within(map_within(calling->operation->value, "pre"), child->variable),
                    parent->variable, parent->variable);
        }
    }
}

void operation_begin(Calling *calling, const char *name)
{
    Draft *draft = calling->draft;
    Arena *arena = draft->arena;
    const Endpoint *endpoint = calling->endpoint;
    calling->operation = draft_operation(draft, name);
    calling->request = doc_put_map(calling->operation->value, "request");
    calling->varied = doc_map(arena);
    doc_put_string(calling->request, "send",
                   string_format(arena, "%s %s", endpoint->method, path_of(calling)));
    add_query(calling);
    if (endpoint->body)
        add_body(calling);
    const StringVec *statuses = &endpoint->successes;
    if (statuses->count > 0 && !calling->is_stale && !calling->unknown_id)
        doc_put(calling->request, "status",
                statuses->count == 1 ? doc_string(arena, statuses->items[0])
                                     : doc_strings(arena, statuses));
    require_links(calling);
}
