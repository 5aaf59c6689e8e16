/* A deterministic Mealy machine, which need not accept every input in every state. Inputs, outputs
 * and looks are numbers; what they stand for is the caller's business. */
#ifndef TESTGEN_COVER_COMPLETE_MEALY_H
#define TESTGEN_COVER_COMPLETE_MEALY_H

#include "base/budget.h"
#include "base/vec.h"

typedef struct {
    Index verdict;
    /* A test compares only what it expects, so contents of different forms may be the same. */
    Index form, content;
} MealyOutput;

typedef struct {
    Index input, target;
    MealyOutput output;
} MealyEdge;

typedef struct {
    Index look;           /* what a test can see of the state without giving an input */
    VEC(MealyEdge) edges; /* ascending by input */
} MealyState;

/* It starts in state 0, from which all others can be reached. */
typedef VEC(MealyState) Mealy;

/* Where among its edges the state has this input, or NO_INDEX. */
Index mealy_place(const Mealy *mealy, Index state, Index input);

/* NULL if the state does not accept the input. */
static inline const MealyEdge *mealy_edge(const Mealy *mealy, Index state, Index input)
{
    const Index place = mealy_place(mealy, state, input);
    return place == NO_INDEX ? NULL : &mealy->items[state].edges.items[place];
}

static inline bool mealy_outputs_differ(MealyOutput a, MealyOutput b)
{
    return a.verdict != b.verdict || (a.form == b.form && a.content != b.content);
}

/* Whether a test sees a difference between taking one and taking the other. */
static inline bool mealy_edges_differ(const Mealy *mealy, const MealyEdge *a, const MealyEdge *b)
{
    return mealy_outputs_differ(a->output, b->output) ||
           mealy->items[a->target].look != mealy->items[b->target].look;
}

/* With one state for all that accept the same sequences and answer them alike. It has no states if
 * the budget ran out. */
Mealy mealy_minimal(Arena *arena, const Mealy *mealy, Budget *budget);

#endif
