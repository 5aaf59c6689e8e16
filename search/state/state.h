/* A StateView is an unpacked view of one packed state at a time, which answers whether a signal
 * holds. Loading another state touches only the variables that differ. Gates are evaluated when
 * they are first asked for, and remembered until the next load. */
#ifndef SEARCH_STATE_STATE_H
#define SEARCH_STATE_STATE_H

#include "search/state/packing.h"

typedef enum { TRUTH_FALSE, TRUTH_TRUE, TRUTH_PENDING } Truth;

typedef struct GateEvaluator GateEvaluator;

typedef struct {
    const GroundTask *task;
    const Packing *packing;
    StateWord *words;
    Fact *facts;    /* for each variable */
    uint8_t *truth; /* a Truth for each signal */
    GateEvaluator *circuit;
    uint64_t work; /* done by whatever was given this view, and not yet charged to a Budget */
} StateView;

/* NULL for a fact. */
static inline const Gate *task_gate(const GroundTask *task, Signal signal)
{
    return signal < task->fact_count ? NULL : &task->gates[signal - task->fact_count];
}

/* It starts as the initial state. */
StateView *state_new(Arena *arena, const GroundTask *task, const Packing *packing);
void state_load(StateView *state, const StateWord *words);

bool state_evaluate_gate(StateView *state, Signal gate);

static inline bool state_holds(StateView *state, Signal signal)
{
    const uint8_t truth = state->truth[signal];
    return truth == TRUTH_PENDING ? state_evaluate_gate(state, signal) : truth == TRUTH_TRUE;
}

static inline bool state_satisfies(StateView *state, Signals conjunction)
{
    for (uint32_t i = 0; i < conjunction.count; i++)
        if (!state_holds(state, conjunction.items[i]))
            return false;
    return true;
}

static inline bool state_is_goal(StateView *state, Index goal)
{
    const GroundGoal *wanted = &state->task->goals[goal];
    return !wanted->is_impossible && state_satisfies(state, wanted->condition);
}

static inline uint64_t state_take_work(StateView *state)
{
    const uint64_t work = state->work;
    state->work = 0;
    return work;
}

#endif
