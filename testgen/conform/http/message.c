#include "testgen/conform/http/message.h"

#include "base/command_line.h"
#include "base/doc_json.h"
#include "base/doc_read.h"
#include "base/utf8.h"
#include "testgen/conform/http/secrets.h"

#include <string.h>

#define VISIBLE_SIGNS "!\"#$&'()*+,/:;<=>?@[\\]^`{|}"

static Doc *filled(Arena *arena, const RequestPart *part, const Doc *arguments)
{
    if (part->kind == PART_CONSTANT)
        return ARENA_COPY(arena, Doc, part->constant, 1);
    if (part->kind == PART_ARGUMENT) {
        Doc *argument = doc_get(arguments, part->param);
        argument = part->member ? doc_get(argument, part->member) : argument;
        return argument ? argument : doc_null(arena);
    }
    Doc *whole = part->kind == PART_MAP ? doc_map(arena) : doc_list(arena);
    for (size_t i = 0; i < part->parts.count; i++) {
        const RequestPart *inner = &part->parts.items[i];
        Doc *value = filled(arena, inner, arguments);
        if (part->kind != PART_MAP)
            doc_push(whole, value);
        else if (value->kind != DOC_NULL || !inner->omits_null)
            doc_put(whole, inner->key, value);
    }
    return whole;
}

static const char *text_of(Arena *arena, const Doc *doc)
{
    return doc->kind == DOC_STRING ? doc->string : doc_json_string(arena, doc);
}

/* A list repeats its name, and a null is left out. */
static const char *form_of(Arena *arena, const Doc *pairs)
{
    Text form = text_new(arena);
    for (size_t i = 0; pairs->kind == DOC_MAP && i < doc_count(pairs); i++) {
        const DocEntry *pair = &pairs->entries.items[i];
        const bool is_list = pair->value->kind == DOC_LIST;
        for (size_t k = 0; k < (is_list ? doc_count(pair->value) : 1); k++) {
            const Doc *value = is_list ? doc_item(pair->value, k) : pair->value;
            if (value->kind != DOC_NULL)
                text_format(&form, "%s%s=%s", form.length > 0 ? "&" : "",
                            http_encode(arena, pair->key, ""),
                            http_encode(arena, text_of(arena, value), ""));
        }
    }
    return text_string(&form);
}

/* A segment of dots would lead to another folder. */
static const char *segment_of(Arena *arena, const char *text)
{
    return string_equal(text, ".")    ? "%2E"
           : string_equal(text, "..") ? "%2E%2E"
                                      : http_encode(arena, text, "");
}

static const char *url_of(Arena *arena, const char *base_url, const Request *request,
                          const Doc *arguments)
{
    Text url = text_new(arena);
    text_add(&url, base_url);
    for (size_t i = 0; i < request->path.parts.count; i++) {
        const RequestPart *part = &request->path.parts.items[i];
        const char *text = text_of(arena, filled(arena, part, arguments));
        const bool is_last = i + 1 == request->path.parts.count;
        const bool is_segment = part->kind == PART_ARGUMENT &&
                                string_ends_with(text_string(&url), "/") &&
                                (is_last || strspn(part[1].constant->string, "/?") > 0);
        if (is_segment && !*text)
            return NULL;
        text_add(&url, part->kind == PART_CONSTANT ? text : segment_of(arena, text));
    }
    const char *query = form_of(arena, filled(arena, &request->query, arguments));
    if (*query)
        text_format(&url, "%c%s", strchr(text_string(&url), '?') ? '&' : '?', query);
    return text_string(&url);
}

/* HTTP drops the blanks at the ends of a value, and libcurl spells an empty one "Name;". */
static const char *header_of(Arena *arena, const char *name, const char *value)
{
    const bool has_blank_end = string_starts_with(value, " ") || string_ends_with(value, " ");
    if (!*value)
        return string_format(arena, "%s;", name);
    return string_format(
        arena, "%s: %s", name,
        http_encode(arena, value, has_blank_end ? VISIBLE_SIGNS : VISIBLE_SIGNS " "));
}

static void offer_header(Arena *arena, StringVec *headers, const StringVec *user_headers,
                         const char *name, const char *value)
{
    if (!http_header_value(arena, user_headers, name) && !http_header_value(arena, headers, name))
        VEC_PUSH(arena, headers, header_of(arena, name, value));
}

HttpRequest message_request(Arena *arena, const char *base_url, const Request *request,
                            const Doc *arguments, const StringVec *user_headers)
{
    HttpRequest made = {request->method, url_of(arena, base_url, request, arguments)};
    const Doc *headers = filled(arena, &request->headers, arguments);
    for (size_t i = 0; i < doc_count(headers); i++)
        if (doc_item(headers, i)->kind != DOC_NULL)
            offer_header(arena, &made.headers, user_headers, headers->entries.items[i].key,
                         text_of(arena, doc_item(headers, i)));
    if (request->body.kind == PART_ABSENT) {
        /* Some servers refuse these without a length. */
        made.body = words_find(WORDS("POST", "PUT", "PATCH"), made.method) != NO_INDEX ? "" : NULL;
        return made;
    }
    const Doc *body = filled(arena, &request->body, arguments);
    made.body = request->is_form ? form_of(arena, body) : doc_json_string(arena, body);
    if (!request->is_form)
        offer_header(arena, &made.headers, user_headers, "Content-Type", "application/json");
    return made;
}

