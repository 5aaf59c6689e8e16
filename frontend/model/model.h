/* The Model: what every format is read into. It is resolved and type-checked, and its short forms
 * are spelt out; docs/model-language.md says what it means. Functions, variables, classes, fields,
 * operations, states and transitions are named by their index. */
#ifndef FRONTEND_MODEL_MODEL_H
#define FRONTEND_MODEL_MODEL_H

#include "base/diag.h"
#include "base/doc.h"
#include "frontend/model/expr.h"
#include "frontend/model/request.h"

typedef struct {
    const char *name;
    Position position;
    Locals params;
    const Type *type;
    const Expr *body; /* NULL for a table */
    Exprs table;      /* by cell_ordinal() of the arguments; NULL where a mapping has no entry */
} Function;

typedef struct {
    const char *name;
    Position position;
    Locals params;
    const Type *type;
    const Expr *initial; /* reads the params, but no state */
    bool hidden;
    bool is_input;     /* an opaque guard: a hidden boolean that a test sets for one call */
    Exprs assumptions; /* of an input: conditions on it and other inputs, which no call breaks */
    size_t first_cell, cell_count; /* see layout.h */
} Variable;

/* An attribute, a single link (optional TYPE_OBJECT), a `many` link (TYPE_OBJECTS) or an `ordered`
 * one (a TYPE_SEQUENCE of distinct objects). */
typedef struct {
    const char *name;
    Position position;
    Index owner; /* the class that declares it */
    const Type *type;
    bool hidden;
} Field;

typedef struct {
    const char *name;
    Position position;
    IndexVec ancestors; /* itself included */
    IndexVec fields;    /* inherited ones included */
    size_t max;         /* objects of subclasses count too */
    bool hidden, is_abstract;
    bool has_fresh_names; /* no new object gets the name of a deleted one */

    /* See layout.h. */
    Index first_slot, slot_count; /* for objects of exactly this class */
    bool is_created, is_deleted;  /* by some operation */
    bool has_stale;               /* some parameter is `stale` of it */
} Class;

/* As it was written: m[k].f is to be that value. */
typedef struct {
    const Expr *place, *value;
} AssignedPart;

/* For all values of `every`: variable(indices) := value. */
typedef struct {
    Position position;
    Index variable;
    Locals every;
    Exprs indices;
    const Expr *value;
    VEC(AssignedPart) parts; /* if it was written for parts; `value` puts them in */
} Assignment;

typedef VEC(Assignment) Assignments;

/* Sets an attribute or a single link, or adds one object to a `many` link or to the end of an
 * `ordered` one; or in `unlinks`, takes that object away. A sequence replaces an ordered link. A
 * created object appears in `value` only as the whole of it. */
typedef struct {
    Position position;
    const Local *object;
    Index field;
    const Expr *value;
} FieldChange;

typedef VEC(FieldChange) FieldChanges;

typedef struct {
    const char *name;
    const Pattern *pattern; /* of one object, the member */
    const Expr *set;        /* what its name means in expressions */
    bool at_least_one;
} Multiobject;

/* A graph rewriting rule. All matches and values are found in the old state; then come all unlinks,
 * all sets and all deletions, those of `each` included. Two different values for one attribute or
 * single link are a fault.
 *
 * Objects are created in a fixed order, each in the lowest slot of its class that was free before
 * the call and is not taken yet: first the rule's own, then for each sub-rule in turn, for each of
 * its matches in lexicographic order of slots, in this same way. */
typedef struct Rule Rule;

struct Rule {
    const char *name; /* of a sub-rule */
    Position position;
    Pattern match; /* pre, requires and forbid; it extends the parameters and the enclosing match */
    VEC(Multiobject) multiobjects;
    Locals created;
    FieldChanges unlinks, sets;
    Locals deleted;
    VEC(Rule) each;
    bool of_multiobject; /* a sub-rule that spells out what happens to the multiobject `name` */
};

typedef struct {
    const char *name; /* NULL if the result is one expression, not a mapping */
    const Expr *value;
} Result;

typedef VEC(Result) Results;

/* Values that the system picks. */
typedef struct {
    Locals names;
    const Expr *where; /* NULL for none */
} Choices;

/* What the operation says beside `cases` is part of each case. Each of its `outcomes`, and of a
 * case's, is a Case too. */
typedef struct {
    const char *name; /* NULL for the one case of an operation without `cases` */
    Position position;
    Rule rule;
    Assignments ensures;
    Results returns;
    const char *error; /* the code that the call is refused with, or NULL */
    int64_t cost;
    StringVec tags;  /* the requirements that it serves */
    StringVec codes; /* all that it may be refused with; `error` is the first */
    Choices choices;
    bool is_alternative; /* to the one before: if both are enabled, the system may take either */
} Case;

