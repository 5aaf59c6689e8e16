/* Nodes and clusters get made-up names, so a user's text stands only in labels. libcgraph quotes
 * strings, but leaves backslashes and entities for the layout programs to interpret. */
#include "tools/draw/dot.h"

#include "base/dot.h"
#include "base/utf8.h"

#include <string.h>

#define FONT "fontname=Arial,Helvetica,sans-serif;fontcolor=" INK ";"
#define GRAPH_STYLE FONT "fontsize=11;pad=0.2;compound=true;linelength=0;"
#define NODE_STYLE FONT "label=\\N;fontsize=11;color=" INK_LINE ";"
#define EDGE_STYLE FONT "fontsize=10;color=" INK_LINE ";arrowsize=0.8;"

static void add_style(Arena *arena, DotAttributes *attributes, const char *style)
{
    while (*style) {
        const char *value = strchr(style, '=') + 1, *end = strchr(style, ';');
        VEC_PUSH(arena, attributes,
                 (DotAttribute){string_slice(arena, style, (size_t)(value - 1 - style)),
                                string_slice(arena, value, (size_t)(end - value))});
        style = end + 1;
    }
}

static const char *escaped(Arena *arena, Label label)
{
    const char *line_end = label.kind == LABEL_CENTRED ? "\\n" : "\\l";
    Text out = text_new(arena);
    for (const char *at = label.text; *at;) {
        if (label.kind == LABEL_EDGE && (at == label.text || at[-1] == '\n'))
            text_add(&out, "\u00a0");
        const uint32_t code = utf8_next(&at);
        if (code == '\\' || code == '&' || code == '\n')
            text_add(&out, code == '\\' ? "\\\\" : code == '&' ? "&amp;" : line_end);
        else
            utf8_add(&out, code == '\t' ? ' ' : code < ' ' ? UTF8_REPLACEMENT : code);
    }
    if (label.kind != LABEL_CENTRED)
        text_add(&out, line_end);
    return text_string(&out);
}

static void add_label(Arena *arena, DotAttributes *attributes, Label label)
{
    const bool is_markup = label.text && label.kind == LABEL_MARKUP;
    const char *value = is_markup ? label.text : label.text ? escaped(arena, label) : "";
    VEC_PUSH(arena, attributes, (DotAttribute){"label", value, is_markup});
}

static DotNode node_of(Arena *arena, const Shape *shape, const char *prefix, size_t number)
{
    DotNode node = {string_format(arena, "%s%zu", prefix, number), shape->cluster};
    add_label(arena, &node.attributes, shape->label);
    add_style(arena, &node.attributes, shape->style);
    return node;
}

static DotEdge edge_of(Arena *arena, const DotGraph *graph, const Arrow *arrow)
{
    DotEdge edge = {arrow->from, arrow->to};
    add_label(arena, &edge.attributes, arrow->label);
    add_style(arena, &edge.attributes, arrow->style);
    if (arrow->from_cluster != NO_INDEX)
        VEC_PUSH(arena, &edge.attributes,
                 (DotAttribute){"ltail", graph->clusters.items[arrow->from_cluster].name});
    if (arrow->to_cluster != NO_INDEX)
        VEC_PUSH(arena, &edge.attributes,
                 (DotAttribute){"lhead", graph->clusters.items[arrow->to_cluster].name});
    return edge;
}

void dot_write(Text *out, const Picture *picture)
{
    Arena *arena = arena_new(picture->arena);
    const char *name = string_slug(arena, picture->name, '_');
    DotGraph graph = {name[0] ? name : "model"};
    add_style(arena, &graph.defaults, string_format(arena, GRAPH_STYLE "%s", picture->style));
    add_style(arena, &graph.node_defaults,
              string_format(arena, NODE_STYLE "%s", picture->node_style));
    add_style(arena, &graph.edge_defaults,
              string_format(arena, EDGE_STYLE "%s", picture->edge_style));
    if (picture->caption)
        add_label(arena, &graph.attributes,
                  (Label){LABEL_CENTRED, string_format(arena, " \n%s", picture->caption)});
    for (size_t i = 0; i < picture->clusters.count; i++)
        VEC_PUSH(arena, &graph.clusters, node_of(arena, &picture->clusters.items[i], "cluster", i));
    for (size_t i = 0; i < picture->nodes.count; i++)
        VEC_PUSH(arena, &graph.nodes, node_of(arena, &picture->nodes.items[i], "n", i));
    for (size_t i = 0; i < picture->edges.count; i++)
        VEC_PUSH(arena, &graph.edges, edge_of(arena, &graph, &picture->edges.items[i]));
    dot_print(out, &graph);
    arena_destroy(arena);
}
