/* What the files of this folder share while they read one <scxml> element into a Chart. scxml.c
 * reads states and transitions, events.c matches event names, content.c
 * reads executable content, and timers.c delayed sends. */
#ifndef FRONTEND_IMPORT_SCXML_DOCUMENT_H
#define FRONTEND_IMPORT_SCXML_DOCUMENT_H

#include "base/xml.h"
#include "frontend/import/chart.h"

/* An event that can occur: one that the document names, or the completion of a state. */
typedef struct {
    const char *name;
    Position position;
    const ChartState *done;
} ScxmlSignal;

typedef struct {
    Interner names;
    VEC(ScxmlSignal) signals;
    Interner prefixes; /* of names, by whole parts; "" is a prefix of all */
    VEC(IndexVec) matches;
    const char *other; /* stands for every event that the document does not name */
} Alphabet;

typedef struct {
    const XmlElement *element;
    ChartState *state;
} StateElement;

typedef struct {
    Arena *arena;
    Diagnostics *diag;
    const XmlElement *root;
    Chart *chart;
    SnippetDialect dialect;
    bool follows_w3c; /* rather than SCION */
    bool is_timed;
    Interner ids;
    ChartStates identified; /* by id */
    VEC(StateElement) states;
    Alphabet alphabet;
    Interner groups;
    bool noted_log;
} Document;

/* Whether the element is SCXML's own, and has that name. */
bool element_is(const Document *document, const XmlElement *element, const char *name);

/* The words of an attribute. */
StringVec attribute_words(Arena *arena, const XmlElement *element, const char *name);

Snippet attribute_snippet(const Document *document, const XmlElement *element, const char *name);

/* The state with that id, or NULL. */
ChartState *document_state(const Document *document, const char *id);

/* Reports an element of SCXML's that is not one of `expected`. */
void check_child(Document *document, const XmlElement *child, const char *const *expected);

/* The next element in document order, but for the documents that <invoke> holds. */
const XmlElement *document_following(const Document *document, const XmlElement *element);

/* Needs the states. */
void alphabet_collect(Document *document);

/* The signals that match one of the transition's descriptors, each once. */
IndexVec alphabet_match(const Document *document, const StringVec *descriptors);

/* Whether some descriptor of the document matches the name. */
bool alphabet_listens_to(const Document *document, const char *name);

/* Appends what the children of `parent` do. */
void content_read(Document *document, const XmlElement *parent, ChartBlock *block);
void content_read_script(Document *document, const XmlElement *script, ChartBlock *block);

/* Whether a <send> is meant for someone other than the chart itself. */
bool content_leaves_chart(const XmlElement *send);
bool content_is_delayed(const XmlElement *send);

/* Needs the transitions. */
void timers_read(Document *document);

#endif