typedef enum { OTHERWISE_REFUSE, OTHERWISE_IGNORE, OTHERWISE_UNDEFINED } Otherwise;

/* Who makes the step. */
typedef enum {
    BY_TEST,
    BY_SYSTEM,  /* an output, whose arguments the system picks */
    BY_STEALTH, /* the same, but nothing reports it */
    BY_TIMER,   /* the event of the transitions with one `after` and one source; not reported */
} Actor;

#define TIME_NEVER INT64_MAX
#define TIME_LONGEST (INT64_C(1) << 48) /* of a duration, in milliseconds */

typedef struct {
    const char *name;
    Position position;
    Locals params;
    VEC(Case) cases;
    const Request *request; /* or NULL */
    Otherwise otherwise;
    IndexVec transitions; /* those that have it as their event; then it has one case, no effects */
    bool is_internal;     /* an event that is only raised, never called; also a timer, and `wait` */

    /* A step of the system's own may come so long after it was enabled, and must by `latest`. */
    Actor by;
    int64_t earliest, latest;
    Index source;      /* the state whose entry starts a timer */
    size_t timer_cell; /* see layout.h */
} Operation;

typedef enum {
    STATEMENT_ASSIGN, /* simultaneously */
    STATEMENT_RAISE,  /* puts an event without parameters on the queue */
    STATEMENT_ACTION, /* an opaque effect, which a test may expect */
    STATEMENT_IF,
    STATEMENT_DEFER,  /* sets an event without parameters aside */
    STATEMENT_RECALL, /* moves all that are set aside to the queue, in order */
} StatementKind;

typedef struct Statement Statement;
typedef VEC(Statement) Block; /* each statement sees what the one before left */

struct Statement {
    StatementKind kind;
    Position position;
    Assignments assignments;
    Index event;
    bool is_sent; /* of a raised event: it waits until all that were not sent are handled */
    const char *action;
    const Expr *condition;
    Block then, otherwise;
};

typedef enum {
    STATE_SIMPLE,
    STATE_COMPOSITE, /* one child is active; so is the root */
    STATE_PARALLEL,  /* all children are active, history aside */
    STATE_FINAL,
    STATE_CHOICE, /* a simple state that must be left before the machine is stable */
    STATE_SHALLOW_HISTORY,
    STATE_DEEP_HISTORY,
} StateKind;

/* States are numbered in document order from the root, 0, so the descendants of state s are
 * s + 1 ... end - 1. */
typedef struct {
    const char *name;  /* unique */
    const char *label; /* what people and the system call it; usually its name */
    Position position;
    StateKind kind;
    bool is_anonymous; /* the root, or a region that is no state: neither counted nor observed */
    Index parent, end;
    IndexVec children;
    IndexVec initial; /* descendants to enter by default; for a history, while it remembers none */
    Block start;      /* runs when `initial` is used, after the entry of this state or its parent */
    Block entry, exit;
    IndexVec transitions;   /* those that have it as their first source, in the order of the file */
    Index completion_event; /* raised when it is done, as done.state.* is in SCXML; or NO_INDEX */
    StringVec tags;
    size_t history_cell; /* see layout.h */
} MachineState;

typedef struct {
    const char *name;
    Position position;
    IndexVec sources; /* all must be active; several make a join, and the first selects it */
    IndexVec targets; /* several make a fork; none, an internal transition */
    Index event;      /* an operation; NO_INDEX if it is eventless */
    Index scope;      /* whose descendants are left and entered; NO_INDEX if it is internal */
    const Expr *when; /* NULL for none; may read the event's parameters, as may the next two */
    Block effect;
    Results returns;   /* of several that fire at once, the first that has any gives the result */
    bool is_else;      /* written `when: else`: its state tries it after the others */
    bool defers;       /* it spells out a state's `defer`, and was not declared itself */
    const char *group; /* it is one event's share of a transition on several; or NULL */
    StringVec tags;
    Choices choices;
} Transition;

/* More events than these waiting at once are outside the bounds. */
enum { MACHINE_QUEUE_LIMIT = 8, MACHINE_DEFERRED_LIMIT = 3 };

/* An invariant or a goal. A goal that was drawn as a pattern is an EXPR_MATCH. */
typedef struct {
    const char *name;
    Position position;
    const Expr *condition;
} NamedCondition;

typedef VEC(NamedCondition) NamedConditions;

/* A use of some part of the language, for the message of whoever cannot cope with it. */
typedef struct {
    const char *words; /* "'chooses'"; NULL if there is none */
    Position position;
} Usage;

typedef struct Names Names;

