#include "frontend/language/requests.h"

#include "base/doc_json.h"
#include "base/http.h"

#include <string.h>

enum { LOWEST_STATUS = 100, HIGHEST_STATUS = 599 };

typedef struct {
    Builder *builder;
    const Locals *params;
    bool *is_placed; /* by parameter */
    Request *request;
} Reading;

static const Type *member_type(const Type *record, const char *name)
{
    for (size_t i = 0; i < record->members.count; i++)
        if (string_equal(record->members.items[i].name.symbol->text, name))
            return record->members.items[i].type;
    return NULL;
}

/* argument: PARAMETER | PARAMETER.MEMBER
 * Gives its type, or NULL if the text is no argument. */
static const Type *read_argument(Reading *reading, const char *text, Position at, RequestPart *part)
{
    for (size_t i = 0; i < reading->params->count; i++) {
        const Local *param = reading->params->items[i];
        if (!param->type || !string_starts_with(text, param->name))
            continue;
        const char *rest = text + strlen(param->name);
        if (*rest && !(*rest == '.' && param->type->kind == TYPE_RECORD))
            continue;
        *part = (RequestPart){PART_ARGUMENT, .param = param->name, *rest ? rest + 1 : NULL};
        reading->is_placed[i] = true;
        const Type *type = part->member ? member_type(param->type, part->member) : param->type;
        if (!type)
            diag_error(reading->builder->diag, at, "the record '%s' has no member '%s'",
                       param->name, part->member);
        return type ? type : &type_null;
    }
    return NULL;
}

/* part: argument | JSON | TEXT | [part, ...] | {KEY: part, ...} */
static RequestPart read_part(Reading *reading, const Doc *doc)
{
    Builder *builder = reading->builder;
    RequestPart part = {doc->kind == DOC_MAP ? PART_MAP : PART_LIST};
    const char *text = doc_text(doc);
    if (!text) {
        for (size_t i = 0; i < doc_count(doc); i++) {
            RequestPart inner = read_part(reading, doc_item(doc, i));
            inner.key = entry_at(doc, i)->key;
            VEC_PUSH(builder->arena, &part.parts, inner);
        }
    } else if (!read_argument(reading, text, doc->position, &part)) {
        Diagnostics unheard = diag_new(builder->scratch);
        const Doc *json =
            doc_from_json(builder->arena, source_from_string(builder->arena, "", text), &unheard);
        part = (RequestPart){PART_CONSTANT, .constant = json ? json : doc};
    }
    return part;
}

static RequestPart read_pairs(Reading *reading, const Doc *doc, const char *key)
{
    const Doc *pairs = read_section(reading->builder, doc, key);
    return pairs ? read_part(reading, pairs) : (RequestPart){PART_MAP};
}

static bool may_be_text(Builder *builder, const Type *type, const char *text)
{
    if (type->samples.count == 0)
        return type_is_text(type) && type_contains(type, value_symbol(builder->store, text));
    for (size_t i = 0; i < type->samples.count; i++)
        if (value_equal(type->samples.items[i], value_symbol(builder->store, text)))
            return true;
    return false;
}

static void add_path_argument(Reading *reading, const char *name, bool is_segment, Position at)
{
    Builder *builder = reading->builder;
    RequestPart part;
    const Type *type = read_argument(reading, name, at, &part);
    if (!type) {
        StringVec names = {0};
        for (size_t i = 0; i < reading->params->count; i++)
            VEC_PUSH(builder->scratch, &names, reading->params->items[i]->name);
        if (report_unknown(builder, at, "parameter", name))
            diag_suggest(builder->diag, name, names.items, names.count);
        return;
    }
    if (is_segment && (type->optional || may_be_text(builder, type, ""))) {
        diag_error(builder->diag, at, "'%s' may be empty, which would make this another path",
                   name);
        diag_hint(builder->diag, "give it a type such as {string: '.+'}");
    }
    VEC_PUSH(builder->arena, &reading->request->path.parts, part);
}

/* path: (TEXT | '{' argument '}')* */
static void read_path(Reading *reading, const char *path, Position at)
{
    Arena *arena = reading->builder->arena;
    while (*path) {
        const size_t length = strcspn(path, "{");
        const char *text =
            http_encode(arena, string_slice(arena, path, length), "/?&=%:@!$'()*+,;");
        VEC_PUSH(arena, &reading->request->path.parts,
                 (RequestPart){PART_CONSTANT, .constant = doc_string(arena, text)});
        path += length;
        if (!*path)
            return;
        const char *end = strchr(path, '}');
        if (!end) {
            diag_error(reading->builder->diag, at, "a '{' in the path is never closed");
            return;
        }
        add_path_argument(reading, string_slice(arena, path + 1, (size_t)(end - path) - 1),
                          string_ends_with(text, "/") && strchr("/?", end[1]), at);
        path = end + 1;
    }
}

