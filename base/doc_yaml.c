/* The libyaml adapter; yaml_text.c has what can be decided without the library.
 *
 * Reading is a recursive descent over libyaml's events, since its own loader is quadratic in the
 * nesting and accepts cycles. A fault of syntax ends it; other faults are reported and passed. */
#include "base/doc_yaml.h"

#include "base/doc_read.h"
#include "base/intern.h"
#include "base/utf8.h"
#include "base/yaml_text.h"

#include <string.h>
#include <yaml.h>

/* A node, and its extent with all aliases spelt out. `doc` is NULL after a fault of syntax. */
typedef struct {
    Doc *doc;
    size_t size, height;
} Tree;

typedef struct {
    Arena *arena, *scratch;
    const Source *source;
    const char *parsed; /* the source's own text, unless that has no-break spaces */
    Diagnostics *diag;
    yaml_parser_t parser;
    yaml_event_t event;
    Interner anchor_names;
    VEC(Tree) anchors;
    size_t aliased_nodes, depth;
    size_t mended_errors;
    const char *cursor; /* in the source, after `characters_passed` */
    size_t characters_passed;
    bool in_flow;
} YamlReader;

static Position position_of(const YamlReader *reader, yaml_mark_t mark)
{
    return (Position){reader->source, (uint32_t)mark.line + 1, (uint32_t)mark.column + 1};
}

static void report_syntax(YamlReader *reader)
{
    const yaml_parser_t *parser = &reader->parser;
    if (parser->error == YAML_MEMORY_ERROR)
        runtime_out_of_memory(arena_runtime(reader->arena));
    if (parser->error == YAML_READER_ERROR) {
        Position at = source_position(&(Source){.text = reader->parsed}, parser->problem_offset);
        at.source = reader->source;
        diag_error(reader->diag, at, "not valid YAML: %s", parser->problem);
        return;
    }
    /* Where something was left open, the place where it began tells more. */
    const bool left_open =
        parser->context &&
        (strstr(parser->problem, "expected ':'") || strstr(parser->problem, "end of stream") ||
         (strstr(parser->problem, "expected ','") &&
          parser->context_mark.line < parser->problem_mark.line));
    const Position at =
        position_of(reader, left_open ? parser->context_mark : parser->problem_mark);
    const char *line = source_line(reader->scratch, reader->source, at.line);
    diag_error(reader->diag, at, "not valid YAML: %s%s%s", parser->problem,
               parser->context ? " " : "", parser->context ? parser->context : "");
    diag_hint(reader->diag, "%s", yaml_syntax_hint(parser->problem, line ? line : ""));
}

static bool next_event(YamlReader *reader)
{
    yaml_event_delete(&reader->event);
    if (yaml_parser_parse(&reader->parser, &reader->event))
        return true;
    report_syntax(reader);
    return false;
}

static void refuse_tag(YamlReader *reader, const yaml_char_t *tag)
{
    if (!tag)
        return;
    const char *text = (const char *)tag;
    reader->mended_errors++;
    diag_error(reader->diag, position_of(reader, reader->event.start_mark),
               "YAML reads a leading '!' as a tag, and tags are not supported");
    if (text[0] == '!')
        diag_hint(reader->diag, "for a negation write 'not %s'", text[1] ? text + 1 : "x");
    else
        diag_hint(reader->diag, "remove the tag; values are typed by where they stand");
}

/* Catches unquoted text that YAML has split otherwise than its writer meant. */
static void check_plain(YamlReader *reader, const Doc *scalar)
{
    const char *text = scalar->string;
    if (reader->in_flow && yaml_leaves_parenthesis_open(text)) {
        diag_error(reader->diag, scalar->position, "unbalanced parentheses in '%s'", text);
        diag_hint(reader->diag, "inside {} or [] a comma ends the value: put all of it in quotes");
    }
}

/* libyaml counts characters, and its events come in the order of the text. */
static const char *source_at(YamlReader *reader, yaml_mark_t mark)
{
    for (; reader->characters_passed < mark.index && *reader->cursor; reader->characters_passed++)
        utf8_next(&reader->cursor);
    return reader->cursor;
}

