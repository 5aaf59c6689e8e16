/* The lifted task prepared for grounding, and its relaxation as a Datalog program.
 *
 * A condition is relaxed to a query, which has every solution that the condition has in some
 * reachable state, and perhaps more. Rules over such queries derive the atoms and operators that
 * may be reached; afterwards the same queries tell which cases of a quantifier can matter. */
#ifndef SEARCH_GROUND_PROGRAM_H
#define SEARCH_GROUND_PROGRAM_H

#include "search/ground/condition.h"
#include "search/ground/join.h"

typedef struct {
    Constraints constraints;
    Join *join; /* made on demand */
} Alternative;

typedef VEC(Alternative) Alternatives;

struct Query {
    Alternatives alternatives;
    const PddlVariables *variables;
    IndexVec wanted;
};

typedef struct {
    Query *body;
    Constraints heads;
    bool
        first_decides; /* the other heads depend on the first alone, so they are new only with it */
    bool is_definition; /* of a derived or auxiliary relation, which is its one head */
} ProgramRule;

typedef struct {
    NormalCondition *condition;
    Query *cases;        /* of the bound variables; NULL without any */
    IndexVec parameters; /* those of the action that the condition mentions */
    VEC(PddlLiteral) literals;
    bool clears; /* its one literal deletes a functional atom whatever the last argument is */
} SchemaEffect;

typedef struct {
    NormalCondition *precondition; /* as far as being an instance does not settle it */
    VEC(SchemaEffect) effects;
    GroundRelation *instances; /* the arguments with which the action may apply */
} ActionSchema;

typedef struct {
    const PddlAxiom *axiom;
    NormalCondition *body;
} Definition;

typedef struct {
    GroundRelation *relation; /* of a derived predicate: a superset, perhaps without some columns */
    Index initial_count;      /* its first tuples hold initially */
    VEC(Definition) definitions;
    bool is_relaxed; /* some query needs the relation of this derived predicate */
} ProgramPredicate;

typedef struct {
    GroundRelation *arguments;
    VEC(Cost) values;
} ProgramFunction;

typedef struct {
    const PddlTask *task;
    Universe universe;
    ProgramPredicate *predicates;
    ProgramFunction *functions;
    ActionSchema *schemas; /* for each action */
    NormalConditions goals;

    VEC(GroundRelation *) relations;
    VEC(Query *) queries;
    VEC(ProgramRule) rules;
    IndexVec unrelaxed; /* derived predicates that are needed and have no rules yet */
    size_t most_variables, widest_atom;
} Program;

/* The relations hold the initial state. */
Program *program_new(Arena *arena, const PddlTask *task, const PddlGoal *goals, size_t goal_count,
                     Budget *budget);

/* Applies the rules until nothing is new. False if the budget runs out. */
bool program_reach(Program *program);

#endif