/* send: METHOD path */
static void read_request_line(Reading *reading, const Doc *doc)
{
    Builder *builder = reading->builder;
    const char *line = doc_read_text(builder->diag, doc, "a request");
    if (!line)
        return;
    const size_t length = strspn(line, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    const char *path = line + length + strspn(line + length, " ");
    reading->request->method = string_slice(builder->arena, line, length);
    if (length > 0 && *path == '/') {
        read_path(reading, path, doc->position);
        return;
    }
    diag_error(builder->diag, doc->position, "expected a method in capitals and a path");
    diag_hint(builder->diag, "for example: GET /orders/{order}; 'run --url' names the server");
}

static void check_header_names(Builder *builder, const Doc *headers)
{
    for (size_t i = 0; headers && headers->kind == DOC_MAP && i < doc_count(headers); i++)
        if (!http_is_token(entry_at(headers, i)->key))
            diag_error(builder->diag, entry_at(headers, i)->key_position,
                       "'%s' cannot be the name of a header", entry_at(headers, i)->key);
}

/* result: PLACE | {NAME: result, ...} */
static void check_result(Builder *builder, const Doc *result)
{
    if (!result || result->kind != DOC_MAP)
        doc_read_text(builder->diag, result, "the place of a result");
    for (size_t i = 0; result && result->kind == DOC_MAP && i < doc_count(result); i++)
        check_result(builder, doc_item(result, i));
}

static void read_details(Reading *reading, const Doc *doc)
{
    Builder *builder = reading->builder;
    Request *request = reading->request;
    check_keys(builder, doc, "a request",
               WORDS("send", "query", "headers", "body", "form", "status", "result"));
    read_request_line(reading, doc_require(builder->diag, doc, "send", "a request"));
    request->query = read_pairs(reading, doc, "query");
    request->headers = read_pairs(reading, doc, "headers");
    check_header_names(builder, doc_get(doc, "headers"));
    const Doc *form = doc_get(doc, "form");
    const Doc *body = form ? form : doc_get(doc, "body");
    request->is_form = form != NULL;
    if (body)
        request->body = read_part(reading, body);
    if (form && doc_get(doc, "body"))
        diag_error(builder->diag, form->position, "a request has a 'body' or a 'form', not both");
    const Doc *statuses = doc_get(doc, "status");
    for (size_t i = 0; i < doc_listed_count(statuses); i++)
        VEC_PUSH(builder->arena, &request->statuses,
                 (Index)doc_read_integer(builder->diag, doc_listed(statuses, i), LOWEST_STATUS,
                                         HIGHEST_STATUS, 0));
    request->result = doc_get(doc, "result");
    check_result(builder, request->result);
}

static void place_other_arguments(const Reading *reading)
{
    Request *request = reading->request;
    const bool is_in_body = request->method && request->body.kind == PART_ABSENT &&
                            words_find(WORDS("POST", "PUT", "PATCH"), request->method) != NO_INDEX;
    RequestPart *map = is_in_body ? &request->body : &request->query;
    for (size_t i = 0; i < reading->params->count; i++) {
        if (reading->is_placed[i])
            continue;
        const char *name = reading->params->items[i]->name;
        map->kind = PART_MAP;
        VEC_PUSH(reading->builder->arena, &map->parts,
                 (RequestPart){PART_ARGUMENT, name, .param = name, .omits_null = true});
    }
}

const Request *request_read(Builder *builder, const Doc *doc, const Locals *params)
{
    if (!doc)
        return NULL;
    Request *request = ARENA_NEW(builder->arena, Request);
    request->path.kind = PART_LIST;
    request->query.kind = request->headers.kind = PART_MAP;
    Reading reading = {builder, params, ARENA_ARRAY(builder->scratch, bool, params->count),
                       request};
    if (doc->kind == DOC_MAP)
        read_details(&reading, doc);
    else
        read_request_line(&reading, doc);
    place_other_arguments(&reading);
    return request;
}

void http_section_read(Builder *builder, const Doc *section)
{
    const Locals none = {0};
    check_keys(builder, section, "'http'", WORDS("reset", "observe"));
    builder->model->reset_request = request_read(builder, doc_get(section, "reset"), &none);
    builder->model->observe_request = request_read(builder, doc_get(section, "observe"), &none);
}
