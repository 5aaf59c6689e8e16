#include "frontend/import/openapi/contracts.h"

#include "frontend/import/openapi/calls.h"
#include "frontend/import/openapi/fields.h"
#include "frontend/model/request.h"
#include "frontend/model/value.h"

#include <string.h>

enum { OBJECTS_PER_CLASS = 2, OBJECT_ID_DIGITS = 24 };

#define UNKNOWN_UUID "00000000-0000-4000-8000-000000000000"

/* Classes. */

static bool is_link_name(const Resource *resource, const char *name)
{
    for (size_t i = 0; i < resource->links.count; i++)
        if (string_equal(resource->links.items[i].target->variable, name))
            return true;
    return false;
}

static void find_attributes(Draft *draft, Resource *resource)
{
    const Schema sent = schema_of(draft->api, resource->endpoints[ROLE_CREATE]->body);
    const Endpoint *replace = resource->endpoints[ROLE_REPLACE];
    const Schema replaced = schema_of(draft->api, replace ? replace->body : NULL);
    for (size_t i = 0; i < sent.properties.count && i < OPENAPI_MAX_PARTS; i++) {
        const Property *property = &sent.properties.items[i];
        const bool is_key = string_equal(property->name, resource->id);
        Doc *type = type_in_body(draft, resource, property);
        if (!type || is_link_name(resource, property->name))
            continue;
        if (replace && !is_key && !property_named(&replaced.properties, property->name))
            draft_comment(draft, resource->class,
                          "'%s' is not followed: PUT lacks it, and may keep or drop it.",
                          property->name);
        else
            VEC_PUSH(
                draft->arena, &resource->attributes,
                (Attribute){property->name, schema_of(draft->api, property->schema).kind, type});
    }
}

static void declare_class(Draft *draft, Resource *resource)
{
    Doc *class = doc_map(draft->arena);
    resource->class = draft_declare(draft, &draft->classes, resource->noun, class);
    resource->variable = draft_name(draft, resource->noun, false);
    doc_put_integer(class, "max", OBJECTS_PER_CLASS);
    doc_put_bool(class, "hidden", true);
    find_attributes(draft, resource);
    for (size_t i = 0; i < resource->attributes.count; i++)
        doc_put(map_within(class, "attributes"), resource->attributes.items[i].name,
                resource->attributes.items[i].type);
    for (size_t i = 0; i < resource->links.count; i++) {
        const Link *link = &resource->links.items[i];
        doc_put_string(map_within(class, "links"), link->target->variable,
                       link->target->class->name);
        if (link->property)
            draft_comment(draft, resource->class, "Guess: '%s' names a %s.", link->property,
                          link->target->class->name);
    }
    if (!resource->endpoints[ROLE_DELETE])
        draft_comment(draft, resource->class,
                      "Nothing deletes these, so each run leaves many on the server.");
}

/* Results. */

static const char *stored_value(const Calling *calling, const char *property)
{
    Arena *arena = calling->draft->arena;
    return string_format(arena, "%s.%s", calling->resource->variable,
                         name_in_expression(arena, property));
}

static bool shows(Api *api, const Payload *payload, const char *name, SchemaKind kind)
{
    const Property *property = property_named(&payload->schema.properties, name);
    if (!property)
        return payload->schema.properties.count == 0;
    const Schema shown = schema_of(api, property->schema);
    return !schema_says(&shown, "writeOnly") &&
           (kind == SCHEMA_ANY || shown.kind == SCHEMA_ANY || shown.kind == kind);
}

/* By property, the expressions for what the payload shows of the resource after the call. */
static Doc *shown_values(const Calling *calling, const Payload *payload, bool is_new)
{
    Api *api = calling->draft->api;
    const Resource *resource = calling->resource;
    Doc *values = doc_map(api->arena);
    if (shows(api, payload, resource->id, SCHEMA_ANY))
        doc_put_string(values, resource->id, resource->variable);
    for (size_t i = 0; i < resource->attributes.count; i++) {
        const Attribute *attribute = &resource->attributes.items[i];
        const char *name = attribute->name;
        if (!string_equal(name, resource->id) && shows(api, payload, name, attribute->kind))
            doc_put_string(values, name,
                           doc_get(calling->varied, name) ? sent_value(calling, name)
                                                          : stored_value(calling, name));
    }
    for (size_t i = 0; i < resource->links.count; i++) {
        const Link *link = &resource->links.items[i];
        const char *parent = link->target->variable;
        if (link->property && property_named(&payload->schema.properties, link->property) &&
            !doc_get(values, link->property))
            doc_put_string(values, link->property, is_new ? parent : stored_value(calling, parent));
    }
    return values;
}

