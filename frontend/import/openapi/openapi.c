#include "frontend/import/openapi/openapi.h"

#include "base/files.h"
#include "frontend/import/openapi/calls.h"
#include "frontend/import/openapi/contracts.h"
#include "frontend/import/openapi/fields.h"

#include <string.h>

enum { FEW_RESOURCES = 5 }; /* with more, the default suite takes minutes to plan */

static bool has_role(const Resources *resources, const Endpoint *endpoint)
{
    for (size_t i = 0; i < resources->count; i++)
        for (Role role = ROLE_CREATE; role < ROLE_COUNT; role++)
            if (resources->items[i]->endpoints[role] == endpoint)
                return true;
    return false;
}

/* Why a test should not make the call before the user has seen to it; NULL if it only reads. */
static const char *why_left_out(const Calling *calling)
{
    Arena *arena = calling->draft->arena;
    const Endpoint *endpoint = calling->endpoint;
    if (endpoint->odd_media)
        return string_format(arena, "no body of %s can be sent", endpoint->odd_media);
    if (calling->has_unknown_parameter)
        return "put a value there that the server knows";
    const bool only_reads = string_equal(endpoint->method, "GET") &&
                            !name_has_word(arena, endpoint->path,
                                           WORDS("logout", "delete", "remove", "reset", "clear"));
    return only_reads ? NULL : "say first what it changes";
}

/* Of these, only the status is compared. */
static void write_other_endpoints(Draft *draft, const Resources *resources)
{
    for (size_t i = 0; i < draft->api->endpoints.count; i++) {
        const Endpoint *endpoint = &draft->api->endpoints.items[i];
        if (has_role(resources, endpoint))
            continue;
        Calling calling = {draft, resources, endpoint};
        operation_begin(&calling, endpoint->id
                                      ? endpoint->id
                                      : string_format(draft->arena, "%s %s",
                                                      string_lower(draft->arena, endpoint->method),
                                                      endpoint->path));
        const char *why = why_left_out(&calling);
        calling.operation->is_disabled = why != NULL;
        if (why)
            draft_comment(draft, calling.operation, "Left out: %s.", why);
        else
            draft_comment(draft, calling.operation, "Guess: it always succeeds.");
    }
}

static void add_once(Arena *arena, StringVec *names, const char *name)
{
    if (name && string_vec_find(names, name) == NO_INDEX)
        VEC_PUSH(arena, names, name);
}

static StringVec headers_needed(Api *api)
{
    const Doc *schemes = doc_get(doc_get(api->root, "components"), "securitySchemes");
    schemes = schemes ? schemes : doc_get(api->root, "securityDefinitions");
    StringVec names = {0};
    for (size_t i = 0; i < doc_count(schemes); i++) {
        const Doc *scheme = api_resolve(api, doc_item(schemes, i));
        const char *place = doc_get_string(scheme, "in");
        if (!place || !string_equal(place, "query"))
            add_once(api->arena, &names,
                     !place                          ? "Authorization"
                     : string_equal(place, "cookie") ? "Cookie"
                                                     : doc_get_string(scheme, "name"));
    }
    for (size_t i = 0; i < api->endpoints.count; i++) {
        const Properties *headers = &api->endpoints.items[i].header_params;
        for (size_t k = 0; k < headers->count; k++)
            add_once(api->arena, &names,
                     headers->items[k].is_required ? headers->items[k].name : NULL);
    }
    return names;
}

static void print_heading(Text *out, Api *api, const Source *source, size_t resource_count)
{
    Arena *arena = out->arena;
    comment_print(out, "",
                  string_format(arena,
                                "Made from %s. Each guess has a comment. The tests create, change "
                                "and delete, so give them a server that is meant for tests:",
                                path_file_name(source->path)));
    comment_print(
        out, "",
        string_format(arena, "prestate run FILE --url http://localhost:PORT%s", api->base_path));
    const StringVec headers = headers_needed(api);
    if (headers.count > 0)
        comment_print(out, "",
                      string_format(arena, "Add --header 'NAME: VALUE' for %s.",
                                    string_join(arena, &headers, ", ")));
    if (resource_count > FEW_RESOURCES)
        comment_print(
            out, "",
            "With so many classes, start with --cover operations,rereads,scenarios,awkward.");
    const char *title = doc_get_string(doc_get(api->root, "info"), "title");
    const char *name = string_slug(arena, title ? title : "", '-');
    text_format(out,
                "model: %s\n\notherwise: undefined   # a call that is not enabled is never made\n",
                *name ? name : "api");
}

bool openapi_write_model(Text *out, const Source *source, Diagnostics *diag)
{
    const size_t errors_before = diag->error_count;
    Api *api = api_read(out->arena, source, diag);
    if (!api)
        return false;
    Draft draft;
    Resources resources;
    size_t known_values;
    /* A file that is read on the way may list a value that the draft has taken as a name. */
    do {
        known_values = api->listed_values.keys.count;
        draft = draft_new(api);
        resources = resources_find(&draft);
        contracts_write(&draft, &resources);
        write_other_endpoints(&draft, &resources);
    } while (api->listed_values.keys.count > known_values);
    if (resources.count == 0) {
        diag_warning(diag, (Position){source, 1, 1},
                     "no resource was found, so the model has no state");
        diag_hint(diag,
                  "a resource has a POST to a path such as /things, and more at /things/{id}");
    }
    print_heading(out, api, source, resources.count);
    draft_print(out, &draft);
    return diag->error_count == errors_before;
}
