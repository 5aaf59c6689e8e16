/* A walk from conditions down to the facts that they want true or false, meeting each once. */
#ifndef SEARCH_GRAPHPLAN_DEMAND_H
#define SEARCH_GRAPHPLAN_DEMAND_H

#include "base/bits.h"
#include "search/ground/ground_task.h"

typedef struct {
    Signal signal;
    bool truth;
} Demand;

typedef struct {
    Arena *arena;
    const GroundTask *task;
    BitWord *met[2]; /* signals, by truth */
    VEC(Demand) queue;
    size_t next;
} DemandWalk;

DemandWalk demand_walk_new(Arena *arena, const GroundTask *task);
void demand_walk_reset(DemandWalk *walk);
void demand_walk_add(DemandWalk *walk, Signals signals, bool truth);

/* The next demand on a fact; false when there is none left. */
bool demand_walk_next(DemandWalk *walk, Demand *demand);

/* What a demand on a gate asks of its inputs. */
static inline bool demand_on_inputs(const Gate *gate, bool truth)
{
    return truth != (gate->kind == GATE_NOT);
}

#endif
