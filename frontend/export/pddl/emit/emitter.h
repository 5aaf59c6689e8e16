/* Writing moves and conditions as a lifted task.
 *
 * A fluent is a predicate with its value as the last argument. A computation is a static table over
 * the values that can occur. A precondition, an effect's condition and a goal are conjunctions of
 * literals; everything else is a derived predicate, so no planner has a reason to
 * multiply it out. */
#ifndef FRONTEND_EXPORT_PDDL_EMIT_EMITTER_H
#define FRONTEND_EXPORT_PDDL_EMIT_EMITTER_H

#include "frontend/export/pddl/logic/domains.h"
#include "frontend/export/pddl/moves/system.h"

/* The predicate that stands for a node. */
typedef struct {
    bool is_made;
    Index predicate; /* NO_INDEX for a table that has every row, and so says nothing */
    Node *too_large; /* what could not be written on the way */
} Standin;

typedef VEC(Standin) Standins; /* by node */

struct Emitter {
    Arena *arena;
    System *system;
    Logic *logic;
    Domains *domains;
    Computer *computer;
    Budget *budget;
    PddlTask *task;

    Interner names, action_names;
    Interner object_keys;
    Values values; /* for each object */
    Index value_type;
    Index *class_types, *fluent_predicates;

    Standins derived, tables;
    Interner table_contents, table_names;
    IndexVec table_predicates;

    Node *too_large; /* set when something passes a limit; what was written for it means nothing */
};

/* Names, types, objects and the fluents' predicates: vocabulary.c */
Emitter *emitter_new(Arena *arena, System *system, Domains *domains, Computer *computer,
                     Budget *budget);
Index emit_object(Emitter *emitter, Value value);
Index emit_predicate(Emitter *emitter, const char *name, const char *comment,
                     const PddlVariables *parameters);
PddlFacts emit_settings(Emitter *emitter, Arena *arena, const Settings *settings);
const char *emit_name(Arena *arena, Interner *taken, const char *wanted);

/* Its values; none if they are too many, which is then noted. */
const Values *emitter_values_of(Emitter *emitter, Node *term);

/* A name and a type that suit the term's values. */
PddlVariable emitter_variable_for(Emitter *emitter, Node *term);

/* Adds a variable named unlike those in scope (NULL: all), and returns its index. */
Index emit_variable(Arena *arena, PddlVariables *variables, const IndexVec *in_scope,
                    PddlVariable wanted);

/* For a predicate that stands for the node: labels.c */
const char *label_name(const Emitter *emitter, const Node *node);
const char *label_comment(const Emitter *emitter, const Node *node);

/* The node's predicate, made on the first request. A limit that it passed is noted on every one. */
Index emitter_make_once(Emitter *emitter, Standins *made, Node *node,
                        Index (*make)(Emitter *emitter, Node *node));

/* Tables: tables.c. A term's table has its inputs and then its value; a condition's has the inputs
 * that make it true; a range's has the term's values. */
bool table_suits(Emitter *emitter, Node *node);
Nodes table_inputs(Emitter *emitter, Node *node);
bool table_has_many_ways(Emitter *emitter, Node *term); /* states for each of its values */
Index emit_table(Emitter *emitter, Node *node);
Index emit_range(Emitter *emitter, Node *term);

/* The action, axiom or goal that is being written: formulas.c */
typedef struct {
    Node *node;
    PddlTerm term;
} TermBinding;

typedef struct {
    Emitter *emitter;
    PddlVariables *variables;
    VEC(TermBinding) bindings; /* a stack */
    bool is_goal;
} PddlSchema;

/* `(exists (bound) (and parts))`, or the variables and the condition of an effect. */
typedef struct {
    IndexVec bound;
    PddlFormulas parts;
} Conjunction;

/* Binds the local to a new variable. Unless something else will, a part keeps it
 * within its range. */
void emit_local(PddlSchema *schema, Conjunction *conjunction, Node *local, bool restrict_range);

/* The term's value, with the parts that it takes to get at it; in one variable, where several
 * would have many more combinations than it has values. */
PddlTerm emit_term_by_value(PddlSchema *schema, Conjunction *conjunction, Node *term);

/* Adds the condition without adding variables. */
void emit_condition(PddlSchema *schema, Conjunction *conjunction, Node *condition);
void emit_as_one_literal(PddlSchema *schema, Conjunction *conjunction, Node *condition);

PddlAtom emit_fluent_atom(PddlSchema *schema, Conjunction *conjunction, const Fluent *fluent,
                          const Nodes *indices);
PddlTerm conjunction_bind(PddlSchema *schema, Conjunction *conjunction, PddlVariable wanted);
void conjunction_add_atom(Arena *arena, Conjunction *conjunction, PddlAtom atom);
const PddlFormula *conjunction_formula(Arena *arena,
                                       const Conjunction *conjunction); /* `bound` aside */

/* actions.c */
void emit_action(Emitter *emitter, const Move *move);
PddlGoal emit_goal(Emitter *emitter, Node *condition);

#endif