const char *message_as_curl(Arena *arena, const HttpRequest *request, const StringVec *user_headers)
{
    StringVec words = {0};
    VEC_PUSH(arena, &words, "curl");
    if (string_equal(request->method, "HEAD")) {
        VEC_PUSH(arena, &words, "-I");
    } else if (!string_equal(request->method, request->body ? "POST" : "GET")) {
        VEC_PUSH(arena, &words, "-X");
        VEC_PUSH(arena, &words, request->method);
    }
    VEC_PUSH(arena, &words, request->url);
    for (size_t i = 0; i < request->headers.count; i++) {
        VEC_PUSH(arena, &words, "-H");
        VEC_PUSH(arena, &words, request->headers.items[i]);
    }
    if (request->body) {
        VEC_PUSH(arena, &words, "-d");
        VEC_PUSH(arena, &words, request->body);
    }
    Text line = text_new(arena);
    text_add(&line, command_line_join(arena, &words));
    for (size_t i = 0; i < user_headers->count; i++)
        text_format(&line, " -H %s", secret_header_for_shell(arena, user_headers->items[i]));
    return text_string(&line);
}

bool message_is_plain_text(Arena *arena, const HttpResponse *response)
{
    const char *type = http_header_value(arena, &response->headers, "Content-Type");
    return type && string_starts_with(type, "text/plain");
}

Doc *message_body(Arena *arena, const HttpResponse *response)
{
    const char *text = utf8_repaired(arena, response->body);
    if (message_is_plain_text(arena, response) && !strchr("{[", *text))
        return doc_string(arena, text);
    Diagnostics unheard = diag_new(arena);
    Doc *json = doc_from_json(arena, source_from_string(arena, "response", text), &unheard);
    return json ? json : doc_string(arena, *text ? text : NULL);
}

/* A Location ends in the id of what was made. */
static Doc *header_result(Arena *arena, const HttpResponse *response, const char *name)
{
    const char *value = http_header_value(arena, &response->headers, name);
    if (!value || !string_equal(string_lower(arena, name), "location"))
        return doc_string(arena, value);
    StringVec segments = string_split(arena, string_slice(arena, value, strcspn(value, "?#")), '/');
    while (segments.count > 1 && !*VEC_LAST(&segments))
        segments.count--;
    return doc_string(arena, segments.count ? http_decode(arena, VEC_LAST(&segments)) : NULL);
}

/* place: KEY | INDEX | place '.' place */
static Doc *body_result(Arena *arena, Doc *body, const char *place)
{
    if (doc_get(body, place))
        return doc_get(body, place);
    const StringVec keys = string_split(arena, place, '.');
    for (size_t i = 0; body && i < keys.count; i++) {
        int64_t index;
        body = body->kind == DOC_LIST && string_to_integer(keys.items[i], &index)
                   ? doc_item(body, (size_t)index)
                   : doc_get(body, keys.items[i]);
    }
    return body;
}

Doc *message_result(Arena *arena, const Doc *place, const HttpResponse *response, Doc *body)
{
    if (!place)
        return body;
    const char *text = doc_text(place);
    if (text)
        return string_starts_with(text, REQUEST_HEADER_PREFIX)
                   ? header_result(arena, response, text + strlen(REQUEST_HEADER_PREFIX))
                   : body_result(arena, body, text);
    Doc *record = doc_map(arena);
    for (size_t i = 0; i < doc_count(place); i++) {
        Doc *part = message_result(arena, doc_item(place, i), response, body);
        if (part)
            doc_put(record, place->entries.items[i].key, part);
    }
    return record;
}

/* `name` is that of a part of the result, or NULL for the whole. */
static bool returns_number_or_truth(const Operation *operation, const char *name)
{
    for (size_t i = 0; i < operation->cases.count; i++) {
        const Results *returns = &operation->cases.items[i].returns;
        for (const Result *it = returns->items; it != returns->items + returns->count; it++) {
            const TypeKind kind = it->value->type->kind;
            if ((kind == TYPE_INTEGER || kind == TYPE_BOOL) &&
                (name && it->name ? string_equal(name, it->name) : name == it->name))
                return true;
        }
    }
    return false;
}

static Doc *spelled_by(Arena *arena, Doc *text)
{
    if (text->kind != DOC_STRING)
        return text;
    Diagnostics unheard = diag_new(arena);
    Doc *json = doc_from_json(arena, source_from_string(arena, "result", doc_text(text)), &unheard);
    return json ? json : text;
}

static bool is_header(const Doc *place)
{
    return doc_text(place) && string_starts_with(doc_text(place), REQUEST_HEADER_PREFIX);
}

Doc *message_typed_result(Arena *arena, const Operation *operation, Doc *result, bool is_plain_text)
{
    const Doc *place = operation->request->result;
    if (place && place->kind == DOC_MAP) {
        for (size_t i = 0; i < doc_count(result); i++) {
            const char *name = result->entries.items[i].key;
            if (is_header(doc_get(place, name)) && returns_number_or_truth(operation, name))
                result->entries.items[i].value = spelled_by(arena, doc_item(result, i));
        }
        return result;
    }
    const bool is_untyped = place ? is_header(place) : is_plain_text;
    return is_untyped && returns_number_or_truth(operation, NULL) ? spelled_by(arena, result)
                                                                  : result;
}
