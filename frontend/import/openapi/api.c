#include "frontend/import/openapi/api.h"

#include "base/doc_json.h"
#include "base/doc_yaml.h"
#include "base/files.h"
#include "base/http.h"
#include "base/utf8.h"

#include <string.h>

/* Files. */

static void note_listed_values(Api *api, const Doc *doc)
{
    const Doc *listed = doc_get(doc, "enum");
    for (size_t i = 0; i < doc_count(listed); i++)
        if (doc_text(doc_item(listed, i)))
            intern_string(api->arena, &api->listed_values, doc_text(doc_item(listed, i)));
    for (size_t i = 0; i < doc_count(doc); i++)
        note_listed_values(api, doc_item(doc, i));
}

/* A duplicate key is passed over, as by the programs that write and show these files. */
static const Doc *parse(Api *api, const Source *source)
{
    Diagnostics unheard = diag_new(api->arena);
    const bool is_json = *utf8_after_blanks(source->text) == '{';
    const Doc *doc = is_json ? doc_from_json(api->arena, source, &unheard) : NULL;
    doc = doc ? doc : doc_from_yaml_mended(api->arena, source, &unheard);
    doc = doc ? doc : (is_json ? doc_from_json : doc_from_yaml)(api->arena, source, api->diag);
    note_listed_values(api, doc);
    return doc;
}

static const Doc *file_at(Api *api, const char *path, Position named_at)
{
    const Interned known = intern_string(api->arena, &api->paths, path);
    if (known.is_new) {
        const bool may_read = known.index < OPENAPI_MAX_FILES && path_is_file(path);
        const Source *source = may_read ? source_read(api->arena, path, named_at, api->diag) : NULL;
        const Doc *doc = source ? parse(api, source) : NULL;
        VEC_PUSH(api->arena, &api->files, doc);
    }
    return api->files.items[known.index];
}

/* RFC 6901, within a URL's fragment. */
static const Doc *at_pointer(Arena *arena, const Doc *doc, const char *pointer)
{
    const StringVec steps = string_split(arena, http_decode(arena, pointer), '/');
    for (size_t i = 1; doc && i < steps.count; i++) {
        Text key = text_new(arena);
        for (const char *at = steps.items[i]; *at; at++) {
            const bool is_escape = *at == '~' && (at[1] == '0' || at[1] == '1');
            text_add_char(&key, (char)(is_escape && *++at == '1' ? '/' : is_escape ? '~' : *at));
        }
        int64_t index;
        doc = doc->kind == DOC_LIST && string_to_integer(text_string(&key), &index)
                  ? doc_item(doc, (size_t)index)
                  : doc_get(doc, text_string(&key));
    }
    return doc;
}

static const Doc *follow(Api *api, const Doc *reference)
{
    Arena *arena = api->arena;
    const char *text = reference->string;
    const char *path = reference->position.source->path;
    const size_t length = strcspn(text, "#");
    if (length > 0)
        path = path_join(arena, path_folder(arena, path),
                         http_decode(arena, string_slice(arena, text, length)));
    const Doc *found = at_pointer(arena, file_at(api, path, reference->position), text + length);
    if (!found) {
        diag_warning(api->diag, reference->position, "there is nothing at '%s'",
                     utf8_without_controls(arena, text));
        diag_hint(api->diag, "only files on this machine are read; it counts as saying nothing");
    }
    return found;
}

const Doc *api_resolve(Api *api, const Doc *doc)
{
    for (size_t links = 0; doc_get_string(doc, "$ref"); links++)
        doc = links < OPENAPI_MAX_LINKS ? follow(api, doc_get(doc, "$ref")) : NULL;
    return doc;
}

/* Endpoints. */

static const DocEntry *media_with(const Doc *content, const char *word)
{
    for (size_t i = 0; content && content->kind == DOC_MAP && i < doc_count(content); i++)
        if (strstr(content->entries.items[i].key, word))
            return &content->entries.items[i];
    return NULL;
}

static const DocEntry *json_media(const Doc *content)
{
    const DocEntry *json = media_with(content, "application/json");
    json = json ? json : media_with(content, "json");
    return json ? json : media_with(content, "*/*");
}

/* Of a parameter or a media type, with the example that stands beside it. */
static const Doc *schema_in(Api *api, const Doc *owner)
{
    Doc *schema = doc_get(owner, "schema");
    Doc *example = doc_get(owner, "example");
    if (!example)
        example = doc_get(api_resolve(api, doc_item(doc_get(owner, "examples"), 0)), "value");
    if (!example)
        return schema;
    Doc *both = doc_map(api->arena);
    doc_put(both, "example", example);
    if (schema)
        doc_push(doc_put_list(both, "allOf"), schema);
    return both;
}

static void add_form_field(Api *api, Endpoint *endpoint, const char *name, const Doc *param)
{
    Doc *body = doc_map(api->arena);
    doc_put(doc_put_map(body, "properties"), name, ARENA_COPY(api->arena, Doc, param, 1));
    if (endpoint->body)
        doc_push(doc_put_list(body, "allOf"), ARENA_COPY(api->arena, Doc, endpoint->body, 1));
    endpoint->body = body;
    endpoint->is_form = true;
    if (doc_get_string(param, "type") && string_equal(doc_get_string(param, "type"), "file"))
        endpoint->odd_media = "multipart/form-data";
}

