/* GROOVE's dialect of GXL. All that is said of a node is the label of a loop, and a level is a node
 * that its elements point at. A LEVEL_NONE is drawn as people would, as a negative application
 * condition, where that says the same; otherwise it is a quantifier that counts no match. */
#include "frontend/export/groove/gxl.h"

#include "base/html.h"

#include <inttypes.h>

enum { LAYOUT_COLUMNS = 6, LAYOUT_WIDTH = 190, LAYOUT_HEIGHT = 130, LAYOUT_MARGIN = 40 };

typedef struct {
    Text *out;
    Arena *arena;
    const GxlGraph *graph;
    bool *is_embargo; /* by level */
    Text edges;
    Index node_count;
    Index *level_nodes;
} Printer;

/* GROOVE takes each connected piece of forbidden elements for a condition of its own. */
static size_t count_pieces(Arena *arena, const GxlGraph *graph, const GxlLevel *level)
{
    Index *groups = ARENA_ARRAY(arena, Index, graph->nodes.count);
    size_t pieces = 0;
    for (Index i = 0; i < graph->nodes.count; i++) {
        groups[i] = i;
        pieces += graph->nodes.items[i]->level == level;
    }
    for (size_t i = 0; i < graph->edges.count; i++) {
        const GxlEdge *edge = &graph->edges.items[i];
        if (edge->level != level)
            continue;
        const Index from = forest_root(groups, edge->from->number);
        const Index to = forest_root(groups, edge->to->number);
        if (edge->from->level != level && edge->to->level != level) {
            pieces++;
        } else if (edge->from->level == edge->to->level && from != to) {
            groups[from] = to;
            pieces--;
        }
    }
    return pieces;
}

static bool can_be_embargo(Arena *arena, const GxlGraph *graph, const GxlLevel *level)
{
    return level->kind == LEVEL_NONE && !level->has_children && !level->has_operators &&
           count_pieces(arena, graph, level) == 1;
}

static const GxlLevel *drawn_level(const Printer *printer, const GxlLevel *level)
{
    return printer->is_embargo[level->number] ? level->parent : level;
}

static void print_attribute(Text *out, const char *name, const char *value)
{
    text_format(out, "<attr name=\"%s\">", name);
    html_add_element(out, "string", value);
    text_add(out, "</attr>");
}

static void print_edge(Printer *printer, Index from, Index to, const char *label)
{
    text_format(&printer->edges, "    <edge from=\"n%" PRIu32 "\" to=\"n%" PRIu32 "\">", from, to);
    print_attribute(&printer->edges, "label", label);
    text_add(&printer->edges, "</edge>\n");
}

static Index print_node(Printer *printer, const char *label)
{
    const Index id = printer->node_count++;
    text_format(printer->out, "    <node id=\"n%" PRIu32 "\">", id);
    print_attribute(printer->out, "layout",
                    string_format(printer->arena, "%" PRIu32 " %" PRIu32 " 60 30",
                                  LAYOUT_MARGIN + id % LAYOUT_COLUMNS * LAYOUT_WIDTH,
                                  LAYOUT_MARGIN + id / LAYOUT_COLUMNS * LAYOUT_HEIGHT));
    text_add(printer->out, "</node>\n");
    print_edge(printer, id, id, label);
    return id;
}

static const char *role_name(const Printer *printer, const GxlLevel *level, GxlRole role)
{
    static const char *const names[] = {
        [ROLE_READ] = NULL, [ROLE_ERASE] = "del", [ROLE_CREATE] = "new"};
    return printer->is_embargo[level->number] ? "not" : names[role];
}

static void print_nodes(Printer *printer)
{
    for (size_t i = 0; i < printer->graph->nodes.count; i++) {
        const GxlNode *node = printer->graph->nodes.items[i];
        const Index id = print_node(printer, node->label);
        const char *role = role_name(printer, node->level, node->role);
        if (role)
            print_edge(printer, id, id, string_format(printer->arena, "%s:", role));
        if (node->note)
            print_edge(printer, id, id, node->note);
    }
}

