#include "frontend/import/openapi/resources.h"

#include "frontend/import/openapi/fields.h"

#include <string.h>

#define PARAMETER "/{}" /* in a shape */

enum { ENVELOPES = 2 }; /* around a payload, at most */

/* Shapes. */

static const char *singular(Arena *arena, const char *word)
{
    static const struct {
        const char *plural, *singular;
    } endings[] = {{"ss", "ss"},   {"us", "us"},     {"ovies", "ovie"}, {"ies", "y"},
                   {"sses", "ss"}, {"tuses", "tus"}, {"xes", "x"},      {"ches", "ch"},
                   {"shes", "sh"}, {"s", ""}};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (string_ends_with(word, endings[i].plural))
            return string_format(arena, "%.*s%s", (int)(strlen(word) - strlen(endings[i].plural)),
                                 word, endings[i].singular);
    return word;
}

static bool repeats_method(const char *word, const char *method)
{
    const char *const *verbs = string_equal(method, "POST")  ? WORDS("add", "create", "new")
                               : string_equal(method, "GET") ? WORDS("get", "detail", "list", "all")
                               : string_equal(method, "DELETE") ? WORDS("delete", "remove")
                                                                : WORDS("edit", "update");
    return words_find(verbs, word) != NO_INDEX;
}

const char *path_next_parameter(Arena *arena, const char **path)
{
    const char *open = strchr(*path, '{');
    const char *close = open ? strchr(open, '}') : NULL;
    if (!close)
        return NULL;
    *path = close + 1;
    return string_slice(arena, open + 1, (size_t)(close - open) - 1);
}

/* "/v1/blogPosts/{id}/edit" gives "/v1/blog post/{}". */
static const char *shape_of(Arena *arena, const Endpoint *endpoint)
{
    const StringVec segments = string_split(arena, endpoint->path, '/');
    Text shape = text_new(arena);
    for (size_t i = 0; i < segments.count; i++) {
        const char *rest = segments.items[i];
        const char *slug = string_slug(arena, rest, ' ');
        if (strchr(rest, '{'))
            while (path_next_parameter(arena, &rest))
                text_add(&shape, PARAMETER);
        else if (*rest && !(shape.length > 0 && repeats_method(slug, endpoint->method)))
            text_format(&shape, "/%s", *slug ? singular(arena, slug) : rest);
    }
    return text_string(&shape);
}

/* The members of /posts/{id}/comments may stand at /comments/{id}. */
static bool is_shallow_shape(Arena *arena, const Resource *resource, const char *collection)
{
    const char *parent = strstr(resource->shape, PARAMETER);
    if (!parent)
        return false;
    while (parent > resource->shape && *--parent != '/')
        ;
    return string_equal(collection, string_format(arena, "%.*s/%s", (int)(parent - resource->shape),
                                                  resource->shape, resource->noun));
}

static Resource *resource_at(Arena *arena, const Resources *all, const char *collection)
{
    for (size_t i = 0; i < all->count; i++)
        if (string_equal(all->items[i]->shape, collection))
            return all->items[i];
    for (size_t i = 0; i < all->count; i++)
        if (string_ends_with(collection, all->items[i]->noun) &&
            is_shallow_shape(arena, all->items[i], collection))
            return all->items[i];
    return NULL;
}

Resources resources_in_path(Arena *arena, const Resources *all, const Endpoint *endpoint)
{
    const char *shape = shape_of(arena, endpoint);
    Resources named = {0};
    for (const char *at = strstr(shape, PARAMETER); at; at = strstr(at + 1, PARAMETER)) {
        Resource *resource =
            resource_at(arena, all, string_slice(arena, shape, (size_t)(at - shape)));
        for (size_t i = 0; i < named.count; i++)
            resource = named.items[i] == resource ? NULL : resource;
        VEC_PUSH(arena, &named, resource);
    }
    return named;
}

/* Payloads. */

static bool has_any_of(const Schema *schema, const Properties *sent)
{
    size_t shared = 0;
    for (size_t i = 0; i < schema->properties.count; i++) {
        const char *name = schema->properties.items[i].name;
        if (string_equal(name, "id") || string_equal(name, "_id"))
            return true;
        shared +=
            property_named(sent, name) && words_find(WORDS("status", "message"), name) == NO_INDEX;
    }
    return shared > 0;
}