/* In Swagger 2, a parameter is its own schema. */
static void add_parameter(Api *api, Endpoint *endpoint, const Doc *param)
{
    const char *name = doc_text(doc_get(param, "name"));
    const char *place = doc_get_string(param, "in");
    if (!name || !place)
        return;
    const char *required = doc_text(doc_get(param, "required"));
    const Property property = {name, doc_get(param, "schema") ? schema_in(api, param) : param,
                               required && string_equal(required, "true")};
    Properties *lists[] = {&endpoint->path_params, &endpoint->query_params,
                           &endpoint->header_params};
    const Index list = words_find(WORDS("path", "query", "header"), place);
    if (list < COUNT_OF(lists) && !property_named(lists[list], name))
        VEC_PUSH(api->arena, lists[list], property);
    else if (string_equal(place, "body") && !endpoint->body)
        endpoint->body = property.schema;
    else if (string_equal(place, "formData"))
        add_form_field(api, endpoint, name, param);
}

static void add_parameters(Api *api, Endpoint *endpoint, const Doc *owner)
{
    const Doc *params = doc_get(owner, "parameters");
    for (size_t i = 0; i < doc_count(params); i++)
        add_parameter(api, endpoint, api_resolve(api, doc_item(params, i)));
}

static void read_body(Api *api, Endpoint *endpoint, const Doc *content)
{
    const DocEntry *json = json_media(content);
    const DocEntry *media = json ? json : media_with(content, "x-www-form-urlencoded");
    if (media) {
        endpoint->body = schema_in(api, media->value);
        endpoint->is_form = !json;
    } else if (media_with(content, "")) {
        endpoint->odd_media = media_with(content, "")->key;
    }
}

static void read_successes(Api *api, Endpoint *endpoint, char first_digit)
{
    const Doc *responses = endpoint->responses;
    for (size_t i = 0; responses && responses->kind == DOC_MAP && i < doc_count(responses); i++) {
        const char *status = responses->entries.items[i].key;
        if (*status != first_digit)
            continue;
        if (strlen(status) == strlen("200") && strspn(status, "0123456789") == strlen(status))
            VEC_PUSH(api->arena, &endpoint->successes, status);
        const Doc *response = api_resolve(api, doc_item(responses, i));
        const DocEntry *json = json_media(doc_get(response, "content"));
        if (!endpoint->reply)
            endpoint->reply = json ? schema_in(api, json->value) : doc_get(response, "schema");
        const Doc *headers = doc_get(response, "headers");
        endpoint->gives_location |= doc_get(headers, "Location") || doc_get(headers, "location");
    }
}

static void add_endpoint(Api *api, const char *path, const Doc *shared, const char *method)
{
    const Doc *doc = doc_get(shared, string_lower(api->arena, method));
    if (!doc || doc->kind != DOC_MAP)
        return;
    Endpoint endpoint = {method, string_format(api->arena, "%s%s", *path == '/' ? "" : "/", path),
                         doc_get_string(doc, "operationId"),
                         .responses = doc_get(doc, "responses")};
    if (endpoint.id && !*string_slug(api->arena, endpoint.id, ' '))
        endpoint.id = NULL;
    add_parameters(api, &endpoint, doc);
    add_parameters(api, &endpoint, shared);
    read_body(api, &endpoint, doc_get(api_resolve(api, doc_get(doc, "requestBody")), "content"));
    read_successes(api, &endpoint, '2');
    if (endpoint.successes.count == 0 && !endpoint.reply)
        read_successes(api, &endpoint, '3');
    VEC_PUSH(api->arena, &api->endpoints, endpoint);
}

/* Only the path of a server is ever used, and that only in a comment. */
static const char *base_path_of(const Doc *root)
{
    const char *url = doc_get_string(doc_item(doc_get(root, "servers"), 0), "url");
    const char *path = url && strstr(url, "//") ? strchr(strstr(url, "//") + 2, '/') : url;
    path = path ? path : doc_get_string(root, "basePath");
    return path && *path == '/' && path[1] ? path : "";
}

static bool check_version(const Api *api, const Source *source)
{
    const Doc *version = doc_get(api->root, "openapi");
    version = version ? version : doc_get(api->root, "swagger");
    if (doc_text(version) && strspn(doc_text(version), "23") > 0)
        return true;
    diag_error(api->diag, version ? version->position : (Position){source, 1, 1},
               "this is not a file of OpenAPI 3 or Swagger 2");
    diag_hint(api->diag, "such a file has a key like 'openapi: 3.1.0' or 'swagger: \"2.0\"'");
    return false;
}

Api *api_read(Arena *arena, const Source *source, Diagnostics *diag)
{
    Api *api = ARENA_COPY(arena, Api, (&(Api){arena, diag}), 1);
    api->root = parse(api, source);
    if (!api->root || !check_version(api, source))
        return NULL;
    intern_string(arena, &api->paths, source->path);
    VEC_PUSH(arena, &api->files, api->root);
    api->base_path = base_path_of(api->root);
    const Doc *paths = api_resolve(api, doc_get(api->root, "paths"));
    for (size_t i = 0; paths && paths->kind == DOC_MAP && i < doc_count(paths); i++) {
        const DocEntry *path = &paths->entries.items[i];
        for (const char *const *method = WORDS("POST", "GET", "PUT", "PATCH", "DELETE"); *method;
             method++)
            add_endpoint(api, path->key, api_resolve(api, path->value), *method);
        if (api->endpoints.count > OPENAPI_MAX_ENDPOINTS) {
            diag_error(diag, path->key_position, "more than %d endpoints", OPENAPI_MAX_ENDPOINTS);
            diag_hint(diag, "make a model of a part of them");
            return NULL;
        }
    }
    if (api->endpoints.count > 0)
        return api;
    diag_error(diag, (paths ? paths : api->root)->position,
               "the file has no endpoint under 'paths'");
    return NULL;
}
