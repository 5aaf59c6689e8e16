/* A state machine as an importer finds it: with labels that may repeat, and with guards and effects
 * in some programming language or in prose. The importer makes the parts with the functions below
 * and fills in their fields; chart_describe then gives the description in the model language.
 *
 * It makes names unique, finds the variables with their types and bounds, and translates the code.
 * What it cannot translate becomes an input, in a guard, or an action, in an effect. A variable
 * that is given such a value is not tracked at all. Each of these readings is listed as a note. */
#ifndef FRONTEND_IMPORT_CHART_H
#define FRONTEND_IMPORT_CHART_H

#include "base/diag.h"
#include "base/intern.h"
#include "frontend/import/snippet.h"
#include "frontend/model/model.h"

typedef struct ChartState ChartState;
typedef VEC(ChartState *) ChartStates;

/* A declared variable, or a parameter of an event. */
typedef struct {
    const char *label;
    Position position;
    const char *scope;  /* as in Snippet */
    SnippetSort sort;   /* SORT_UNKNOWN to have it inferred; SORT_OTHER if it cannot be tracked */
    StringVec literals; /* of an enumeration, whose sort is SORT_SYMBOL */
    Snippet initial;    /* may be left empty */
    bool is_hidden;
} ChartVariable;

typedef struct {
    const char *name;
    Position position;
    VEC(ChartVariable) params;
    bool is_internal;  /* only raised, never called */
    const char *delay; /* of a time event, as it is written; empty if it gives no span of time */
    Index number;
} ChartEvent;

typedef enum {
    STEP_CODE,   /* `snippet` is statements */
    STEP_ASSIGN, /* `snippet` is the value for the variable `location` */
    STEP_ACTION, /* `snippet` is the name of an opaque action, whatever it looks like */
    STEP_RAISE,  /* `event`; left out, with a note, if no transition has it */
    STEP_IF,     /* `snippet` is the condition */
} ChartStepKind;

typedef struct ChartStep ChartStep;
typedef VEC(ChartStep) ChartBlock;

struct ChartStep {
    ChartStepKind kind;
    Snippet snippet; /* its position is the step's */
    const char *location;
    const ChartEvent *event;
    ChartBlock then, otherwise;
    bool is_sent; /* of STEP_RAISE: as in a Statement */
};

struct ChartState {
    const char *label;
    const char *name; /* unique; set by chart_describe */
    Position position;
    StateKind kind; /* a STATE_SIMPLE that is given a child becomes STATE_COMPOSITE */
    bool is_anonymous;
    ChartState *parent;
    ChartStates children;
    ChartStates initial; /* if empty, a composite state starts in its first child but a history */
    ChartBlock start, entry, exit;
    VEC(const ChartEvent *) deferred;
    StringVec tags;
};

typedef struct {
    Snippet snippet;
    bool is_negated;
} ChartCondition;

typedef VEC(ChartCondition) ChartConditions;

typedef struct {
    const char *label; /* NULL to have it named after its ends and its event */
    Position position;
    ChartStates sources, targets;
    const ChartEvent *event; /* with neither this nor `done` it is eventless */
    const char *after;       /* a duration that takes the event's place, or NULL */
    const ChartState *done;  /* the state whose completion triggers it */
    Snippet guard;           /* may be left empty, or be "else" */
    ChartConditions also;    /* these must hold too */
    ChartBlock effect;
    bool is_local;
    const char *group; /* as in a Transition */
    StringVec tags;
} ChartTransition;

typedef struct {
    Arena *arena;
    const char *name;
    Otherwise otherwise;
    ChartState *root; /* composite; its `start` runs at reset. For regions, give it one child */
    ChartStates states;
    VEC(ChartTransition *) transitions; /* in the order in which they are tried */
    VEC(ChartEvent *) events;
    Interner event_names;
    VEC(ChartVariable) variables; /* those that are assigned need not be declared */
} Chart;

Chart *chart_new(Arena *arena, const char *name, Position position, Otherwise otherwise);

ChartState *chart_add_state(Chart *chart, ChartState *parent, StateKind kind, const char *label,
                            Position position);

/* Without a target it is internal. More sources or targets may be pushed. */
ChartTransition *chart_add_transition(Chart *chart, ChartState *source, ChartState *target,
                                      Position position);

/* The one event of that name. It becomes an operation only if something uses it. */
ChartEvent *chart_event(Chart *chart, const char *name, Position position);

/* Appends a STEP_CODE, unless the snippet is empty. */
void chart_add_code(Chart *chart, ChartBlock *block, Snippet code);

/* Whether `inner` is a proper descendant of `outer`. */
bool chart_state_contains(const ChartState *outer, const ChartState *inner);

bool chart_guard_is_else(const Snippet *guard);

/* Cannot fail. Call it once. */
Doc *chart_describe(Chart *chart, Diagnostics *diag);

#endif
