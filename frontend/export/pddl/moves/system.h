/* A model spelt out as fluents and moves. A move is a guard and a set of updates that all read the
 * state before it: one case of an operation, one microstep of the machine, or a helper. */
#ifndef FRONTEND_EXPORT_PDDL_MOVES_SYSTEM_H
#define FRONTEND_EXPORT_PDDL_MOVES_SYSTEM_H

#include "frontend/export/pddl/compile.h"
#include "frontend/export/pddl/logic/node.h"

/* For all `locals` where `condition` holds: fluent(indices) := value. If a relation is made both
 * true and false, it is true. */
typedef struct {
    Nodes locals;
    Node *condition;
    const Fluent *fluent;
    Nodes indices;
    Node *value;   /* NULL: none, as in an empty slot */
    bool is_first; /* there was none before */
} Update;

typedef VEC(Update) Updates;

typedef struct {
    const char *name, *comment;
    ActionMeaning meaning;
    int64_t cost;
    Nodes params;
    size_t argument_count; /* so many of the parameters are the operation's, or chosen */
    Node *guard;
    Updates updates;
} Move;

/* Something happens in a move if the condition holds. */
typedef struct {
    Index move;
    Node *condition;
} Occurrence;

typedef VEC(Occurrence) Occurrences;

/* Events in order of arrival; the unused places are null. */
typedef VEC(Fluent *) EventQueue;

typedef struct {
    Index region;
    Fluent *child; /* the one that was active there */
} Memory;

typedef struct {
    Fluent *child;    /* of a composite state: the active one, or null */
    Fluent *was_left; /* of a history state: whether it remembers anything */
    VEC(Memory) memories;
    Occurrences entered;
} StateParts;

typedef struct {
    Logic *logic;
    const Model *model;
    Arena *arena;

    /* The fluents. Those that the model has no use for are NULL. */
    VEC(Fluent *) fluents;
    Fluent **variables, **fields, **stale;
    Fluent **lengths; /* of the sequences that are spread; `variables` then has their items */
    Fluent *active;
    StateParts *states;
    EventQueue raised, sent, deferred;
    Fluent *settling; /* a call has not yet run to completion */
    Fluent *prepared; /* the operation that inputs have been set for, or null */
    Nodes
        *input_places; /* by input and operation: where the call may read it; filled in as needed */

    const Values *slots;   /* for each class, those of its subclasses included */
    const bool *is_raised; /* for each operation */
    Nodes bindings;        /* by the number of a Local: what it stands for at present */

    VEC(Move) moves;
    IndexVec *calls;    /* for each operation, its moves */
    Occurrences *fired; /* for each transition */
    Node *faults;       /* a statement of some move does; NULL unless a goal asks for that */

    const Expr *too_large; /* the first expression that ranges over too much to be spelt out */
    Usage unsupported;
} System;

enum { UNROLL_MAX = 1000 };      /* the most values that a sum or a creating sub-rule ranges over */
enum { CLOSURE_MAX_SLOTS = 12 }; /* its formula grows with their cube */

/* The fluents, and no moves yet: fluents.c */
System *system_new(Arena *arena, const Model *model);
Node *system_object_local(const System *system, const char *name, Index class);
Node *system_is_live(const System *system, Node *object);
Node *system_is_of_class(const System *system, Node *object, Index class);
Node *system_state_name(const System *system, Index state);
Node *system_event_name(const System *system, Index operation);

/* A state of the interpreter, fluent by fluent: settings.c */
typedef struct {
    Fluent *fluent;
    const Value *indices;
    Value value;
} Setting;

typedef VEC(Setting) Settings;

Settings system_settings(Arena *arena, const System *system, State state);

/* The moves: calls.c, events.c, inputs.c */
void system_add_calls(System *system, const bool *guarded, Budget *budget);
void system_add_event_moves(System *system, const Move *start, Index event);
void system_add_microsteps(System *system);
void system_add_inputs(System *system);

/* Gives them their ranges, before anything is translated: choices.c */
void system_declare_picks(System *system, const Locals *names);

/* Whether it has moves of the role ACTION_CALL. */
static inline bool operation_is_played(const Operation *operation)
{
    return !operation->is_internal || operation->by == BY_TIMER;
}

Node *system_is_stable(const System *system);

/* That the call can be made and is enabled, for the operation's parameters as they are. */
Node *system_arguments_exist(System *system, Index operation, Nodes *params);
Node *system_is_enabled(System *system, Index operation);
Node *system_event_is_enabled(System *system, Index event);

/* That no inputs are set but those for the operation; with NO_INDEX, that none are. */
Node *system_is_prepared_for(const System *system, Index operation);

/* That the inputs which the call may read keep their assumptions. */
Node *system_keeps_assumptions(System *system, Index operation);

/* That the case's other matches plainly do what this one does: rivals.c */
Node *system_has_no_rival(System *system, const Case *taken, const Move *move,
                          const Nodes *objects);

/* The conditions for a goal, each of them maybe false: goals.c */
typedef struct {
    Node *before_call;
    Node *during_call;
} GoalConditions;

GoalConditions system_goal(System *system, const Goal *goal);

/* Where a call may fault: faults.c */
GoalConditions system_faults(System *system, bool counts_loops);

/* Updates: update.c */
void move_set(Arena *arena, Move *move, Node *condition, const Fluent *fluent, Node *value);
void move_set_flag(const System *system, Move *move, const Fluent *relation, bool truth);
Move move_copy(Arena *arena, const Move *move);
void update_replace(Logic *logic, Update *update, Node *from, Node *to);

/* Makes "at every index i, where i is x" into "at x". */
void move_pin_cells(Logic *logic, Move *move);

/* An update's value, taken apart at its conditionals. What leaves the value as it is,
 * is left out. */
typedef struct {
    Node *condition; /* the update's own included */
    Node *value;
} Branch;

typedef VEC(Branch) Branches;

Branches update_branches(Logic *logic, const Update *update);

/* The constant or local that a conjunct of the condition says the term is, or NULL. */
Node *known_value(Logic *logic, Node *condition, const Node *term);

#endif
