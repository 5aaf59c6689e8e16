/* What Graphplan needs to know of the operators, whatever the level. */
#ifndef SEARCH_GRAPHPLAN_ACTIONS_H
#define SEARCH_GRAPHPLAN_ACTIONS_H

#include "base/lists.h"
#include "search/graphplan/demand.h"

/* The effects of all operators are numbered together. */
typedef struct {
    Arena *arena;
    const GroundTask *task;
    Index *first_effect;   /* for each operator, and one past the last */
    Index *operator_of;    /* for each effect */
    Lists setters;         /* for each fact, the effects that set it */
    const BitWord **harms; /* for each operator, on demand: facts whose setting disturbs it */
    DemandWalk walk;
} Actions;

Actions *actions_new(Arena *arena, const GroundTask *task);

static inline const GroundEffect *actions_effect(const Actions *actions, Index effect)
{
    const Index op = actions->operator_of[effect];
    return &actions->task->operators[op].effects[effect - actions->first_effect[op]];
}

/* Whether one may spoil the precondition of the other, change which of its effects fire, or give
 * one of its variables another value. Operators that do not can be applied in any order. */
bool actions_interfere(Actions *actions, Index a, Index b);

#endif