/* GROOVE carries a match over to the next state unless it sees that the step may have changed it,
 * which it sees of an optional level only if that is universal or lies in one that is. */
static Index print_quantifier(Printer *printer, const GxlLevel *level)
{
    const bool is_optional =
        level->kind == LEVEL_OPTION && (level->has_children || level->parent->kind == LEVEL_EACH);
    const char *quantifier = is_optional                 ? "existsx"
                             : level->kind == LEVEL_SOME ? "forallx"
                                                         : "forall";
    const Index id = print_node(
        printer, string_format(printer->arena, "%s=q%" PRIu32 ":", quantifier, level->number));
    if (level->parent->kind != LEVEL_TOP)
        print_edge(printer, id, printer->level_nodes[level->parent->number], "in");
    else if (is_optional)
        print_edge(printer, id, print_node(printer, "forall:"), "in");
    return id;
}

static void print_level(Printer *printer, const GxlLevel *level)
{
    const Index id = printer->level_nodes[level->number] = print_quantifier(printer, level);
    if (level->count)
        print_edge(printer, id, level->count->number, "count");
    if (level->kind != LEVEL_NONE)
        return;
    const Index zero = print_node(printer, "int:0");
    print_edge(printer, id, zero, "count");
    if (level->parent->kind != LEVEL_TOP)
        print_edge(printer, zero, printer->level_nodes[level->parent->number], "@");
}

static void print_levels(Printer *printer)
{
    const GxlGraph *graph = printer->graph;
    for (size_t i = 1; i < graph->levels.count; i++)
        if (!printer->is_embargo[i])
            print_level(printer, graph->levels.items[i]);
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const GxlNode *node = graph->nodes.items[i];
        const GxlLevel *level = drawn_level(printer, node->level);
        if (level->kind != LEVEL_TOP)
            print_edge(printer, node->number, printer->level_nodes[level->number], "@");
    }
}

/* An edge is on the deeper level of its two ends unless it names another. */
static const char *edge_label(const Printer *printer, const GxlEdge *edge)
{
    const GxlLevel *level = drawn_level(printer, edge->level);
    const char *role = role_name(printer, edge->level, edge->role);
    if (drawn_level(printer, edge->from->level) != level &&
        drawn_level(printer, edge->to->level) != level)
        return string_format(printer->arena, "%s=q%" PRIu32 ":%s", role ? role : "use",
                             level->number, edge->label);
    return role ? string_format(printer->arena, "%s:%s", role, edge->label) : edge->label;
}

static void print_elements(Printer *printer)
{
    const GxlGraph *graph = printer->graph;
    for (size_t i = 0; i < graph->levels.count; i++)
        printer->is_embargo[i] = can_be_embargo(printer->arena, graph, graph->levels.items[i]);
    print_nodes(printer);
    print_levels(printer);
    for (size_t i = 0; i < graph->edges.count; i++) {
        const GxlEdge *edge = &graph->edges.items[i];
        print_edge(printer, edge->from->number, edge->to->number, edge_label(printer, edge));
    }
    text_add(printer->out, text_string(&printer->edges));
}

void gxl_print(Text *out, const GxlGraph *graph)
{
    Arena *scratch = arena_new(graph->arena);
    text_format(out,
                "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n"
                "<!-- " GROOVE_SIGNATURE " -->\n"
                "<gxl xmlns=\"http://www.gupro.de/GXL/gxl-1.0.dtd\">\n"
                "  <graph role=\"%s\" edgeids=\"false\" edgemode=\"directed\" id=\"%s\">\n    ",
                graph->kind, graph->name);
    print_attribute(out, "$version", "curly");
    if (graph->action_role)
        print_attribute(out, "actionRole", graph->action_role);
    text_add_char(out, '\n');
    print_elements(&(Printer){out, scratch, graph, ARENA_ARRAY(scratch, bool, graph->levels.count),
                              text_new(scratch), 0,
                              ARENA_ARRAY(scratch, Index, graph->levels.count)});
    text_add(out, "  </graph>\n</gxl>\n");
    arena_destroy(scratch);
}
