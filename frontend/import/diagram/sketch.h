/* A diagram on its way to a UML state machine. passages.c finds the diagrams of a file and their
 * kinds; statements.c reads the lines of one into a Sketch, which says only what is drawn; and
 * machine.c gives that its meaning, with the labels that labels.c takes apart. */
#ifndef FRONTEND_IMPORT_DIAGRAM_SKETCH_H
#define FRONTEND_IMPORT_DIAGRAM_SKETCH_H

#include "frontend/import/uml/diagram.h"

/* Without the blanks at its ends. */
typedef struct {
    const char *text;
    Position position;
} DiagramLine;

typedef VEC(DiagramLine) DiagramLines;

/* The text of one diagram, after its header and without comments. */
typedef struct {
    bool is_mermaid;
    const char *name; /* or NULL */
    Position position;
    const char *other_kind; /* "sequence diagram"; NULL for a state diagram */
    DiagramLines lines;
} Passage;

typedef VEC(Passage) Passages;

Passages passages_find(Arena *arena, const Source *source);

typedef struct SketchNode SketchNode;

/* A region of a state, or of the whole diagram if it has no owner. */
typedef struct {
    SketchNode *owner;
    Index number;
} SketchRegion;

struct SketchNode {
    const char *name;
    Position position;
    VertexKind kind;
    SketchRegion region;
    bool is_declared;
    DiagramLines descriptions;
    VEC(SketchNode *) children;
    Index machine; /* of those into which the sketch is split */
    Vertex *vertex;
};

typedef struct {
    SketchNode *from, *to;
    DiagramLine label;
} SketchArrow;

typedef struct {
    SketchNode top;
    VEC(SketchNode *) nodes;
    VEC(SketchArrow) arrows;
} Sketch;

typedef VEC(Sketch) Sketches;

/* NULL after errors. */
Sketch *sketch_read(Arena *arena, const Passage *passage, Diagnostics *diag);

/* People draw several machines side by side. A state that has a start of its own and is joined to
 * nothing outside is one, with that state as its `top`. */
Sketches sketch_split(Arena *arena, const Sketch *whole);

Doc *sketch_describe(Arena *arena, const Sketch *sketch, const char *name, bool is_timed,
                     Diagnostics *diag);

/* event [guard] / action; each is "" if it is missing. */
typedef struct {
    const char *event, *guard, *action;
} ArrowLabel;

ArrowLabel label_read(Arena *arena, const char *text);

/* The first word, in lower case, and what follows it. */
const char *line_keyword(Arena *arena, const char *text, const char **rest);

#endif
