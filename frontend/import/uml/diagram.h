/* A UML state machine on its way to a Chart. It is first read as it is drawn, a graph of vertices
 * and segments, with a copy of each submachine in the state that uses it (vertices.c, segments.c).
 * Then the segments that have no trigger are looked at again (untriggered.c), some pseudostates
 * are made states (pseudostates.c), and each way through the others becomes one transition
 * (compound.c). */
#ifndef FRONTEND_IMPORT_UML_DIAGRAM_H
#define FRONTEND_IMPORT_UML_DIAGRAM_H

#include "frontend/import/code.h"
#include "frontend/import/uml/elements.h"

enum {
    UML_MAX_STATE_DEPTH = 40,
    UML_MAX_SUBMACHINE_DEPTH = 20,
    UML_MAX_COPIED_VERTICES = 100000, /* of submachines, in one machine */
    UML_MAX_WAYS = 32, /* through a junction, and steps on them; beyond, it is read as a choice */
};

typedef enum {
    VERTEX_STATE,
    VERTEX_FINAL,
    VERTEX_TERMINATE,
    VERTEX_INITIAL,
    VERTEX_SHALLOW_HISTORY,
    VERTEX_DEEP_HISTORY,
    VERTEX_CHOICE,
    VERTEX_JUNCTION,
    VERTEX_FORK,
    VERTEX_JOIN,
    VERTEX_ENTRY_POINT,
    VERTEX_EXIT_POINT,
} VertexKind;

typedef struct Segment Segment;
typedef VEC(Segment *) Segments;

typedef struct Vertex {
    VertexKind kind;
    const char *label;
    Position position;
    Index number;
    unsigned depth;
    const struct Vertex *owner; /* the state that it is drawn in or on; NULL at the top */
    ChartState *container;
    ChartState *state; /* NULL for a pseudostate that transitions merely pass through */
    Segments incoming, outgoing;
    bool awaits_start; /* an initial pseudostate that the test leaves with an event */
} Vertex;

struct Segment {
    const char *label;
    Position position;
    Vertex *source, *target;
    VEC(const ChartEvent *) events;
    bool takes_any_event;
    Snippet guard;
    Snippet change; /* the condition of its change event */
    ChartBlock effect;
    bool is_internal, is_local;
};

/* One copy of a machine. */
typedef struct Copy {
    const XmlElement *machine;
    const struct Copy *user; /* NULL for the machine itself */
    unsigned depth;
    Interner elements;
    VEC(Vertex *) vertices;
    Interner owners; /* states that a tag names as the owner of other vertices */
    VEC(XmiObjects) owned;
} Copy;

typedef struct {
    Xmi *xmi;
    Arena *arena;
    Diagnostics *diag;
    Chart *chart;
    VEC(Copy *) copies;
    VEC(Vertex *) vertices;
    Segments segments;
    const Vertex *owner; /* of the vertices that are being read */
    size_t copied_count;
    bool is_timed;
} UmlDiagram;

/* vertices.c */
bool uml_is_machine(const XmlElement *object);
bool uml_is_state(const XmlElement *object); /* as it is counted: not a region or a pseudostate */
void diagram_read_vertices(UmlDiagram *diagram, const XmlElement *machine);
Vertex *copy_vertex(const Copy *copy, const XmlElement *element);

/* segments.c */
bool uml_is_transition(const XmlElement *object);
void diagram_read_segments(UmlDiagram *diagram, const Copy *copy);
void diagram_read_segment(UmlDiagram *diagram, const Copy *copy, const XmlElement *element);
void diagram_add_behaviours(UmlDiagram *diagram, ChartBlock *block, const XmlElement *owner,
                            const char *property);
void diagram_add_deferred(UmlDiagram *diagram, ChartState *state, const XmlElement *element);
const ChartEvent *diagram_event(UmlDiagram *diagram, const char *signature, Position position);

/* untriggered.c; it also declares the variables that the code mentions. */
void diagram_settle_triggers(UmlDiagram *diagram);

/* pseudostates.c */
void diagram_settle_pseudostates(UmlDiagram *diagram);

/* compound.c */
void diagram_add_transitions(UmlDiagram *diagram);

static inline bool segment_is_triggered(const Segment *segment)
{
    return segment->events.count > 0 || segment->takes_any_event;
}

static inline bool segment_is_unconditional(const Segment *segment)
{
    return !segment_is_triggered(segment) && snippet_is_empty(&segment->guard) &&
           snippet_is_empty(&segment->change);
}

static inline bool vertex_is_history(const Vertex *vertex)
{
    return vertex->kind == VERTEX_SHALLOW_HISTORY || vertex->kind == VERTEX_DEEP_HISTORY;
}

#endif
