/* The lifted task: a PDDL domain and problem in memory. The reader and the model compiler make one;
 * the printer, the validator and the grounder take one. Types, objects, predicates, functions and
 * actions are named by their index. Names are in lower case.
 *
 * A task is not changed once built, so a variant is a shallow copy with some parts replaced. */
#ifndef PDDL_TASK_H
#define PDDL_TASK_H

#include "base/source.h"
#include "base/vec.h"

#include <stdbool.h>

typedef int64_t Cost;
#define COST_INFINITE INT64_MAX

enum { PDDL_TYPE_OBJECT = 0 }; /* the root of the types */

typedef struct {
    const char *name; /* NULL for an `(either ...)` */
    IndexVec parents;
    IndexVec members; /* of an `(either ...)` */
} PddlType;

typedef struct {
    const char *name;
    IndexVec types;      /* it is of each */
    bool is_constant;    /* declared by the domain, whose formulas may then name it */
    const char *comment; /* here and below: for the printed PDDL, or NULL */
} PddlObject;

typedef struct {
    const char *name; /* without the question mark */
    Index type;
} PddlVariable;

/* The variables of one action, axiom or goal: first its parameters, then one for each variable of
 * each quantifier. So nothing is shadowed, and an array of objects this long binds them all. */
typedef VEC(PddlVariable) PddlVariables;

typedef struct {
    bool is_variable;
    Index index; /* of the variable or the object */
} PddlTerm;

typedef struct {
    Index symbol; /* a predicate; in a cost, a function */
    VEC(PddlTerm) terms;
} PddlAtom;

typedef enum {
    PDDL_ATOM,
    PDDL_EQUAL, /* of the two terms of `atom` */
    PDDL_NOT,
    PDDL_AND, /* true without parts */
    PDDL_OR,  /* false without parts */
    PDDL_IMPLY,
    PDDL_EXISTS,
    PDDL_FORALL,
} PddlFormulaKind;

typedef struct PddlFormula PddlFormula;
typedef VEC(const PddlFormula *) PddlFormulas;

struct PddlFormula {
    PddlFormulaKind kind;
    Position position;
    PddlAtom atom;
    PddlFormulas parts;
    IndexVec bound; /* a quantifier's variables */
};

typedef struct {
    const char *name;
    PddlVariables parameters;
    const char *comment;
    bool is_derived;

    /* Promises of the model compiler that spare the planner an analysis. */
    bool is_functional; /* in a reachable state the other arguments determine the last one */
    bool orders_slots;  /* static, and only ranks the objects of a pool: see PddlTask.pools */
} PddlPredicate;

typedef struct {
    const char *name;
    PddlVariables parameters;
} PddlFunction; /* static, with values that are costs; total-cost is not among them */

typedef struct {
    PddlAtom atom;
    bool deletes;
} PddlLiteral;

/* `(forall (bound) (when condition (and literals)))`. All conditions read the old state, and an
 * atom that is both deleted and added is true afterwards. */
typedef struct {
    IndexVec bound;
    const PddlFormula *condition; /* NULL for none */
    VEC(PddlLiteral) literals;
} PddlEffect;

typedef struct {
    const char *name;
    const char *comment;
    Position position;
    PddlVariables variables;
    size_t parameter_count;
    const PddlFormula *precondition;
    VEC(PddlEffect) effects;
    /* With `PddlTask.minimizes_cost` the action costs the sum of these, and does not apply where
     * one of the functions has no value. Without, it costs 1. */
    Cost cost;
    VEC(PddlAtom) cost_terms;
} PddlAction;

typedef struct {
    Index predicate; /* its arguments are the first variables */
    Position position;
    PddlVariables variables;
    const PddlFormula *body;
} PddlAxiom;

typedef struct {
    PddlVariables variables;
    const PddlFormula *formula;
    bool matters_most; /* of many goals: worth more work before giving up */
} PddlGoal;

typedef struct {
    Index symbol;
    const Index *objects; /* as many as the symbol has parameters */
} PddlFact;

typedef struct {
    PddlFact term; /* of a function */
    Cost value;
} PddlValue;

typedef VEC(PddlFact) PddlFacts;

typedef struct {
    const char *domain_name, *problem_name;
    const char *domain_comment, *problem_comment;
    VEC(PddlType) types;
    VEC(PddlObject) objects;
    VEC(PddlPredicate) predicates;
    VEC(PddlFunction) functions;
    VEC(PddlAction) actions;
    VEC(PddlAxiom) axioms; /* stratified */
    PddlFacts init;
    VEC(PddlValue) values;
    PddlGoal goal;
    bool minimizes_cost;

    /* Sets of interchangeable objects. Two states that differ by a permutation within pools (of all
     * atoms but those that order slots) satisfy the same goals and have the same futures, up to
     * such a permutation, so search need only keep one of them. */
    VEC(IndexVec) pools;
} PddlTask;

/* A task with the type `object`, an empty goal, and nothing else. */
PddlTask *pddl_task_new(Arena *arena);

/* The parts of a conjunction, however it is nested; of any other formula, that alone. */
PddlFormulas pddl_conjuncts(Arena *arena, const PddlFormula *formula);
const PddlFormula *pddl_conjunction(Arena *arena, PddlFormulas parts);

/* "(name a b)", for an atom, a function term or a step. */
const char *pddl_call_string(Arena *arena, const PddlTask *task, const char *name,
                             const Index *objects, size_t count);

/* For each type its objects, those of subtypes included, in ascending order. */
const IndexVec *pddl_objects_by_type(Arena *arena, const PddlTask *task);
bool pddl_is_of_type(const IndexVec *objects_by_type, Index object, Index type);

/* For each predicate, whether it is neither derived nor named in an effect. */
const bool *pddl_static_predicates(Arena *arena, const PddlTask *task);

#endif
