/* The ground task: finite-domain variables, a circuit of conditions over them, and operators.
 *
 * A fact is one value of one variable. Facts and gates are numbered together as signals: signal
 * `s` is a fact if s < fact_count, and otherwise gate s - fact_count. Whatever is not a conjunction
 * of facts (a disjunction, a quantifier, a derived atom, "not that value") becomes a gate. Equal
 * gates are shared, and nothing is ever multiplied out. */
#ifndef SEARCH_GROUND_GROUND_TASK_H
#define SEARCH_GROUND_GROUND_TASK_H

#include "base/bits.h"
#include "pddl/task.h"

typedef Index Fact;
typedef Index Signal;

/* Ascending, so facts come first, in the order of their variables. */
typedef struct {
    const Signal *items;
    uint32_t count;
} Signals;

/* Its values are the facts first_fact ... first_fact + size - 1. */
typedef struct {
    Fact first_fact;
    uint32_t size;
} GroundVariable;

typedef struct {
    Index variable;
    PddlFact atom; /* symbol NO_INDEX: none of the variable's atoms holds; always its first value */
} GroundFact;

typedef enum { GATE_AND, GATE_OR, GATE_NOT } GateKind;

/* Gates come after their inputs, except within a cycle: the consecutive gates [cycle_start,
 * cycle_end) of derived atoms that really depend on each other, none of them a GATE_NOT, which take
 * their least fixed point. Outside a cycle both are 0. */
typedef struct {
    GateKind kind;
    Signals inputs;
    Index cycle_start, cycle_end;
} Gate;

typedef struct {
    Signals condition; /* a conjunction, read in the old state */
    Fact fact;
} GroundEffect;

/* Effects apply in order and the last on a variable wins; those that delete stand first. */
typedef struct {
    Signals precondition; /* a conjunction */
    const GroundEffect *effects;
    uint32_t effect_count;
    Index action;
    const Index *arguments;
    Cost cost;
} Operator;

typedef struct {
    Signals condition;  /* a conjunction */
    bool is_impossible; /* even with deletes ignored */
} GroundGoal;

typedef struct {
    const PddlTask *lifted;
    const GroundVariable *variables;
    const GroundFact *facts;
    const Gate *gates;
    const Operator *operators;
    const GroundGoal *goals;
    size_t variable_count, fact_count, gate_count, operator_count, goal_count;

    const Fact *initial; /* a state is a fact for each variable */

    /* The lifted task's pools, split or thinned so that permuting within one also preserves the
     * atoms that are always true and were compiled away. */
    const IndexVec *pools;
    size_t pool_count;
} GroundTask;

static inline const GroundVariable *variable_of_fact(const GroundTask *task, Fact fact)
{
    return &task->variables[task->facts[fact].variable];
}

/* Takes all values of the fact's variable out of a set of facts. */
static inline void facts_remove_variable(const GroundTask *task, BitWord *facts, Fact fact)
{
    const GroundVariable *variable = variable_of_fact(task, fact);
    for (uint32_t value = 0; value < variable->size; value++)
        bits_remove(facts, variable->first_fact + value);
}

#endif