static Tree read_scalar(YamlReader *reader)
{
    const yaml_event_t *event = &reader->event;
    const size_t length = event->data.scalar.length;
    const yaml_scalar_style_t style = event->data.scalar.style;
    const bool is_plain = style == YAML_PLAIN_SCALAR_STYLE;
    const Position at = position_of(reader, event->start_mark);
    const char *tag = (const char *)event->data.scalar.tag;
    refuse_tag(reader, event->data.scalar.tag);
    if (tag && tag[0] == '!') {
        const char *meant =
            string_format(reader->arena, "not %s %s", tag + 1, event->data.scalar.value);
        return (Tree){doc_at(doc_string(reader->arena, meant), at), 1, 1};
    }
    if (is_plain && length == 0)
        return (Tree){doc_at(doc_null(reader->arena), at), 1, 1};

    const char *text = string_slice(reader->arena, (const char *)event->data.scalar.value, length);
    Doc *doc = doc_at(doc_string(reader->arena, text), at);
    if (strlen(text) != length) {
        diag_error(reader->diag, at, "a value cannot contain the character NUL");
        diag_hint(reader->diag, "remove the escape that stands for it");
    }
    if (is_plain)
        check_plain(reader, doc);
    const size_t quotes = is_plain ? 0 : 2;
    doc->verbatim = event->start_mark.line == event->end_mark.line &&
                    event->end_mark.column - event->start_mark.column == utf8_length(text) + quotes;
    doc->position.column += doc->verbatim && !is_plain;
    doc->written = doc->verbatim ? NULL : source_at(reader, event->start_mark);
    return (Tree){doc, 1, 1};
}

static Tree too_deep(YamlReader *reader)
{
    diag_error(reader->diag, position_of(reader, reader->event.start_mark),
               "nested more than %d levels deep", YAML_MAX_DEPTH);
    diag_hint(reader->diag, "look for brackets that are never closed");
    return (Tree){0};
}

static Tree read_alias(YamlReader *reader)
{
    const char *name = (const char *)reader->event.data.alias.anchor;
    const Position at = position_of(reader, reader->event.start_mark);
    const Index anchor = intern_find_string(&reader->anchor_names, name);
    if (anchor == NO_INDEX) {
        diag_error(reader->diag, at, "no anchor '&%s' is complete before this alias", name);
        diag_hint(reader->diag, "define it first, or quote a value that starts with '*'");
        return (Tree){doc_at(doc_null(reader->arena), at), 1, 1};
    }
    const Tree tree = reader->anchors.items[anchor];
    reader->aliased_nodes += tree.size;
    if (reader->aliased_nodes > YAML_MAX_ALIASED_NODES) {
        diag_error(reader->diag, at, "aliases expand to more than %d nodes",
                   YAML_MAX_ALIASED_NODES);
        diag_hint(reader->diag, "use fewer aliases within anchored nodes");
        return (Tree){0};
    }
    return reader->depth + tree.height > YAML_MAX_DEPTH + 1 ? too_deep(reader) : tree;
}

static Tree read_node(YamlReader *reader);

static Doc *read_child(YamlReader *reader, Tree *parent)
{
    const Tree child = read_node(reader);
    parent->size += child.size;
    if (child.height >= parent->height)
        parent->height = child.height + 1;
    return child.doc;
}

