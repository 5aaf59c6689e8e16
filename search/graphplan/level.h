/* One level of a planning graph: the operators that lead to it, the facts that may hold after them,
 * and which of those facts may hold together. Two that may not are mutex. */
#ifndef SEARCH_GRAPHPLAN_LEVEL_H
#define SEARCH_GRAPHPLAN_LEVEL_H

#include "base/budget.h"
#include "search/graphplan/actions.h"

typedef struct {
    IndexVec operators;
    BitWord *effects; /* of those operators, that may fire */
    IndexVec facts;
    BitWord *
        *companions; /* for each fact that is present, the facts not mutex with it; else NULL */
} Level;

/* What may enter a level. */
typedef struct {
    IndexVec facts, operators;
} Entrants;

Level level_initial(Arena *arena, const GroundTask *task, const Entrants *candidates);

/* False if the budget runs out. */
bool level_expand(Arena *arena, Actions *actions, const Level *previous, const Entrants *candidates,
                  Budget *budget, Level *next);

/* Whether they have the same facts and mutexes. */
bool level_equal(const GroundTask *task, const Level *a, const Level *b);

static inline bool level_allows(const Level *level, Fact a, Fact b)
{
    return level->companions[a] && bits_has(level->companions[a], b);
}

#endif