static void expect(const Calling *calling, const Payload *payload, Doc *returns)
{
    if (payload->place)
        doc_put_string(calling->request, "result", payload->place);
    doc_put(calling->operation->value, "returns", returns);
}

static void expect_if_promised(const Calling *calling, Role role)
{
    const Payload payload = payload_of(calling->draft->api, calling->resource, role);
    const bool is_silent = payload.schema.properties.count == 0;
    Doc *values = shown_values(calling, &payload, false);
    if (!payload.is_found || (is_silent && role != ROLE_READ) || doc_count(values) == 0)
        return;
    if (is_silent)
        draft_comment(calling->draft, calling->operation,
                      "Guess: the response shows what was sent.");
    expect(calling, &payload, values);
}

static void expect_id(const Calling *calling)
{
    Draft *draft = calling->draft;
    const Resource *resource = calling->resource;
    Payload payload = payload_of(draft->api, resource, ROLE_CREATE);
    const bool is_promised =
        payload.is_found && property_named(&payload.schema.properties, resource->id);
    const bool is_bare =
        payload.schema.kind == SCHEMA_INTEGER ||
        (payload.schema.kind == SCHEMA_STRING && !calling->endpoint->gives_location);
    if (!is_promised && (is_bare || calling->endpoint->gives_location)) {
        payload.place = is_bare ? NULL : REQUEST_HEADER_PREFIX "Location";
        draft_comment(draft, calling->operation, "Guess: the %s the new id.",
                      is_bare ? "response is" : "Location ends in");
        expect(calling, &payload, doc_string(draft->arena, resource->variable));
        return;
    }
    const bool says_more = payload.is_found && payload.schema.properties.count > 0;
    Doc *values = says_more ? shown_values(calling, &payload, true) : doc_map(draft->arena);
    /* A creation may answer with {"petId": ...} alone, though a pet has an "id". */
    const char *shown = is_promised
                            ? resource->id
                            : resource_id_among(draft->arena, resource, &payload.schema.properties);
    const char *id = shown ? shown : resource->id;
    if (!doc_get(values, id))
        doc_put_string(values, id, resource->variable);
    if (!shown)
        draft_comment(draft, calling->operation, "Guess: the response has the new id as '%s'.", id);
    expect(calling, &payload, values);
}

/* Why the list may lack what a test has made; NULL if there is no reason. */
static const char *why_incomplete(const Calling *calling)
{
    const Properties *params = &calling->endpoint->query_params;
    for (size_t i = 0; i < params->count; i++) {
        const bool is_paging = is_paging_name(calling->draft->arena, params->items[i].name);
        if (params->items[i].is_required && !is_paging)
            return "the query filters it";
        if (is_paging && !calling->resource->endpoints[ROLE_DELETE])
            return "it has pages, which earlier tests fill";
        if (is_paging)
            draft_comment(calling->draft, calling->operation, "Guess: all fit on the first page.");
    }
    return NULL;
}

static void expect_list(const Calling *calling)
{
    Draft *draft = calling->draft;
    const Resource *resource = calling->resource;
    const Payload payload = payload_of(draft->api, resource, ROLE_LIST);
    const Doc *values = shown_values(calling, &payload, false);
    const char *why_not = payload.is_found && doc_get(values, resource->id)
                              ? why_incomplete(calling)
                              : "its schema shows no list with ids";
    if (why_not) {
        draft_comment(draft, calling->operation, "The response is not compared: %s.", why_not);
        return;
    }
    if (payload.schema.properties.count == 0)
        draft_comment(draft, calling->operation, "Guess: the response lists what was sent.");
    Text set = text_new(draft->arena);
    text_add(&set, "set(record(");
    for (size_t i = 0; i < doc_count(values); i++)
        text_format(&set, "%s%s=%s", i > 0 ? ", " : "",
                    name_in_expression(draft->arena, values->entries.items[i].key),
                    doc_item(values, i)->string);
    text_format(&set, ") for %s in %s", resource->variable, resource->class->name);
    for (size_t i = 0, count = 0; i < resource->links.count; i++) {
        const Resource *parent = resource->links.items[i].target;
        if (has_object_parameter(calling, parent))
            text_format(&set, " %s %s == %s", count++ ? "and" : "if",
                        stored_value(calling, parent->variable), parent->variable);
    }
    text_add_char(&set, ')');
    expect(calling, &payload, doc_string(draft->arena, text_string(&set)));
}

