/* A picture before it is laid out: nodes, edges and nested clusters, with labels and styles.
 *
 * A style is Graphviz attributes, "shape=box;penwidth=2;", in which the last of a name wins. It
 * never holds a user's text: that goes into labels, where it is escaped. */
#ifndef TOOLS_DRAW_PICTURE_H
#define TOOLS_DRAW_PICTURE_H

#include "base/text.h"

/* The palette. Nothing is told by colour alone. */
#define INK "#1f2933"
#define INK_QUIET "#66727f"
#define INK_LINE "#52606d"
#define INK_BLUE "#24569b"
#define INK_GREEN "#17693a"
#define INK_RED "#b3261e"
#define INK_AMBER "#8a5a00"
#define FILL_PAPER "#ffffff"
#define FILL_SHADE "#f6f8fb"
#define FILL_GREY "#e3e6ea"
#define FILL_BLUE "#e4edfa"
#define FILL_GREEN "#e1f3e6"
#define FILL_RED "#fbe6e4"
#define FILL_AMBER "#fdf3d9"
#define FRAME_GREY "#b8c2cc"

/* For a whole picture: its edges run to the right, and its unconnected parts stand in a column,
 * the first at the bottom. Graphviz then loses the labels of edges. */
#define ROWS_UPWARDS "rankdir=LR;pack=14;packmode=array_cit1;"

typedef enum {
    LABEL_CENTRED,
    LABEL_FLUSH_LEFT,
    LABEL_EDGE,   /* flush left, and a little apart from the line */
    LABEL_MARKUP, /* Graphviz's HTML-like language: see card.h */
} LabelKind;

typedef struct {
    LabelKind kind;
    const char *text; /* NULL for none */
} Label;

#define NO_LABEL ((Label){0})

/* A node or a cluster. */
typedef struct {
    Index cluster; /* the one around it, which was added earlier; or NO_INDEX */
    Label label;
    const char *style;
} Shape;

typedef struct {
    Index from, to;
    Index from_cluster, to_cluster; /* at whose borders it is cut off; or NO_INDEX */
    Label label;
    const char *style;
} Arrow;

typedef struct {
    Arena *arena;
    const char *name;
    const char *caption; /* or NULL */
    const char *style, *node_style, *edge_style;
    bool is_laid_out; /* the styles give every position */
    VEC(Shape) clusters, nodes;
    VEC(Arrow) edges;
} Picture;

Picture picture_new(Arena *arena, const char *name);

/* Labels and styles are not copied. The arrow is valid until the next is added. */
Index picture_cluster(Picture *picture, Index around, Label label, const char *style);
Index picture_node(Picture *picture, Index cluster, Label label, const char *style);
Arrow *picture_edge(Picture *picture, Index from, Index to, Label label, const char *style);

/* Adds a line to the caption. */
void picture_caption(Picture *picture, const char *line);

/* Breaks lines at spaces outside quotes, and indents what goes on. */
const char *wrap_lines(Arena *arena, const char *text, size_t width);

#endif
