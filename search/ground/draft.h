/* The task between instantiation and encoding: operators that add and delete atoms, under
 * conditions that are wires of a circuit. Each stage of the grounder is declared here, in order. */
#ifndef SEARCH_GROUND_DRAFT_H
#define SEARCH_GROUND_DRAFT_H

#include "search/ground/circuit.h"
#include "search/ground/ground_task.h"
#include "search/ground/program.h"

typedef enum { ATOM_VARIES, ATOM_NEVER, ATOM_ALWAYS } AtomStatus;

typedef struct {
    PddlFact fact;
    bool is_initial;
    AtomStatus status;
    Index group;    /* of an atom of a functional predicate; else NO_INDEX */
    Index variable; /* once they are chosen; NO_INDEX if the atom does not vary */
} DraftAtom;

typedef enum {
    CHANGE_CLEAR, /* deletes all atoms of the group or variable that `atom` belongs to */
    CHANGE_DELETE,
    CHANGE_ADD,
} ChangeKind;

typedef struct {
    ChangeKind kind;
    Index atom;
    Wire condition;
} DraftChange;

typedef struct {
    DraftChange *changes;
    uint32_t change_count;
    Wire precondition;
    Index action;
    const Index *arguments;
    Cost cost;
} DraftOperator;

typedef struct {
    IndexVec atoms;
    bool may_be_empty;
} DraftVariable;

typedef struct {
    Arena *arena;
    Budget *budget;
    const Program *program;
    Circuit circuit;
    bool is_unordered; /* the circuit has gates that stand before their inputs */
    VEC(DraftAtom) atoms;
    Index *first_atom; /* for each predicate, and one past the last */
    VEC(DraftOperator) operators;
    IndexVec goals; /* wires */

    /* Sets of atoms of which at most one holds at a time; first those of functional predicates. */
    VEC(IndexVec) groups;
    VEC(DraftVariable) variables;
} TaskDraft;

/* Those that return a bool return false when the budget has run out. */
bool draft_instantiate(TaskDraft *draft, Program *program);

/* Folds away what cannot change with deletes ignored, and makes conditions flat conjunctions. */
bool draft_simplify(TaskDraft *draft);

/* Adds groups, by proving invariants. */
bool draft_find_groups(TaskDraft *draft);

/* Makes preconditions and goals false that ask for two atoms of a group; tells if there was one. */
bool draft_refute_by_groups(TaskDraft *draft);

void draft_choose_variables(TaskDraft *draft);

/* Leaves only changes that clear a variable or add an atom, the former first. */
bool draft_assign_variables(TaskDraft *draft);

GroundTask *draft_encode(Arena *arena, const TaskDraft *draft);
void draft_encode_pools(Arena *arena, const TaskDraft *draft, GroundTask *task);

#endif