typedef struct {
    const char *name;
    const Source *source;
    const Doc *description; /* in the model language, whatever the file's format was */
    const Names *names;     /* for reading further expressions */
    Store *store;

    VEC(const Type *) types; /* the named ones */
    VEC(Function) functions;
    VEC(Variable) variables;
    VEC(Class) classes;
    VEC(Field) fields;
    Rule objects; /* creates the initial graph; reads no state */
    IndexVec
        *named_slots; /* of the initial objects that expressions name: no renaming moves them */
    VEC(Operation) operations;
    Index other_event; /* what an undeclared event counts as, if any may be sent; else NO_INDEX */
    VEC(MachineState) states; /* none without a machine */
    VEC(Transition) transitions;
    bool follows_scxml; /* no scope is a parallel state, and completion climbs only one */
    bool has_free_ties; /* of a state's enabled transitions the system may take any */
    NamedConditions invariants, goals;
    const Request *reset_request, *observe_request; /* or NULL */
    bool has_varying_range; /* some `for x in a..b` goes only as far as the bounds allow */

    Usage openness;     /* the first that lets the system choose, speak or wait */
    Usage code_list;    /* the first `error` with several codes */
    IndexVec own_steps; /* the operations that are not BY_TEST */
    Index now;          /* the hidden variable, if some expression reads it; else NO_INDEX */
    Index wait;         /* the last operation, if the model has time; else NO_INDEX */

    /* See layout.h. */
    IndexVec slot_classes, slot_cells;
    size_t machine_cell, stale_cell, cell_count;
} Model;

/* Whether a call may have several outcomes, or anything may happen without one. */
static inline bool model_is_open(const Model *model)
{
    return model->openness.words != NULL;
}

static inline bool model_has_data(const Model *model)
{
    return model->variables.count + model->classes.count > 0;
}

static inline bool model_has_time(const Model *model)
{
    return model->wait != NO_INDEX;
}

/* False after reporting that `user` ("the GROOVE export") cannot take a model with that. */
bool usage_is_absent(Usage usage, const char *user, Diagnostics *diag);

static inline bool field_is_ordered(const Field *field)
{
    return field->type->kind == TYPE_SEQUENCE && field->type->element->kind == TYPE_OBJECT;
}

/* A `many` or an `ordered` link. */
static inline bool field_is_many(const Field *field)
{
    return field->type->kind == TYPE_OBJECTS || field_is_ordered(field);
}

static inline bool field_is_link(const Field *field)
{
    return field->type->kind == TYPE_OBJECT || field_is_many(field);
}

/* Whether taking it can change anything, the machine aside. */
static inline bool case_has_effects(const Case *taken)
{
    const Rule *rule = &taken->rule;
    return taken->ensures.count + rule->created.count + rule->unlinks.count + rule->sets.count +
               rule->deleted.count + rule->each.count >
           0;
}

/* The first of the cases that are consulted together with this one. */
static inline Index first_alternative_to(const Operation *operation, Index taken)
{
    while (operation->cases.items[taken].is_alternative)
        taken--;
    return taken;
}

/* It is no event, and has a case that asks for nothing. */
bool operation_is_always_enabled(const Operation *operation);

bool class_is_a(const Model *model, Index class, Index ancestor);

/* Whether one object can be of both. */
bool classes_overlap(const Model *model, Index a, Index b);

static inline bool state_is_history(const MachineState *state)
{
    return state->kind == STATE_SHALLOW_HISTORY || state->kind == STATE_DEEP_HISTORY;
}

static inline bool state_properly_contains(const Model *model, Index outer, Index inner)
{
    return outer < inner && inner < model->states.items[outer].end;
}

/* The nearest state that properly contains all the sources and targets. If `is_local` and its one
 * source properly contains all the targets, that source. NO_INDEX without targets. */
Index transition_scope(const Model *model, const Transition *transition, bool is_local);

/* Whether entering the final state may raise the completion event of that ancestor. */
bool completion_climbs_to(const Model *model, Index final, Index ancestor);

/* Typed reads of the state. */
const Expr *expr_variable(const Model *model, Index variable, const Expr *const *indices);
const Expr *expr_field(const Model *model, const Expr *object, Index field);
const Expr *expr_active(const Model *model, Index state);

/* False only if no state and no binding can make the expression fault; or its topmost node, given
 * that the children have values. */
bool expr_may_fault(const Model *model, const Expr *expr);
bool node_may_fault(const Model *model, const Expr *expr);

/* In the model's own words, for people. Patterns read "some c:Customer with c.id == cid". */
const char *expr_string(Arena *arena, const Model *model, const Expr *expr);
const char *operand_string(Arena *arena, const Model *model, const Expr *expr); /* bracketed */
const char *type_string(Arena *arena, const Model *model, const Type *type);

/* Whether some call of it has a result. */
bool operation_has_result(const Model *model, const Operation *operation);

#endif