/* list: SEQUENCE-START node* SEQUENCE-END */
static bool read_items(YamlReader *reader, Tree *list)
{
    while (next_event(reader)) {
        if (reader->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        Doc *item = read_child(reader, list);
        if (!item)
            break;
        doc_push(list->doc, item);
    }
    return false;
}

/* A mapping's own keys win over merged ones, and earlier merges over later ones. */
static void merge(YamlReader *reader, Doc *map, Interner *keys, const Doc *merged)
{
    for (size_t i = 0; i < doc_listed_count(merged); i++) {
        const Doc *other = doc_listed(merged, i);
        if (!doc_expect_map(reader->diag, other, "'<<'"))
            continue;
        for (size_t e = 0; e < doc_count(other); e++)
            if (intern_string(reader->scratch, keys, other->entries.items[e].key).is_new)
                VEC_PUSH(map->arena, &map->entries, other->entries.items[e]);
    }
}

static void add_entry(YamlReader *reader, Doc *map, Interner *keys, const Doc *key, Doc *value)
{
    if (key->kind != DOC_STRING) {
        diag_error(reader->diag, key->position, "a key must be a name, not %s", doc_kind_name(key));
        diag_hint(reader->diag, "quote a key that starts with a bracket");
        return;
    }
    const Interned seen = intern_string(reader->scratch, keys, key->string);
    if (seen.is_new) {
        VEC_PUSH(map->arena, &map->entries, (DocEntry){key->string, key->position, value});
        return;
    }
    DocEntry *first = &map->entries.items[seen.index];
    reader->mended_errors++;
    diag_error(reader->diag, key->position, "duplicate key '%s'", key->string);
    diag_hint(reader->diag, "it first stands on line %u; join the two, or rename one",
              first->key_position.line);
    if (reader->mended_errors > DIAG_MAX_ERRORS || first->value->kind != DOC_MAP ||
        value->kind != DOC_MAP)
        return;
    Doc *both = doc_at(doc_map(reader->arena), first->value->position);
    Interner joined = {0};
    merge(reader, both, &joined, first->value);
    merge(reader, both, &joined, value);
    first->value = both;
}

static bool at_merge_key(const yaml_event_t *event)
{
    return event->type == YAML_SCALAR_EVENT &&
           event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
           string_equal((const char *)event->data.scalar.value, "<<");
}

/* map: MAPPING-START (node node)* MAPPING-END */
static bool read_entries(YamlReader *reader, Tree *map)
{
    Interner keys = {0};
    VEC(const Doc *) merged = {0};
    while (next_event(reader)) {
        if (reader->event.type == YAML_MAPPING_END_EVENT) {
            for (size_t i = 0; i < merged.count; i++)
                merge(reader, map->doc, &keys, merged.items[i]);
            return true;
        }
        const bool is_merge = at_merge_key(&reader->event);
        const Doc *key = read_child(reader, map);
        Doc *value = key && next_event(reader) ? read_child(reader, map) : NULL;
        if (!value)
            break;
        if (is_merge)
            VEC_PUSH(reader->scratch, &merged, value);
        else
            add_entry(reader, map->doc, &keys, key, value);
    }
    return false;
}

static Tree read_collection(YamlReader *reader)
{
    if (reader->depth == YAML_MAX_DEPTH)
        return too_deep(reader);
    const yaml_event_t *event = &reader->event;
    const bool is_map = event->type == YAML_MAPPING_START_EVENT;
    const bool was_in_flow = reader->in_flow;
    Tree tree = {is_map ? doc_map(reader->arena) : doc_list(reader->arena), 1, 2};
    tree.doc->position = position_of(reader, event->start_mark);
    refuse_tag(reader, is_map ? event->data.mapping_start.tag : event->data.sequence_start.tag);
    reader->in_flow = is_map ? event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE
                             : event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
    reader->depth++;
    const bool ok = is_map ? read_entries(reader, &tree) : read_items(reader, &tree);
    reader->depth--;
    reader->in_flow = was_in_flow;
    return ok ? tree : (Tree){0};
}

static const char *anchor_of(const YamlReader *reader)
{
    const yaml_event_t *event = &reader->event;
    const yaml_char_t *anchor = event->type == YAML_SCALAR_EVENT ? event->data.scalar.anchor
                                : event->type == YAML_MAPPING_START_EVENT
                                    ? event->data.mapping_start.anchor
                                    : event->data.sequence_start.anchor;
    return anchor ? string_copy(reader->scratch, (const char *)anchor) : NULL;
}

/* node: ALIAS | SCALAR | list | map
 * An anchor counts only from its node's end, so no cycle forms. */
static Tree read_node(YamlReader *reader)
{
    if (reader->event.type == YAML_ALIAS_EVENT)
        return read_alias(reader);
    const char *anchor = anchor_of(reader);
    const Tree tree =
        reader->event.type == YAML_SCALAR_EVENT ? read_scalar(reader) : read_collection(reader);
    if (anchor) {
        const Interned name = intern_string(reader->scratch, &reader->anchor_names, anchor);
        if (name.is_new)
            VEC_PUSH(reader->scratch, &reader->anchors, tree);
        reader->anchors.items[name.index] = tree;
    }
    return tree;
}

/* stream: STREAM-START (DOCUMENT-START node DOCUMENT-END)* STREAM-END */
static Doc *read_stream(YamlReader *reader)
{
    Doc *found = NULL;
    while (next_event(reader)) {
        if (reader->event.type == YAML_STREAM_END_EVENT) {
            if (!found) {
                diag_error(reader->diag, (Position){reader->source, 1, 1}, "the file is empty");
                diag_hint(reader->diag,
                          "check that it was saved, and that not every line starts with '#'");
            }
            return found;
        }
        if (reader->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        Doc *doc = next_event(reader) ? read_node(reader).doc : NULL;
        if (!doc)
            break;
        if (doc->kind != DOC_NULL && found) {
            diag_error(reader->diag, doc->position, "a second YAML document starts here");
            diag_hint(reader->diag, "remove the '---' before it, or give it a file of its own");
        } else if (doc->kind != DOC_NULL) {
            found = doc;
        }
    }
    return NULL;
}

Doc *doc_from_yaml_mended(Arena *arena, const Source *source, Diagnostics *diag)
{
    const size_t errors_before = diag->error_count;
    YamlReader reader = {.arena = arena,
                         .scratch = arena_new(arena),
                         .source = source,
                         .diag = diag,
                         .cursor = source->text};
    reader.parsed = yaml_with_plain_blanks(reader.scratch, source->text);
    if (!yaml_parser_initialize(&reader.parser))
        runtime_out_of_memory(arena_runtime(arena));
    yaml_parser_set_input_string(&reader.parser, (const yaml_char_t *)reader.parsed,
                                 strlen(reader.parsed));
    Doc *doc = read_stream(&reader);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    arena_destroy(reader.scratch);
    return diag->error_count == errors_before + reader.mended_errors ? doc : NULL;
}

Doc *doc_from_yaml(Arena *arena, const Source *source, Diagnostics *diag)
{
    const size_t errors_before = diag->error_count;
    Doc *doc = doc_from_yaml_mended(arena, source, diag);
    return diag->error_count == errors_before ? doc : NULL;
}

/* Writing. */

typedef struct {
    Arena *arena;
    yaml_emitter_t emitter;
} YamlWriter;

static void emit(YamlWriter *writer, int initialized, yaml_event_t *event)
{
    if (!initialized || !yaml_emitter_emit(&writer->emitter, event))
        runtime_out_of_memory(arena_runtime(writer->arena));
}

/* NULL leaves the value empty. */
static void emit_scalar(YamlWriter *writer, const char *text)
{
    const char *valid = text ? utf8_repaired(writer->arena, text) : "";
    yaml_event_t event;
    emit(writer,
         yaml_scalar_event_initialize(
             &event, NULL, NULL, (const yaml_char_t *)valid, (int)strlen(valid), 1, 1,
             text && yaml_needs_quotes(valid) ? YAML_DOUBLE_QUOTED_SCALAR_STYLE
                                              : YAML_ANY_SCALAR_STYLE),
         &event);
}

static void emit_node(YamlWriter *writer, const Doc *doc, size_t depth)
{
    const char *text = doc_text(doc);
    if (text) {
        emit_scalar(writer, doc->kind == DOC_NULL ? NULL : text);
        return;
    }
    const bool is_map = doc->kind == DOC_MAP;
    const bool flows = depth > (is_map ? 1 : 0) && yaml_fits_one_line(doc);
    const yaml_mapping_style_t map_style =
        flows ? YAML_FLOW_MAPPING_STYLE : YAML_BLOCK_MAPPING_STYLE;
    const yaml_sequence_style_t list_style =
        flows ? YAML_FLOW_SEQUENCE_STYLE : YAML_BLOCK_SEQUENCE_STYLE;
    yaml_event_t event;
    emit(writer,
         is_map ? yaml_mapping_start_event_initialize(&event, NULL, NULL, 1, map_style)
                : yaml_sequence_start_event_initialize(&event, NULL, NULL, 1, list_style),
         &event);
    for (size_t i = 0; i < doc_count(doc); i++) {
        if (is_map)
            emit_scalar(writer, doc->entries.items[i].key);
        emit_node(writer, doc_item(doc, i), depth + 1);
    }
    emit(writer,
         is_map ? yaml_mapping_end_event_initialize(&event)
                : yaml_sequence_end_event_initialize(&event),
         &event);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): libyaml fixes the signature */
static int add_emitted(void *out, unsigned char *bytes, size_t size)
{
    text_add_bytes(out, (const char *)bytes, size);
    return 1;
}

void doc_to_yaml(Text *out, const Doc *doc)
{
    YamlWriter writer = {.arena = out->arena};
    if (!yaml_emitter_initialize(&writer.emitter))
        runtime_out_of_memory(arena_runtime(out->arena));
    yaml_emitter_set_output(&writer.emitter, add_emitted, out);
    yaml_emitter_set_unicode(&writer.emitter, 1);
    yaml_emitter_set_width(&writer.emitter, -1);
    yaml_event_t event;
    emit(&writer, yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING), &event);
    emit(&writer, yaml_document_start_event_initialize(&event, NULL, NULL, NULL, 1), &event);
    emit_node(&writer, doc, 0);
    emit(&writer, yaml_document_end_event_initialize(&event, 1), &event);
    emit(&writer, yaml_stream_end_event_initialize(&event), &event);
    yaml_emitter_delete(&writer.emitter);
}
