/* Graphs in Graphviz's DOT language, through libcgraph. For one thread at a time. Values are as
 * DOT has them: backslashes and entities are left for whoever shows a label to interpret. */
#ifndef BASE_DOT_H
#define BASE_DOT_H

#include "base/diag.h"

typedef struct {
    const char *name, *value;
    bool is_markup; /* the value stands between < and >, in Graphviz's HTML-like language */
} DotAttribute;

typedef VEC(DotAttribute) DotAttributes;

/* A node or a cluster. */
typedef struct {
    const char *name;
    Index cluster; /* the one around it, which stands earlier; or NO_INDEX */
    DotAttributes attributes;
    Position position;
} DotNode;

typedef struct {
    Index tail, head;
    DotAttributes attributes;
    Position position;
} DotEdge;

typedef struct {
    const char *name; /* may be NULL in one that was read */
    bool is_undirected;
    DotAttributes attributes;
    DotAttributes defaults, node_defaults, edge_defaults; /* the first for its clusters too */
    VEC(DotNode) clusters, nodes;
    VEC(DotEdge) edges;
    Position position;
} DotGraph;

typedef VEC(DotGraph) DotGraphs;

/* The graphs of a file, with nodes and edges in its order. Each of those has its defaults among its
 * own attributes, and subgraphs are dissolved. False after an error. */
bool dot_read(Arena *arena, const Source *source, DotGraphs *graphs, Diagnostics *diag);

/* Its value is "" if there is none. */
DotAttribute dot_attribute(const DotAttributes *attributes, const char *name);

void dot_print(Text *out, const DotGraph *graph);

#endif
