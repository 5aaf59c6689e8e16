/* One of GROOVE's graphs: a rule, a host graph or a type graph. A rule shows both of its sides in
 * one graph, where each element has a role. Its elements lie on a tree of levels; a level is
 * matched anew for each match of its parent, and sees the elements above it. */
#ifndef FRONTEND_EXPORT_GROOVE_GXL_H
#define FRONTEND_EXPORT_GROOVE_GXL_H

#include "base/intern.h"
#include "base/text.h"

/* Stands in each file that we write. */
#define GROOVE_SIGNATURE "Written by prestate compile."

#define LABEL_SAME "="
#define LABEL_DISTINCT "!="

typedef enum { SORT_OBJECT, SORT_BOOL, SORT_INT, SORT_STRING } GxlSort;
typedef enum { ROLE_READ, ROLE_ERASE, ROLE_CREATE } GxlRole;

typedef enum {
    LEVEL_TOP,
    LEVEL_EACH,   /* applied at every match; GROOVE needs it to have one child at most */
    LEVEL_OPTION, /* applied if it matches, which it must do in one way at most */
    LEVEL_SOME,   /* its parent matches only if it does */
    LEVEL_NONE,   /* its parent matches only if it does not */
    LEVEL_COUNT,  /* its matches are counted */
} LevelKind;

typedef struct GxlLevel GxlLevel;
typedef struct GxlNode GxlNode;

struct GxlLevel {
    Index number;
    LevelKind kind;
    const GxlLevel *parent;
    const GxlNode *count;
    bool has_children, has_operators;
};

struct GxlNode {
    Index number;
    const GxlLevel *level;
    GxlSort sort;
    GxlRole role;
    const char *label; /* "type:Hotel", "int:", "int:3", "prod:" */
    const char *note;  /* a second label, such as "parout:0"; or NULL */
    Index class;       /* of an object of the model, else NO_INDEX */
};

typedef struct {
    const GxlLevel *level;
    const GxlNode *from, *to;
    const char *label;
    GxlRole role;
} GxlEdge;

typedef struct {
    Arena *arena;
    const char *name;
    const char *kind;        /* "rule", "graph" or "type" */
    const char *action_role; /* of a rule: "transformer", "condition" or "invariant" */
    VEC(GxlLevel *) levels;  /* the top one is first */
    VEC(GxlNode *) nodes;
    VEC(GxlEdge) edges;
    Interner constant_labels;
    VEC(GxlNode *) constants;
} GxlGraph;

GxlGraph *gxl_new(Arena *arena, const char *name, const char *kind);

static inline GxlLevel *gxl_top(const GxlGraph *graph)
{
    return graph->levels.items[0];
}

GxlLevel *gxl_add_level(GxlGraph *graph, GxlLevel *parent, LevelKind kind);

GxlNode *gxl_add_object(GxlGraph *graph, const GxlLevel *level, const char *type);
GxlNode *gxl_add_variable(GxlGraph *graph, const GxlLevel *level, GxlSort sort);

/* The one node, on the top level, with that value. `literal` is in GROOVE's syntax. */
GxlNode *gxl_constant(GxlGraph *graph, GxlSort sort, const char *literal);

void gxl_add_edge(GxlGraph *graph, GxlEdge edge);

/* An edge with this source and label that a match of the level has read already; or NULL. */
GxlEdge *gxl_find_edge(const GxlGraph *graph, const GxlLevel *level, const GxlNode *from,
                       const char *label);

/* The edge like this one that its level reads or erases already; or NULL. */
GxlEdge *gxl_find_same(const GxlGraph *graph, GxlEdge wanted);

/* result = name(arguments...), an operator of the last argument's sort. */
void gxl_add_operator(GxlGraph *graph, GxlLevel *level, const char *name, GxlNode *const *arguments,
                      size_t count, const GxlNode *result);

void gxl_print(Text *out, const GxlGraph *graph);

#endif
