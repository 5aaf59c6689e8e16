#include "base/doc_json.h"

#include "base/utf8.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

/* Jansson's values do not know where they stood. The text is known to be valid, though, and the
 * values come in the order of the text, so a cursor that hops from token to token finds them. */
typedef struct {
    Arena *arena;
    const char *at;
    Position position;
} Cursor;

static void advance(Cursor *cursor, size_t length)
{
    cursor->position = position_after(cursor->position, cursor->at, length);
    cursor->at += length;
}

static size_t quoted_length(const char *quote)
{
    size_t length = 1;
    while (quote[length] != '"')
        length += quote[length] == '\\' ? 2 : 1;
    return length + 1;
}

/* Passes the next key, scalar or opening bracket, and returns where it began. */
static Position pass_token(Cursor *cursor)
{
    static const char between[] = " \t\n,:]}";
    advance(cursor, strspn(cursor->at, between));
    const Position start = cursor->position;
    const char first = *cursor->at;
    advance(cursor, first == '"'                   ? quoted_length(cursor->at)
                    : first == '[' || first == '{' ? 1
                                                   : strcspn(cursor->at, between));
    return start;
}

static Doc *node_for(Arena *arena, const json_t *json)
{
    switch (json_typeof(json)) {
    case JSON_OBJECT: return doc_map(arena);
    case JSON_ARRAY: return doc_list(arena);
    case JSON_STRING: return doc_string(arena, string_copy(arena, json_string_value(json)));
    case JSON_INTEGER: return doc_integer(arena, json_integer_value(json));
    case JSON_REAL: return doc_real(arena, json_real_value(json));
    case JSON_TRUE:
    case JSON_FALSE: return doc_bool(arena, json_is_true(json));
    case JSON_NULL: break;
    }
    return doc_null(arena);
}

static Doc *from_jansson(Cursor *cursor, json_t *json)
{
    Doc *doc = doc_at(node_for(cursor->arena, json), pass_token(cursor));
    for (size_t i = 0; i < json_array_size(json); i++)
        doc_push(doc, from_jansson(cursor, json_array_get(json, i)));
    for (void *pair = json_object_iter(json); pair; pair = json_object_iter_next(json, pair)) {
        const Position key_position = pass_token(cursor);
        doc_put(doc, string_copy(cursor->arena, json_object_iter_key(pair)),
                from_jansson(cursor, json_object_iter_value(pair)));
        VEC_LAST(&doc->entries).key_position = key_position;
    }
    return doc;
}

Doc *doc_from_json(Arena *arena, const Source *source, Diagnostics *diag)
{
    json_error_t error;
    json_t *json =
        json_loadb(source->text, source->length, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &error);
    if (!json && (error.text[0] == '\0' || json_error_code(&error) == json_error_out_of_memory))
        runtime_out_of_memory(arena_runtime(arena));
    if (!json) {
        const size_t offset = error.position > 0 ? (size_t)error.position - 1 : 0;
        diag_error(diag, source_position(source, offset), "not valid JSON: %s", error.text);
        return NULL;
    }
    Cursor cursor = {arena, source->text, {source, 1, 1}};
    Doc *doc = from_jansson(&cursor, json);
    json_decref(json);
    return doc;
}

static json_t *json_for(Arena *arena, const Doc *doc)
{
    switch (doc->kind) {
    case DOC_BOOL: return json_boolean(doc->truth);
    case DOC_INTEGER: return json_integer(doc->integer);
    case DOC_REAL: return isfinite(doc->real) ? json_real(doc->real) : json_null();
    case DOC_STRING: return json_string_nocheck(utf8_repaired(arena, doc->string));
    case DOC_LIST: return json_array();
    case DOC_MAP: return json_object();
    case DOC_NULL: break;
    }
    return json_null();
}

static json_t *to_jansson(Arena *arena, const Doc *doc)
{
    json_t *json = json_for(arena, doc);
    bool ok = json != NULL;
    for (size_t i = 0; ok && i < doc_count(doc); i++) {
        const DocEntry *entry = &doc->entries.items[i];
        json_t *value = to_jansson(arena, entry->value);
        if (doc->kind == DOC_LIST)
            ok = json_array_append_new(json, value) == 0;
        else
            ok = json_object_set_new_nocheck(json, utf8_repaired(arena, entry->key), value) == 0;
    }
    if (!ok)
        runtime_out_of_memory(arena_runtime(arena));
    return json;
}

static int add_dumped(const char *bytes, size_t size, void *out)
{
    text_add_bytes(out, bytes, size);
    return 0;
}

void doc_to_json(Text *out, const Doc *doc, JsonLayout layout)
{
    const size_t flags =
        JSON_ENCODE_ANY | JSON_REAL_PRECISION(15) | (layout == JSON_INDENTED ? JSON_INDENT(2) : 0);
    json_t *json = to_jansson(out->arena, doc);
    if (json_dump_callback(json, add_dumped, out, flags) != 0)
        runtime_out_of_memory(arena_runtime(out->arena));
    json_decref(json);
}

const char *doc_json_string(Arena *arena, const Doc *doc)
{
    Text text = text_new(arena);
    doc_to_json(&text, doc, JSON_ONE_LINE);
    return text_string(&text);
}
