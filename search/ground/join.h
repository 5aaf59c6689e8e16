/* Finds the bindings of variables that satisfy a conjunction of constraints on relations. */
#ifndef SEARCH_GROUND_JOIN_H
#define SEARCH_GROUND_JOIN_H

#include "base/bits.h"
#include "base/budget.h"
#include "pddl/task.h"
#include "search/ground/relation.h"

typedef struct {
    GroundRelation *relation; /* NULL: the two terms are equal */
    const PddlTerm *terms;
    bool negated; /* only an equality or a static relation may be */
} Constraint;

typedef VEC(Constraint) Constraints;

/* What all joins of a task share. */
typedef struct {
    Arena *arena;
    Budget *budget;
    size_t object_count;
    const IndexVec *objects_by_type;
    const BitWord **type_members; /* made on demand */
} Universe;

typedef struct Join Join;

/* Returns false to end the join. */
typedef bool JoinVisit(void *context);

static inline uint32_t constraint_arity(const Constraint *constraint)
{
    return constraint->relation ? constraint->relation->arity : 2;
}

static inline void terms_bind(const PddlTerm *terms, size_t count, const Index *binding,
                              Index *objects)
{
    for (size_t i = 0; i < count; i++)
        objects[i] = terms[i].is_variable ? binding[terms[i].index] : terms[i].index;
}

const BitWord *universe_members(Universe *universe, Index type);

/* The `wanted` variables are those to report. One that no relation binds runs through its type;
 * any other such variable stays unbound, and the constraints on it are taken to hold. */
Join *join_new(Universe *universe, const Constraints *constraints, const PddlVariables *variables,
               const IndexVec *wanted);

/* Reads the `given` variables from `binding`. For each solution, perhaps more than once, it writes
 * the wanted ones there and visits. False if a visit or the budget ended it. */
bool join_run(Join *join, const IndexVec *given, Index *binding, JoinVisit *visit, void *context);

/* The solutions in which the numbered constraint is met by the given tuple. */
bool join_run_from(Join *join, Index constraint, const Index *tuple, Index *binding,
                   JoinVisit *visit, void *context);

#endif
