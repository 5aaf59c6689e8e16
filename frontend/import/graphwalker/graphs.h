/* The graphs of one file (GraphWalker calls them models), as they were written. */
#ifndef FRONTEND_IMPORT_GRAPHWALKER_GRAPHS_H
#define FRONTEND_IMPORT_GRAPHWALKER_GRAPHS_H

#include "frontend/import/reader.h"
#include "frontend/import/snippet.h"

/* `text` is NULL for what is absent or blank. */
typedef struct {
    const char *text;
    Position position;
} GraphText;

typedef VEC(GraphText) GraphTexts;

/* A vertex or an edge. */
typedef struct {
    Position position;
    const char *id, *name;
    GraphTexts actions;
    StringVec requirements;
    bool is_blocked;

    const char *shared_state;

    GraphText source, target, guard;
    bool has_weight; /* or a dependency */
} GraphElement;

typedef VEC(GraphElement) GraphElements;

typedef struct {
    const char *name;
    GraphTexts actions;
    GraphText start;
    GraphElements vertices, edges;
} Graph;

typedef struct {
    Position position;
    VEC(Graph) graphs;
} Graphs;

/* Trimmed. */
GraphText graph_text(Arena *arena, const char *text, Position position);

bool graphs_import(Arena *arena, const Graphs *graphs, Import *import, Diagnostics *diag);

/* For a described transition whose first statement is a jump: makes its guard read the state that
 * the jump leaves. */
void jump_precede_guard(Doc *transition, Diagnostics *diag);

/* True only if the two guards can never hold at once. */
bool guards_exclude(Arena *arena, const Snippet *a, const Snippet *b);

#endif