/* Effects. */

static bool may_be_unique(const Calling *calling, const Attribute *attribute)
{
    const Resource *resource = calling->resource;
    const bool may_conflict = doc_get(resource->endpoints[ROLE_CREATE]->responses, "409") != NULL;
    const bool is_free_text =
        attribute->kind == SCHEMA_STRING && doc_count(doc_get(attribute->type, "string")) == 0;
    return string_equal(attribute->name, resource->id) ||
           (is_free_text && name_has_word(calling->draft->arena, attribute->name,
                                          may_conflict ? WORDS("email", "username", "slug", "name",
                                                               "title", "code", "url")
                                                       : WORDS("email", "username", "slug")));
}

static void store(const Calling *calling, bool is_new)
{
    Draft *draft = calling->draft;
    Arena *arena = draft->arena;
    const Resource *resource = calling->resource;
    Doc *operation = calling->operation->value;
    Doc *fields = doc_map(arena);
    for (size_t i = 0; i < resource->attributes.count; i++) {
        const Attribute *attribute = &resource->attributes.items[i];
        if (!doc_get(calling->varied, attribute->name))
            continue;
        doc_put_string(fields, attribute->name, sent_value(calling, attribute->name));
        if (!may_be_unique(calling, attribute))
            continue;
        Doc *pattern = doc_put_map(map_within(operation, "forbid"),
                                   string_format(arena, "%s-taken", attribute->name));
        doc_put_string(doc_put_map(pattern, string_format(arena, "%s:%s", draft->other_name,
                                                          resource->class->name)),
                       attribute->name, sent_value(calling, attribute->name));
        draft_comment(draft, calling->operation,
                      "Guess: no two may share '%s'; that is not tested.", attribute->name);
    }
    for (size_t i = 0; is_new && i < resource->links.count; i++)
        if (has_object_parameter(calling, resource->links.items[i].target))
            doc_put_string(fields, resource->links.items[i].target->variable,
                           resource->links.items[i].target->variable);
    if (!is_new && doc_count(fields) > 0)
        draft_comment(draft, calling->operation, "Guess: all that is sent may be changed.");
    if (is_new || doc_count(fields) > 0)
        doc_put(doc_put_map(operation, "post"),
                is_new ? string_format(arena, "%s:%s", resource->variable, resource->class->name)
                       : resource->variable,
                fields);
}

static void delete_childless(const Calling *calling)
{
    Draft *draft = calling->draft;
    const Resource *resource = calling->resource;
    Doc *operation = calling->operation->value;
    for (size_t i = 0; i < calling->resources->count; i++) {
        const Resource *child = calling->resources->items[i];
        for (size_t k = 0; k < child->links.count; k++) {
            if (child->links.items[k].target != resource)
                continue;
            Doc *pattern = doc_put_map(map_within(operation, "forbid"),
                                       string_format(draft->arena, "has-%s", child->variable));
            doc_put_string(doc_put_map(pattern, string_format(draft->arena, "%s:%s",
                                                              child->variable, child->class->name)),
                           resource->variable, resource->variable);
            draft_comment(draft, calling->operation,
                          "Not tested: what becomes of a %s that refers to it.",
                          child->class->name);
        }
    }
    doc_push(doc_put_list(operation, "delete"), doc_string(draft->arena, resource->variable));
}

/* Operations. */

