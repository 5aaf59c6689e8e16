/* Nodes and clusters get made-up names, so a user's text stands only in labels. libcgraph quotes
 * strings, but leaves backslashes and entities for the layout programs to interpret. What we put
 * into its pool of strings stays there until the graph is closed. */
#include "tools/draw/dot.h"

#include "base/utf8.h"

#include <cgraph.h>
#include <string.h>

#define FONT "fontname=Arial,Helvetica,sans-serif;fontcolor=" INK ";"
#define GRAPH_STYLE FONT "fontsize=11;pad=0.2;compound=true;linelength=0;"
#define NODE_STYLE FONT "label=\\N;fontsize=11;color=" INK_LINE ";"
#define EDGE_STYLE FONT "fontsize=10;color=" INK_LINE ";arrowsize=0.8;"

typedef struct {
    Arena *scratch; /* for one shape or edge */
    Agraph_t *root;
    Agraph_t **clusters;
    Agnode_t **nodes;
} Writer;

/* libcgraph's parameters lack `const`. */
static char *lend(const Writer *writer, const char *string)
{
    return ARENA_COPY(writer->scratch, char, string, strlen(string) + 1);
}

static void set(const Writer *writer, void *object, const char *name, const char *value)
{
    agsafeset(object, lend(writer, name), lend(writer, value), lend(writer, ""));
}

/* With an object of NULL, sets the defaults for that kind of object. */
static void set_style(const Writer *writer, int kind, void *object, const char *style)
{
    for (char *name = lend(writer, style); *name;) {
        char *value = strchr(name, '='), *end = strchr(name, ';');
        *value++ = *end = '\0';
        if (object)
            set(writer, object, name, value);
        else
            agattr(writer->root, kind, name, value);
        name = end + 1;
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

static void set_label(const Writer *writer, void *object, Label label)
{
    if (!label.text || label.kind != LABEL_MARKUP) {
        set(writer, object, "label", label.text ? escaped(writer->scratch, label) : "");
        return;
    }
    char *markup = agstrdup_html(writer->root, lend(writer, label.text));
    agsafeset(object, lend(writer, "label"), markup, lend(writer, ""));
}

static Agraph_t *container(const Writer *writer, const Shape *shape)
{
    return shape->cluster == NO_INDEX ? writer->root : writer->clusters[shape->cluster];
}

static void add_shapes(const Writer *writer, const Picture *picture)
{
    for (size_t i = 0; i < picture->clusters.count; i++, arena_clear(writer->scratch)) {
        const Shape *shape = &picture->clusters.items[i];
        char *name = lend(writer, string_format(writer->scratch, "cluster%zu", i));
        writer->clusters[i] = agsubg(container(writer, shape), name, 1);
        set_label(writer, writer->clusters[i], shape->label);
        set_style(writer, AGRAPH, writer->clusters[i], shape->style);
    }
    for (size_t i = 0; i < picture->nodes.count; i++, arena_clear(writer->scratch)) {
        const Shape *shape = &picture->nodes.items[i];
        char *name = lend(writer, string_format(writer->scratch, "n%zu", i));
        writer->nodes[i] = agnode(container(writer, shape), name, 1);
        set_label(writer, writer->nodes[i], shape->label);
        set_style(writer, AGNODE, writer->nodes[i], shape->style);
    }
}

static void add_edges(const Writer *writer, const Picture *picture)
{
    for (size_t i = 0; i < picture->edges.count; i++, arena_clear(writer->scratch)) {
        const Arrow *arrow = &picture->edges.items[i];
        Agedge_t *edge =
            agedge(writer->root, writer->nodes[arrow->from], writer->nodes[arrow->to], NULL, 1);
        set_label(writer, edge, arrow->label);
        set_style(writer, AGEDGE, edge, arrow->style);
        if (arrow->from_cluster != NO_INDEX)
            set(writer, edge, "ltail", agnameof(writer->clusters[arrow->from_cluster]));
        if (arrow->to_cluster != NO_INDEX)
            set(writer, edge, "lhead", agnameof(writer->clusters[arrow->to_cluster]));
    }
}

static int put_text(void *out, const char *string)
{
    text_add(out, string);
    return 0;
}

static int flush_text(void *out)
{
    (void)out;
    return 0;
}

/* Subgraphs are written in the order of their ids, which by default are the addresses of their
 * names. So we number all objects ourselves, as they are made. None is ever looked up by name. */
typedef struct {
    Agdisc_t base;
    Arena *arena;
    Agraph_t *root;
    VEC(char *) names; /* by id; in the root's pool of strings, as libcgraph expects */
} Numbering;

static void *open_numbering(Agraph_t *root, Agdisc_t *discipline)
{
    Numbering *numbering = (Numbering *)discipline;
    numbering->root = root;
    return numbering;
}

static long id_of_name(void *state, int kind, char *name, IDTYPE *id, int creates)
{
    Numbering *numbering = state;
    (void)kind;
    if (creates) {
        *id = numbering->names.count;
        VEC_PUSH(numbering->arena, &numbering->names,
                 name ? agstrdup(numbering->root, name) : NULL);
    }
    return creates;
}

static char *name_of_id(void *state, int kind, IDTYPE id)
{
    (void)kind;
    return ((const Numbering *)state)->names.items[id];
}

static void release_id(void *state, int kind, IDTYPE id)
{
    (void)state, (void)kind, (void)id;
}

static void close_numbering(void *state)
{
    (void)state;
}

void dot_write(Text *out, const Picture *picture)
{
    Arena *arena = arena_new(picture->arena);
    Agiodisc_t into_text = {.putstr = put_text, .flush = flush_text};
    Agiddisc_t ids = AgIdDisc;
    ids.open = open_numbering;
    ids.map = id_of_name;
    ids.print = name_of_id;
    ids.free = release_id;
    ids.close = close_numbering;
    Numbering numbering = {AgDefaultDisc, arena};
    numbering.base.id = &ids;
    numbering.base.io = &into_text;
    Writer writer = {arena_new(arena), NULL,
                     ARENA_ARRAY(arena, Agraph_t *, picture->clusters.count),
                     ARENA_ARRAY(arena, Agnode_t *, picture->nodes.count)};
    const char *name = string_slug(arena, picture->name, '_');
    writer.root = agopen(lend(&writer, name[0] ? name : "model"), Agdirected, &numbering.base);
    set_style(&writer, AGRAPH, NULL, string_format(arena, GRAPH_STYLE "%s", picture->style));
    set_style(&writer, AGNODE, NULL, string_format(arena, NODE_STYLE "%s", picture->node_style));
    set_style(&writer, AGEDGE, NULL, string_format(arena, EDGE_STYLE "%s", picture->edge_style));
    if (picture->caption)
        set_label(&writer, writer.root,
                  (Label){LABEL_CENTRED, string_format(arena, " \n%s", picture->caption)});
    add_shapes(&writer, picture);
    add_edges(&writer, picture);
    agwrite(writer.root, out);
    agclose(writer.root);
    arena_destroy(arena);
}
