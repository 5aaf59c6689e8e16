/* Going through time with all that a system may do by itself. Time is not tried instant by instant.
 * While nothing turns (clock.h), a step is taken once, at the first instant, and the timers that it
 * starts get the leeway that the last would have given them. That allows all that a system may do;
 * where several such timers run at once, a little more. */
#ifndef FRONTEND_SEMANTICS_SWEEP_H
#define FRONTEND_SEMANTICS_SWEEP_H

#include "frontend/semantics/clock.h"

/* Where the system may be at an instant. */
typedef struct {
    State state;
    const void *trail; /* what the caller keeps of the way here */
    int64_t time;
    int64_t grace; /* the steps that led here may have come as late as this */
    size_t outputs;
    bool has_called;
    bool is_subsumed;
    Index twin; /* the node before it that differs only in timers and grace */
} SweepNode;

/* The caller expands each node that is not subsumed, in order. */
typedef struct {
    Arena *arena;
    const Model *model;
    Interpreter *interp;
    VEC(SweepNode) nodes;
    Interner keys;
    IndexVec last_by_key;
} Sweep;

/* Unless a twin allows all that it does. `key` has the caller's bytes for the state without its
 * times and for the trail, and is added to. Returns how many twins there were. */
size_t sweep_add(Sweep *sweep, SweepNode node, Text *key);

/* The state that the step leads to from there, however late it comes within the node's grace. */
State sweep_state_after(const Sweep *sweep, const SweepNode *node, const Step *step);

/* How long nothing turns, up to `end`; the node's own steps get that grace. */
int64_t sweep_stride(const Sweep *sweep, SweepNode *node, int64_t end);

/* Moves the node's time, but not yet its state. */
Step sweep_wait(const Sweep *sweep, SweepNode *node, int64_t duration);

#endif