static Payload find_payload(Api *api, const Doc *doc, const Properties *sent, bool is_list,
                            size_t depth)
{
    const Schema schema = schema_of(api, doc);
    if (is_list && schema.kind == SCHEMA_ARRAY) {
        const Schema item = schema_of(api, doc_get(schema.keywords, "items"));
        const bool is_open =
            item.properties.count == 0 && (item.kind == SCHEMA_OBJECT || item.kind == SCHEMA_ANY);
        return (Payload){is_open || has_any_of(&item, sent), NULL, item};
    }
    if (has_any_of(&schema, sent))
        return (Payload){!is_list, NULL, schema};
    if (schema.properties.count == 0)
        return (Payload){schema.kind == SCHEMA_OBJECT || schema.kind == SCHEMA_ANY, NULL, schema};
    for (size_t i = 0; depth < ENVELOPES && i < schema.properties.count && i < OPENAPI_MAX_PARTS;
         i++) {
        const Property *key = &schema.properties.items[i];
        Payload inner = find_payload(api, key->schema, sent, is_list, depth + 1);
        const bool is_usual = words_find(WORDS("data", "result", "results", "items", "content"),
                                         key->name) != NO_INDEX;
        if (!inner.is_found || (inner.schema.properties.count == 0 && !is_usual))
            continue;
        inner.place =
            inner.place ? string_format(api->arena, "%s.%s", key->name, inner.place) : key->name;
        return inner;
    }
    return (Payload){false, NULL, schema};
}

Payload payload_of(Api *api, const Resource *resource, Role role)
{
    const Schema sent = schema_of(api, resource->endpoints[ROLE_CREATE]->body);
    const Endpoint *endpoint = resource->endpoints[role];
    return endpoint ? find_payload(api, endpoint->reply, &sent.properties, role == ROLE_LIST, 0)
                    : (Payload){0};
}

/* Ids. */

bool is_id_name(Arena *arena, const char *name)
{
    const char *words = string_format(arena, " %s", string_slug(arena, name, ' '));
    return string_ends_with(words, " id") || string_ends_with(words, " uuid");
}

static const char *own_parameter(Arena *arena, const Resource *resource)
{
    const char *last = NULL;
    for (Role role = ROLE_READ; !last && role < ROLE_COUNT; role++) {
        const char *path = resource->endpoints[role] ? resource->endpoints[role]->path : "";
        for (const char *name; (name = path_next_parameter(arena, &path));)
            last = name;
    }
    return last;
}

static bool is_id_of(Arena *arena, const char *name, const char *noun)
{
    return string_equal(string_slug(arena, name, ' '), string_format(arena, "%s id", noun));
}

const char *resource_id_among(Arena *arena, const Resource *resource, const Properties *properties)
{
    for (const char *const *name =
             WORDS(own_parameter(arena, resource) ? own_parameter(arena, resource) : "id", "id",
                   "_id", "Id", "ID", "uuid");
         *name; name++)
        if (property_named(properties, *name))
            return *name;
    for (size_t i = 0; i < properties->count; i++)
        if (is_id_of(arena, properties->items[i].name, resource->noun))
            return properties->items[i].name;
    return NULL;
}

static void find_id(Api *api, Resource *resource)
{
    Arena *arena = api->arena;
    const Schema sent = schema_of(api, resource->endpoints[ROLE_CREATE]->body);
    const char *parameter = own_parameter(arena, resource);
    const Property *key = parameter ? property_named(&sent.properties, parameter) : NULL;
    const Schema key_schema = schema_of(api, key ? key->schema : NULL);
    resource->is_named_by_client =
        key && !is_id_name(arena, parameter) && !schema_says(&key_schema, "readOnly");
    resource->id = resource->is_named_by_client ? parameter : NULL;
    for (Role role = ROLE_CREATE; !resource->id && role <= ROLE_READ; role++) {
        const Payload payload = payload_of(api, resource, role);
        resource->id = payload.is_found
                           ? resource_id_among(arena, resource, &payload.schema.properties)
                           : NULL;
    }
    resource->id =
        resource->id ? resource->id : resource_id_among(arena, resource, &sent.properties);
    resource->is_id_guessed = !resource->id;
    resource->id = resource->id ? resource->id : "id";
}

/* Finding them. */

static Resources find_collections(Api *api)
{
    Arena *arena = api->arena;
    Resources all = {0};
    Interner shapes = {0};
    for (size_t i = 0; i < api->endpoints.count; i++) {
        const Endpoint *endpoint = &api->endpoints.items[i];
        const char *shape = shape_of(arena, endpoint);
        if (!string_equal(endpoint->method, "POST") || endpoint->odd_media ||
            string_ends_with(shape, PARAMETER) || !intern_string(arena, &shapes, shape).is_new)
            continue;
        const Resource resource = {shape, *shape ? strrchr(shape, '/') + 1 : "thing", {endpoint}};
        VEC_PUSH(arena, &all, ARENA_COPY(arena, Resource, &resource, 1));
    }
    return all;
}

/* /posts/{id}/comments lists the comments that are made at /comments, if nothing else does. */
static void find_nested_list(Arena *arena, const Api *api, Resource *resource)
{
    for (size_t i = 0; i < api->endpoints.count && !resource->endpoints[ROLE_LIST]; i++) {
        const Endpoint *endpoint = &api->endpoints.items[i];
        for (size_t k = 0; k < resource->links.count && string_equal(endpoint->method, "GET"); k++)
            if (string_equal(shape_of(arena, endpoint),
                             string_format(arena, "%s" PARAMETER "/%s",
                                           resource->links.items[k].target->shape, resource->noun)))
                resource->endpoints[ROLE_LIST] = endpoint;
    }
}

