/* What the parts of the PDDL reader share. Each reports a fault and goes on with a stand-in
 * (NO_INDEX, the type `object`, an empty condition); a task with such a stand-in is never used. */
#ifndef PDDL_READER_H
#define PDDL_READER_H

#include "base/intern.h"
#include "pddl/sexpr.h"
#include "pddl/task.h"

typedef struct {
    Arena *arena; /* of the task */
    Arena *scratch;
    Diagnostics *diag;
    PddlTask *task;

    /* Names, numbered as in the task. An `(either ...)` goes by the numbers of its members. */
    Interner types, objects, predicates, functions, actions;
    Interner cost_functions; /* those that some action's cost names */

    const IndexVec *objects_by_type; /* once the problem's atoms are being read */
    Interner mistyped;               /* predicates that were warned about */

    PddlVariables *variables; /* of the action, axiom or goal being read */
    IndexVec scope;           /* those of them that can be named here, the innermost last */
    bool in_domain;
} PddlReader;

/* read_names.c: declarations, and looking up what they declare. */

/* Whether the list has `count` parts after its head; if not, reports that with
 * its proper `form`. */
bool reader_expect_parts(PddlReader *reader, const Sexpr *list, size_t count, const char *form);
bool reader_expect_name(PddlReader *reader, const Sexpr *name, const char *what);
void reader_refuse(PddlReader *reader, const Sexpr *at, const char *feature);
Index reader_look_up(PddlReader *reader, const Interner *names, const Sexpr *name,
                     const char *what);

void reader_types(PddlReader *reader, const Sexpr *section);
void reader_objects(PddlReader *reader, const Sexpr *section);
void reader_predicates(PddlReader *reader, const Sexpr *section);
void reader_functions(PddlReader *reader, const Sexpr *section);
Index reader_declare_predicate(PddlReader *reader, const Sexpr *declaration);

/* Starts an action, axiom or goal, with no variable in scope. */
void reader_begin_scope(PddlReader *reader, PddlVariables *variables);

/* Brings the variables of the list, from its item `first` on, into scope and returns them. */
IndexVec reader_variables(PddlReader *reader, const Sexpr *list, size_t first);

/* read_formula.c */

PddlFormula *reader_new_formula(PddlReader *reader, PddlFormulaKind kind, Position position);
const PddlFormula *reader_condition(PddlReader *reader, const Sexpr *condition);

/* The symbol is NO_INDEX if anything is wrong with the atom. */
PddlAtom reader_atom(PddlReader *reader, const Sexpr *atom);
PddlAtom reader_function_term(PddlReader *reader, const Sexpr *term);

/* read_action.c */

void reader_action(PddlReader *reader, const Sexpr *section);
void reader_axiom_head(PddlReader *reader, const Sexpr *section);
void reader_axiom(PddlReader *reader, const Sexpr *section);
bool reader_is_total_cost(const Sexpr *term);
Cost reader_cost(PddlReader *reader, const Sexpr *number);

/* read_problem.c */

void reader_init(PddlReader *reader, const Sexpr *section);
void reader_goal(PddlReader *reader, const Sexpr *section);
void reader_metric(PddlReader *reader, const Sexpr *section);

#endif