/* An id of the right form that nothing is likely to have. */
static const char *unknown_id_of(const Calling *calling)
{
    const Properties *params = &calling->endpoint->path_params;
    const Schema schema =
        schema_of(calling->draft->api, params->count > 0 ? VEC_LAST(params).schema : NULL);
    const char *format = schema_text(&schema, "format");
    const char *example = schema_text(&schema, "example");
    if ((format && string_equal(format, "uuid")) ||
        (example && strlen(example) == strlen(UNKNOWN_UUID)))
        return UNKNOWN_UUID;
    if (string_equal(calling->resource->id, "_id") ||
        (example && strlen(example) == OBJECT_ID_DIGITS))
        return "ffffffffffffffffffffffff";
    return "2147483647";
}

static void write_refusal(Calling calling, const char *name)
{
    const Doc *responses = calling.endpoint->responses;
    const bool says_gone =
        doc_get(responses, "410") && (calling.is_stale || !doc_get(responses, "404"));
    operation_begin(&calling, name);
    doc_put_string(calling.operation->value, "error", says_gone ? "410" : "404");
    calling.operation->comments.count = 0; /* the operation before it has them */
    if (calling.unknown_id)
        draft_comment(calling.draft, calling.operation,
                      "Guess: this id is well formed, and nothing has it.");
    if (says_gone || doc_get(responses, "404"))
        return;
    calling.operation->is_disabled = !string_equal(calling.endpoint->method, "GET");
    draft_comment(calling.draft, calling.operation, "%s",
                  calling.operation->is_disabled
                      ? "Left out: the file names no 404, and the server may accept this."
                      : "Guess: 404, which the file does not name.");
}

static void write_refusals(const Calling *plain, const char *name)
{
    Arena *arena = plain->draft->arena;
    Calling stale = *plain;
    Calling unknown = *plain;
    stale.is_stale = true;
    unknown.unknown_id = unknown_id_of(plain);
    if (plain->resource->endpoints[ROLE_DELETE])
        write_refusal(stale, string_format(arena, "%s deleted", name));
    write_refusal(unknown, string_format(arena, "%s unknown", name));
}

/* A PATCH of one property must keep the others. */
static void write_partial_patch(Calling calling, const Doc *varied, const char *name)
{
    const Resource *resource = calling.resource;
    if (schema_of(calling.draft->api, calling.endpoint->body).lists_required ||
        resource->attributes.count < 2)
        return;
    for (size_t i = 0; !calling.only && i < resource->attributes.count; i++)
        if (doc_get(varied, resource->attributes.items[i].name))
            calling.only = resource->attributes.items[i].name;
    if (!calling.only)
        return;
    operation_begin(&calling, string_format(calling.draft->arena, "%s %s", name, calling.only));
    store(&calling, false);
    expect_if_promised(&calling, ROLE_PATCH);
}

static void write_role(Draft *draft, const Resources *resources, const Resource *resource,
                       Role role)
{
    static const char *const verbs[] = {"create", "list all", "get", "replace", "update", "delete"};
    const Endpoint *endpoint = resource->endpoints[role];
    const Calling plain = {draft, resources, endpoint, resource};
    Calling calling = plain;
    operation_begin(&calling, endpoint->id ? endpoint->id
                                           : string_format(draft->arena, "%s %s", verbs[role],
                                                           resource->variable));
    if (role == ROLE_CREATE || role == ROLE_REPLACE || role == ROLE_PATCH)
        store(&calling, role == ROLE_CREATE);
    switch (role) {
    case ROLE_CREATE: expect_id(&calling); return;
    case ROLE_LIST: expect_list(&calling); return;
    case ROLE_DELETE: delete_childless(&calling); break;
    default: expect_if_promised(&calling, role); break;
    }
    if (role == ROLE_PATCH)
        write_partial_patch(plain, calling.varied, calling.operation->name);
    write_refusals(&plain, calling.operation->name);
}

void contracts_write(Draft *draft, const Resources *resources)
{
    for (size_t i = 0; i < resources->count; i++)
        declare_class(draft, resources->items[i]);
    for (size_t i = 0; i < resources->count; i++)
        for (Role role = ROLE_CREATE; role < ROLE_COUNT; role++)
            if (resources->items[i]->endpoints[role])
                write_role(draft, resources, resources->items[i], role);
}
