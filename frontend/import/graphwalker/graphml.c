/* GraphWalker's graphs as yEd saves them: all that matters stands in the labels. The node called
 * Start is no vertex; the edges that leave it have no source. */
#include "frontend/import/graphwalker/graphwalker.h"

#include "base/doc_read.h"
#include "base/utf8.h"
#include "base/xml.h"
#include "frontend/import/graphwalker/graphs.h"

#include <string.h>
#include <strings.h>

#define BLANKS " \t\r\n"

typedef enum {
    FIELD_BLOCKED,
    FIELD_SHARED,
    FIELD_INIT,
    FIELD_REQUIREMENTS,
    FIELD_WEIGHT,
    FIELD_DEPENDENCY,
    FIELD_NONE
} Keyword;

static const char *const keywords[FIELD_NONE] = {"BLOCKED", "SHARED", "INIT",
                                                 "REQTAG",  "weight", "dependency"};

typedef struct {
    Arena *arena;
    Diagnostics *diag;
    Graph graph;
    Interner label_keys; /* of GraphML without yEd's extensions */
    Interner start_ids, note_ids;
} GraphmlReader;

typedef struct {
    const char *at;
    Position position;
} Label;

/* keyword: 'BLOCKED' | ('SHARED' | 'INIT' | 'REQTAG' | 'weight' | 'dependency') (':' | '=') */
static Keyword keyword_at(const char *at, const char **value)
{
    for (Keyword keyword = FIELD_BLOCKED; keyword < FIELD_NONE; keyword++) {
        const size_t length = strlen(keywords[keyword]);
        if ((keyword >= FIELD_WEIGHT ? strncasecmp : strncmp)(at, keywords[keyword], length) != 0)
            continue;
        const char *after = at + length;
        const char *sign = after + strspn(after, " \t");
        const bool has_value = *sign == ':' || *sign == '=';
        *value = has_value ? sign + 1 + strspn(sign + 1, " \t") : after;
        /* `weight = 3;` is an action. */
        if (keyword >= FIELD_WEIGHT && (*value)[strspn(*value, "0123456789. ")] == ';')
            return FIELD_NONE;
        if (keyword == FIELD_BLOCKED ? strchr(BLANKS, *after) != NULL : has_value)
            return keyword;
    }
    return FIELD_NONE;
}

/* No statement starts with a bracket, so one that follows an action opens the guard. */
static bool ends_actions(const char *at)
{
    return *at == ';' && at[1 + strspn(at + 1, BLANKS)] == '[';
}

/* Takes the text up to one of `stops`, or up to the next keyword or guard. */
static GraphText take_until(const GraphmlReader *reader, Label *label, const char *stops)
{
    const char *start = label->at;
    const char *value = NULL;
    for (; *label->at && !strchr(stops, *label->at); label->at++)
        if (label->at > start && strchr(BLANKS ";", label->at[-1]) &&
            (ends_actions(label->at - 1) || keyword_at(label->at, &value) != FIELD_NONE))
            break;
    return graph_text(reader->arena,
                      string_slice(reader->arena, start, (size_t)(label->at - start)),
                      label->position);
}

/* guard: '[' text with balanced brackets ']' */
static GraphText take_guard(const GraphmlReader *reader, Label *label)
{
    const char *start = ++label->at;
    for (size_t open = 1; *label->at; label->at++) {
        open += *label->at == '[';
        if (*label->at == ']' && --open == 0)
            return graph_text(reader->arena,
                              string_slice(reader->arena, start, (size_t)(label->at++ - start)),
                              label->position);
    }
    diag_error(reader->diag, label->position, "the '[' of this label's guard is never closed");
    return (GraphText){0};
}

static void take_actions(const GraphmlReader *reader, Label *label, GraphTexts *actions)
{
    const GraphText text = take_until(reader, label, "");
    if (text.text)
        VEC_PUSH(reader->arena, actions, text);
}

static void take_requirements(const GraphmlReader *reader, Label *label, GraphElement *element)
{
    const char *text = take_until(reader, label, "\n").text;
    const StringVec tags = string_split(reader->arena, text ? text : "", ',');
    for (size_t i = 0; i < tags.count; i++)
        if (*tags.items[i])
            VEC_PUSH(reader->arena, &element->requirements, tags.items[i]);
}

static void take_name(const GraphmlReader *reader, Label *label, GraphElement *element)
{
    const char *text = take_until(reader, label, "\n[/").text;
    if (element->name && text)
        diag_warning(reader->diag, label->position, "'%s' in the label of '%s' is left out", text,
                     element->name);
    else if (text)
        element->name = text;
}

/* field: NAME | guard | '/' actions | keyword value */
static void take_field(GraphmlReader *reader, Label *label, GraphElement *element)
{
    const char *value = NULL;
    const Keyword keyword = keyword_at(label->at, &value);
    if (keyword != FIELD_NONE)
        label->at = value;
    if (keyword == FIELD_BLOCKED) {
        element->is_blocked = true;
    } else if (keyword == FIELD_SHARED) {
        element->shared_state = take_until(reader, label, BLANKS).text;
    } else if (keyword == FIELD_INIT) {
        take_actions(reader, label, &reader->graph.actions);
    } else if (keyword == FIELD_REQUIREMENTS) {
        take_requirements(reader, label, element);
    } else if (keyword != FIELD_NONE) {
        element->has_weight = take_until(reader, label, BLANKS).text != NULL;
    } else if (*label->at == '[') {
        element->guard = take_guard(reader, label);
    } else if (*label->at == '/') {
        label->at++;
        take_actions(reader, label, &element->actions);
    } else {
        take_name(reader, label, element);
    }
}

