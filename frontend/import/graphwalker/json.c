/* GraphWalker's JSON. Its own reader is lenient, so files have comments, trailing commas, numbers
 * and truths in quotes, and keys that only an editor cares about. */
#include "frontend/import/graphwalker/graphwalker.h"

#include "base/doc_json.h"
#include "base/doc_read.h"
#include "base/utf8.h"
#include "frontend/import/graphwalker/graphs.h"

#include <string.h>

static const char *after_comment(const char *at)
{
    if (string_starts_with(at, "//") || *at == '#')
        return at + strcspn(at, "\n");
    if (!string_starts_with(at, "/*"))
        return at;
    const char *end = strstr(at + 2, "*/");
    return end ? end + 2 : at + strlen(at);
}

static const char *after_blanks(const char *at)
{
    for (const char *before = NULL; at != before;) {
        before = at;
        at = after_comment(utf8_after_blanks(at));
    }
    return at;
}

static const char *after_string(const char *at)
{
    for (at++; *at && *at != '"'; at++)
        at += at[0] == '\\' && at[1];
    return at + (*at == '"');
}

/* The text with a space for each character of a comment or a trailing comma, so places stay. */
static const Source *made_strict(Arena *arena, const Source *source)
{
    Text text = text_new(arena);
    for (const char *at = source->text; *at;) {
        const bool trails = *at == ',' && strchr("]}", *after_blanks(at + 1));
        const char *blank_end = trails ? at + 1 : after_comment(at);
        if (blank_end == at) {
            const char *end = *at == '"' ? after_string(at) : at + 1;
            const bool is_no_break_space = string_starts_with(at, UTF8_NO_BREAK_SPACE);
            text_add_bytes(&text, is_no_break_space ? " " : at, (size_t)(end - at));
            at = end + is_no_break_space;
        }
        while (at < blank_end)
            text_add_char(&text, utf8_next(&at) == '\n' ? '\n' : ' ');
    }
    Source *strict = ARENA_COPY(arena, Source, source, 1);
    strict->text = text_string(&text);
    strict->length = text.length;
    return strict;
}

typedef struct {
    Arena *arena;
    Diagnostics *diag;
} JsonReader;

static GraphText read_text(JsonReader reader, const Doc *doc, const char *what)
{
    if (!doc || doc->kind == DOC_NULL)
        return (GraphText){0};
    return graph_text(reader.arena, doc_read_text(reader.diag, doc, what), doc->position);
}

/* Each item is a text, or an object that has it under `key`. */
static GraphTexts read_texts(JsonReader reader, const Doc *list, const char *key, const char *what)
{
    GraphTexts texts = {0};
    for (size_t i = 0; i < doc_listed_count(list); i++) {
        const Doc *item = doc_listed(list, i);
        const GraphText text =
            read_text(reader, doc_get(item, key) ? doc_get(item, key) : item, what);
        if (text.text)
            VEC_PUSH(reader.arena, &texts, text);
    }
    return texts;
}

static bool is_set(const Doc *number)
{
    double value = 0;
    return doc_text(number) && string_to_real(doc_text(number), &value) && value != 0;
}

static GraphElement read_element(JsonReader reader, const Doc *doc)
{
    const Doc *blocked = doc_get(doc_get(doc, "properties"), "blocked");
    GraphElement element = {
        .position = doc->position,
        .id = read_text(reader, doc_get(doc, "id"), "an id").text,
        .name = read_text(reader, doc_get(doc, "name"), "a name").text,
        .actions = read_texts(reader, doc_get(doc, "actions"), "action", "an action"),
        .is_blocked = !doc_is_blank(blocked) && doc_read_bool(reader.diag, blocked, false),
        .shared_state = read_text(reader, doc_get(doc, "sharedState"), "a shared state").text,
        .source = read_text(reader, doc_get(doc, "sourceVertexId"), "an id"),
        .target = read_text(reader, doc_get(doc, "targetVertexId"), "an id"),
        .guard = read_text(reader, doc_get(doc, "guard"), "a guard"),
        .has_weight = is_set(doc_get(doc, "weight")) || is_set(doc_get(doc, "dependency")),
    };
    const GraphTexts tags =
        read_texts(reader, doc_get(doc, "requirements"), "key", "a requirement");
    for (size_t i = 0; i < tags.count; i++)
        VEC_PUSH(reader.arena, &element.requirements, tags.items[i].text);
    return element;
}

static GraphElements read_elements(JsonReader reader, const Doc *list, const char *what)
{
    GraphElements elements = {0};
    for (size_t i = 0; i < doc_listed_count(list); i++)
        if (!doc_is_blank(doc_listed(list, i)) &&
            doc_expect_map(reader.diag, doc_listed(list, i), what))
            VEC_PUSH(reader.arena, &elements, read_element(reader, doc_listed(list, i)));
    return elements;
}

static Graph read_graph(JsonReader reader, const Doc *doc)
{
    doc_expect_map(reader.diag, doc, "a model");
    return (Graph){
        .name = read_text(reader, doc_get(doc, "name"), "a name").text,
        .actions = read_texts(reader, doc_get(doc, "actions"), "action", "an action"),
        .start = read_text(reader, doc_get(doc, "startElementId"), "an id"),
        .vertices = read_elements(reader, doc_get(doc, "vertices"), "a vertex"),
        .edges = read_elements(reader, doc_get(doc, "edges"), "an edge"),
    };
}

static bool recognises(const Source *source)
{
    return *after_blanks(source->text) == '{' && strstr(source->text, "\"models\"") &&
           (strstr(source->text, "\"vertices\"") || strstr(source->text, "\"edges\"") ||
            !strstr(source->text, "\"model\""));
}

static bool read_json(Arena *arena, const Source *source, const LoadOptions *options,
                      Import *import, Diagnostics *diag)
{
    (void)options;
    const size_t errors_before = diag->error_count;
    const Doc *doc = doc_from_json(arena, made_strict(arena, source), diag);
    const Doc *models = doc_require(diag, doc, "models", "a GraphWalker file");
    if (!models)
        return false;
    Graphs graphs = {doc->position};
    for (size_t i = 0; i < doc_listed_count(models); i++)
        VEC_PUSH(arena, &graphs.graphs,
                 read_graph((JsonReader){arena, diag}, doc_listed(models, i)));
    return diag->error_count == errors_before && graphs_import(arena, &graphs, import, diag);
}

const Reader graphwalker_json_reader = {"GraphWalker JSON", recognises, read_json};
