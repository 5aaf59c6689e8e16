/* The state space of a ground task: which operators apply in a state, and where they lead.
 *
 *     StateView *state = space_new_state(arena, space);
 *     state_load(state, words);
 *     const IndexVec *applicable = space_applicable(space, state);
 *     space_apply(space, state, applicable->items[0], successor);
 *
 * A space holds scratch memory and grows its indices as it is used, so it belongs to one thread.
 * Any number of spaces may share a task. */
#ifndef SEARCH_STATE_SPACE_H
#define SEARCH_STATE_SPACE_H

#include "base/budget.h"
#include "search/state/canonical.h"
#include "search/state/matcher.h"

typedef struct EffectIndex EffectIndex;

typedef struct {
    Arena *arena;
    const GroundTask *task;
    const Packing *packing;
    size_t word_count;        /* of a packed state */
    const StateWord *initial; /* as the task has it, not in canonical order */
    Canonizer *canonizer;     /* NULL without pools */
    Matcher *preconditions;
    EffectIndex *effect_indices;
} StateSpace;

/* The number of signals and effects that a task is written with. */
size_t task_size(const GroundTask *task);

/* Whether the memory allows what a search prepares. If not, the budget has run out. */
bool task_fits_search(const GroundTask *task, Budget *budget);

StateSpace *space_new(Arena *arena, const GroundTask *task);

/* A view of the initial state. */
StateView *space_new_state(Arena *arena, const StateSpace *space);

/* Operators, as matcher_find() gives them: valid until the next call. */
IndexVec *space_applicable(StateSpace *space, StateView *state);

/* Writes the real successor. For a duplicate check that sees through pools, go on to
 * space_canonicalize(); a path through such states is made real by tree_trace(). */
void space_apply(StateSpace *space, StateView *state, Index operator_index, StateWord *successor);

/* Returns the work done. */
static inline uint64_t space_canonicalize(StateSpace *space, StateWord *words)
{
    return space->canonizer ? canonizer_apply(space->canonizer, words) : 0;
}

#endif