static void assign_role(Arena *arena, const Resources *all, const Endpoint *endpoint)
{
    const char *shape = shape_of(arena, endpoint);
    const bool is_member = string_ends_with(shape, PARAMETER);
    const Index method = words_find(WORDS("GET", "PUT", "PATCH", "DELETE"), endpoint->method);
    if (method == NO_INDEX || (method > 0 && !is_member) || endpoint->odd_media)
        return;
    const Role role = is_member ? (Role)(ROLE_READ + method) : ROLE_LIST;
    Resource *resource = resource_at(
        arena, all, string_slice(arena, shape, strlen(shape) - is_member * strlen(PARAMETER)));
    if (resource && !resource->endpoints[role])
        resource->endpoints[role] = endpoint;
}

static bool has_link(const Resource *resource, const Resource *target)
{
    for (size_t i = 0; i < resource->links.count; i++)
        if (resource->links.items[i].target == target)
            return true;
    return false;
}

static bool is_among(const Resources *resources, const Resource *resource)
{
    for (size_t i = 0; i < resources->count; i++)
        if (resources->items[i] == resource)
            return true;
    return false;
}

static const char *property_naming(Arena *arena, const Schema *sent, const Resource *target)
{
    for (size_t i = 0; i < sent->properties.count; i++)
        if (is_id_of(arena, sent->properties.items[i].name, target->noun))
            return sent->properties.items[i].name;
    return NULL;
}

/* False if it needs one that is not settled: in its path, or if `is_patient`, in its body. */
static bool find_links(Api *api, Resource *resource, const Resources *all, const Resources *settled,
                       bool is_patient)
{
    Arena *arena = api->arena;
    const Resources parents = resources_in_path(arena, all, resource->endpoints[ROLE_CREATE]);
    const Schema sent = schema_of(api, resource->endpoints[ROLE_CREATE]->body);
    resource->links.count = 0;
    for (size_t i = 0; i < parents.count; i++) {
        if (!is_among(settled, parents.items[i]))
            return false;
        VEC_PUSH(arena, &resource->links,
                 (Link){parents.items[i], property_naming(arena, &sent, parents.items[i])});
    }
    for (size_t i = 0; i < all->count; i++) {
        const Resource *target = all->items[i];
        const char *property = property_naming(arena, &sent, target);
        if (!property || string_equal(target->noun, resource->noun) || has_link(resource, target))
            continue;
        if (is_among(settled, target))
            VEC_PUSH(arena, &resource->links, (Link){target, property});
        else if (is_patient)
            return false;
    }
    return true;
}

/* Each after those that it links to. One whose path names what cannot be created is left out. */
static Resources in_order_of_creation(Api *api, const Resources *all)
{
    Resources settled = {0};
    for (bool is_patient = true, is_stuck = false; !is_stuck;) {
        const size_t before = settled.count;
        for (size_t i = 0; i < all->count && (is_patient || settled.count == before); i++)
            if (!is_among(&settled, all->items[i]) &&
                find_links(api, all->items[i], all, &settled, is_patient))
                VEC_PUSH(api->arena, &settled, all->items[i]);
        is_stuck = settled.count == before && !is_patient;
        is_patient = settled.count > before;
    }
    return settled;
}

const Attribute *resource_attribute(const Resource *resource, const char *name)
{
    for (size_t i = 0; i < resource->attributes.count; i++)
        if (string_equal(resource->attributes.items[i].name, name))
            return &resource->attributes.items[i];
    return NULL;
}

/* The endpoints whose paths name more than the resource and those that it links to lose their role.
 */
static void drop_unreachable_endpoints(Arena *arena, const Resources *all, Resource *resource)
{
    for (Role role = ROLE_LIST; role < ROLE_COUNT; role++) {
        const Resources named = resource->endpoints[role]
                                    ? resources_in_path(arena, all, resource->endpoints[role])
                                    : (Resources){0};
        for (size_t i = 0; i < named.count; i++)
            if (named.items[i] != resource && !has_link(resource, named.items[i]))
                resource->endpoints[role] = NULL;
    }
}

Resources resources_find(Draft *draft)
{
    Api *api = draft->api;
    const Resources collections = find_collections(api);
    for (size_t i = 0; i < api->endpoints.count; i++)
        assign_role(draft->arena, &collections, &api->endpoints.items[i]);
    Resources findable = {0};
    for (size_t i = 0; i < collections.count; i++) {
        Resource *resource = collections.items[i];
        find_id(api, resource);
        if (own_parameter(draft->arena, resource) ||
            (resource->endpoints[ROLE_LIST] && !resource->is_id_guessed))
            VEC_PUSH(draft->arena, &findable, resource);
    }
    const Resources found = in_order_of_creation(api, &findable);
    for (size_t i = 0; i < found.count; i++) {
        find_nested_list(draft->arena, api, found.items[i]);
        drop_unreachable_endpoints(draft->arena, &found, found.items[i]);
    }
    return found;
}
