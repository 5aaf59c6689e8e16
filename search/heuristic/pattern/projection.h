/* A task as it looks when only some variables, the pattern, can be seen. A condition then may hold,
 * must hold, or cannot; an effect whose condition only may hold happens or does not. So whatever is
 * possible in the task is possible in its projection. */
#ifndef SEARCH_HEURISTIC_PATTERN_PROJECTION_H
#define SEARCH_HEURISTIC_PATTERN_PROJECTION_H

#include "base/lists.h"
#include "search/state/state.h"

/* Signals of a projection that do not depend on the state. */
#define SIGNAL_ALWAYS UINT32_MAX
#define SIGNAL_NEVER (UINT32_MAX - 1)

typedef struct {
    Signal may, must;
} Bounds;

typedef struct {
    Fact fact;
    Bounds condition;
} LabelEffect;

/* What the operators that look alike have become. Its effects are in the order
 * of their variables. */
typedef struct {
    const LabelEffect *effects;
    uint32_t effect_count;
    bool is_plain; /* all its effects always happen, each to another variable */
} TransitionLabel;

typedef struct {
    GroundTask circuit; /* only variables, facts, gates and the initial state */
    VEC(TransitionLabel) labels;
    VEC(Signals) preconditions; /* for each label */
    ListEntries members;        /* a label, and one of its operators */
    Signal goal;
} Projection;

/* What all projections of one task need. */
typedef struct Projector Projector;

Projector *projector_new(Arena *arena, const GroundTask *task);

/* The pattern is ascending. Operators that change none of its variables are left out. */
const Projection *projector_project(Projector *projector, Arena *arena, const IndexVec *pattern,
                                    Signals goal, uint64_t *work);

const GroundTask *projector_task(const Projector *projector);

/* The operators that have an effect on a variable. */
const Lists *projector_writers(const Projector *projector);

static inline bool projection_holds(StateView *state, Signal signal)
{
    return signal >= SIGNAL_NEVER ? signal == SIGNAL_ALWAYS : state_holds(state, signal);
}

#endif
