#include "frontend/export/groove/gxl.h"

static const char *const sort_names[] = {
    [SORT_OBJECT] = "type", [SORT_BOOL] = "bool", [SORT_INT] = "int", [SORT_STRING] = "string"};

GxlGraph *gxl_new(Arena *arena, const char *name, const char *kind)
{
    GxlGraph *graph = ARENA_NEW(arena, GxlGraph);
    *graph = (GxlGraph){arena, name, kind};
    gxl_add_level(graph, NULL, LEVEL_TOP);
    return graph;
}

GxlLevel *gxl_add_level(GxlGraph *graph, GxlLevel *parent, LevelKind kind)
{
    GxlLevel *level = ARENA_NEW(graph->arena, GxlLevel);
    *level = (GxlLevel){(Index)graph->levels.count, kind, parent};
    if (parent)
        parent->has_children = true;
    VEC_PUSH(graph->arena, &graph->levels, level);
    return level;
}

static bool level_sees(const GxlLevel *level, const GxlLevel *other)
{
    while (level && level != other)
        level = level->parent;
    return level != NULL;
}

static GxlNode *add_node(GxlGraph *graph, const GxlLevel *level, GxlSort sort, const char *label)
{
    GxlNode *node = ARENA_NEW(graph->arena, GxlNode);
    *node = (GxlNode){(Index)graph->nodes.count, level, sort, ROLE_READ, label, NULL, NO_INDEX};
    VEC_PUSH(graph->arena, &graph->nodes, node);
    return node;
}

static const char *sorted_label(const GxlGraph *graph, GxlSort sort, const char *text)
{
    return string_format(graph->arena, "%s:%s", sort_names[sort], text);
}

GxlNode *gxl_add_object(GxlGraph *graph, const GxlLevel *level, const char *type)
{
    return add_node(graph, level, SORT_OBJECT, sorted_label(graph, SORT_OBJECT, type));
}

GxlNode *gxl_add_variable(GxlGraph *graph, const GxlLevel *level, GxlSort sort)
{
    return add_node(graph, level, sort, sorted_label(graph, sort, ""));
}

GxlNode *gxl_constant(GxlGraph *graph, GxlSort sort, const char *literal)
{
    const char *label = sorted_label(graph, sort, literal);
    const Interned known = intern_string(graph->arena, &graph->constant_labels, label);
    if (known.is_new)
        VEC_PUSH(graph->arena, &graph->constants, add_node(graph, gxl_top(graph), sort, label));
    return graph->constants.items[known.index];
}

void gxl_add_edge(GxlGraph *graph, GxlEdge edge)
{
    VEC_PUSH(graph->arena, &graph->edges, edge);
}

GxlEdge *gxl_find_edge(const GxlGraph *graph, const GxlLevel *level, const GxlNode *from,
                       const char *label)
{
    for (size_t i = 0; i < graph->edges.count; i++) {
        GxlEdge *edge = &graph->edges.items[i];
        if (edge->from == from && edge->role != ROLE_CREATE && string_equal(edge->label, label) &&
            level_sees(level, edge->level))
            return edge;
    }
    return NULL;
}

GxlEdge *gxl_find_same(const GxlGraph *graph, GxlEdge wanted)
{
    for (size_t i = 0; i < graph->edges.count; i++) {
        GxlEdge *edge = &graph->edges.items[i];
        if (edge->level == wanted.level && edge->from == wanted.from && edge->to == wanted.to &&
            edge->role != ROLE_CREATE && string_equal(edge->label, wanted.label))
            return edge;
    }
    return NULL;
}

void gxl_add_operator(GxlGraph *graph, GxlLevel *level, const char *name, GxlNode *const *arguments,
                      size_t count, const GxlNode *result)
{
    const GxlNode *product = add_node(graph, level, SORT_OBJECT, "prod:");
    for (size_t i = 0; i < count; i++)
        gxl_add_edge(graph, (GxlEdge){level, product, arguments[i],
                                      string_format(graph->arena, "arg:%zu", i)});
    const GxlSort sort = arguments[count - 1]->sort;
    gxl_add_edge(graph, (GxlEdge){level, product, result, sorted_label(graph, sort, name)});
    level->has_operators = true;
}
