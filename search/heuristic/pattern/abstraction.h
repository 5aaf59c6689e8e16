/* The state space of a projection, written out: the states that its initial state leads to, and the
 * transitions into each. Distances to the goal can then be computed for many different costs. */
#ifndef SEARCH_HEURISTIC_PATTERN_ABSTRACTION_H
#define SEARCH_HEURISTIC_PATTERN_ABSTRACTION_H

#include "base/budget.h"
#include "base/intern.h"
#include "search/heuristic/pattern/projection.h"
#include "search/heuristic/radix_heap.h"
#include "search/heuristic/relaxed_cost.h"

/* A state's rank reads the values of the pattern as the digits of a number. */
typedef struct {
    Index variable;
    Fact first_fact;
    uint64_t weight;
} Digit;

typedef struct {
    Index source, label;
} AbstractTransition;

/* A node of the decision tree that finds a state's cell in a Cartesian abstraction. */
typedef struct {
    Index variable;
    Fact first_fact;
    const bool *takes_second; /* for each value */
    Index next[2];            /* a split, or a state marked with SPLIT_LEAF */
} Split;

#define SPLIT_LEAF (UINT32_C(1) << 31)

static inline Index split_follow(const Split *split, const Fact *facts)
{
    return split->next[split->takes_second[facts[split->variable] - split->first_fact]];
}

typedef struct {
    Arena *arena; /* its own: destroy it to be rid of the abstraction */
    IndexVec pattern;
    const Digit *digits;
    const Split *splits; /* instead of a pattern, if it is Cartesian; the first is the root */
    size_t usual_depth;  /* of that tree */

    /* States are numbered from 0, the initial one. Their ranks are looked up in an array if they
     * are not too far apart. */
    size_t state_count;
    Index *number_plus_one;
    Interner ranks;
    IndexVec goals;

    size_t label_count, transition_count;
    Lists operators;         /* of each label */
    const Index *first_into; /* for each state, in `transitions`; then their count */
    const AbstractTransition *transitions;
} Abstraction;

/* NULL if it has more transitions than `most`, or the budget runs out. */
Abstraction *abstraction_new(Arena *parent, Projector *projector, const IndexVec *pattern,
                             Signals goal, size_t most, Budget *budget);

/* The abstract state of these facts. NO_INDEX if it cannot be reached from the initial state, which
 * only happens to states that were renamed within pools. */
static inline Index abstraction_find(const Abstraction *abstraction, const Fact *facts)
{
    if (abstraction->splits) {
        Index at = 0;
        while (!(at & SPLIT_LEAF))
            at = split_follow(&abstraction->splits[at], facts);
        return at & ~SPLIT_LEAF;
    }
    uint64_t rank = 0;
    for (size_t i = 0; i < abstraction->pattern.count; i++) {
        const Digit *digit = &abstraction->digits[i];
        rank += (facts[digit->variable] - digit->first_fact) * digit->weight;
    }
    return abstraction->number_plus_one
               ? abstraction->number_plus_one[rank] - 1
               : intern_find_bytes(&abstraction->ranks, &rank, sizeof rank);
}

/* The working memory of the computations below, which grows to fit. Zero all but the arenas. */
typedef struct {
    Arena *arena;
    RadixHeap heap;
    VEC(RelaxedCost) label_costs;
    VEC(RelaxedCost) distances; /* for each state; RELAXED_UNREACHED in a dead end */
    IndexVec toward;            /* for each state that is no goal, the next on a cheapest way */
    uint64_t work;
} Distances;

/* Computes label costs, distances and ways, given what each operator costs. With a `focus` state
 * every distance is cut down to that state's, and the ways are of no use. */
void abstraction_measure(const Abstraction *abstraction, const RelaxedCost *operator_costs,
                         Index focus, Distances *result);

/* Lowers each label's cost to the least that keeps the distances as they are. */
void abstraction_saturate(const Abstraction *abstraction, Distances *measured);

#endif