static bool is_label(const GraphmlReader *reader, const XmlElement *xml)
{
    const char *key = string_equal(xml->name, "data") ? xml_attribute(xml, "key") : NULL;
    return string_equal(xml->name, "NodeLabel") || string_equal(xml->name, "EdgeLabel") ||
           string_equal(xml->name, "Label.Text") ||
           (key && intern_find_string(&reader->label_keys, key) != NO_INDEX);
}

static GraphElement read_element(GraphmlReader *reader, const XmlElement *xml)
{
    GraphElement element = {.position = xml->position, .id = xml_attribute(xml, "id")};
    for (const XmlElement *part = xml; part; part = xml_following(part, xml)) {
        if (!is_label(reader, part))
            continue;
        const char *attribute = xml_attribute(part, "Text");
        Label label = {utf8_with_plain_spaces(reader->arena, attribute ? attribute : part->text),
                       part->position};
        while (*(label.at += strspn(label.at, BLANKS)))
            take_field(reader, &label, &element);
    }
    return element;
}

static bool is_note(const XmlElement *node)
{
    for (const XmlElement *part = node; part; part = xml_following(part, node))
        if (string_equal(part->name, "UMLNoteNode"))
            return true;
    return false;
}

/* A group is only a frame around its nodes. */
static void read_node(GraphmlReader *reader, const XmlElement *node)
{
    const char *id = xml_attribute(node, "id");
    if (xml_child(node, "graph"))
        return;
    if (is_note(node)) {
        intern_string(reader->arena, &reader->note_ids, id ? id : "");
        return;
    }
    const GraphElement vertex = read_element(reader, node);
    if (!id || !vertex.name || !string_equal(string_lower(reader->arena, vertex.name), "start")) {
        VEC_PUSH(reader->arena, &reader->graph.vertices, vertex);
        return;
    }
    intern_string(reader->arena, &reader->start_ids, id);
    VEC_APPEND(reader->arena, &reader->graph.actions, &vertex.actions);
}

static GraphText read_end(const GraphmlReader *reader, const XmlElement *edge, const char *name)
{
    return graph_text(reader->arena, xml_attribute(edge, name), xml_attribute_position(edge, name));
}

static bool is_among(const Interner *ids, GraphText id)
{
    return id.text && intern_find_string(ids, id.text) != NO_INDEX;
}

static void read_edge(GraphmlReader *reader, const XmlElement *xml)
{
    const GraphText source = read_end(reader, xml, "source");
    const GraphText target = read_end(reader, xml, "target");
    if (is_among(&reader->note_ids, source) || is_among(&reader->note_ids, target))
        return;
    if (is_among(&reader->start_ids, target)) {
        diag_error(reader->diag, target.position, "no edge can lead back to Start");
        diag_hint(reader->diag, "lead it to the first vertex, or rename the node");
        return;
    }
    GraphElement edge = read_element(reader, xml);
    edge.source = is_among(&reader->start_ids, source) ? (GraphText){0} : source;
    edge.target = target;
    VEC_PUSH(reader->arena, &reader->graph.edges, edge);
}

static void read_key(GraphmlReader *reader, const XmlElement *key)
{
    const char *name = xml_attribute(key, "attr.name");
    if (name && xml_attribute(key, "id") &&
        words_find(WORDS("label", "name"), string_lower(reader->arena, name)) != NO_INDEX)
        intern_string(reader->arena, &reader->label_keys, xml_attribute(key, "id"));
}

static void read_all(GraphmlReader *reader, const XmlElement *root, const char *name,
                     void (*read)(GraphmlReader *, const XmlElement *))
{
    for (const XmlElement *xml = root; xml; xml = xml_following(xml, root))
        if (string_equal(xml->name, name) && string_equal(xml->uri, root->uri))
            read(reader, xml);
}

static bool recognises(const Source *source)
{
    return xml_root_is(source, "graphml");
}

static bool read_graphml(Arena *arena, const Source *source, const LoadOptions *options,
                         Import *import, Diagnostics *diag)
{
    (void)options;
    const size_t errors_before = diag->error_count;
    const XmlElement *root = xml_read(arena, source, diag);
    if (!root)
        return false;
    GraphmlReader reader = {arena, diag};
    read_all(&reader, root, "key", read_key);
    read_all(&reader, root, "node", read_node);
    read_all(&reader, root, "edge", read_edge);
    const Graphs graphs = {root->position, {&reader.graph, 1, 1}};
    return diag->error_count == errors_before && graphs_import(arena, &graphs, import, diag);
}

const Reader graphwalker_graphml_reader = {"GraphML", recognises, read_graphml};
