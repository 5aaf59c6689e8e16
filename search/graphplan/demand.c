/* Breadth first. The queue keeps all that was met, so a reset costs no more than the walk did. */
#include "search/graphplan/demand.h"

DemandWalk demand_walk_new(Arena *arena, const GroundTask *task)
{
    const size_t signals = task->fact_count + task->gate_count;
    return (DemandWalk){arena, task, {bits_new(arena, signals), bits_new(arena, signals)}};
}

void demand_walk_reset(DemandWalk *walk)
{
    while (walk->queue.count > 0) {
        const Demand demand = VEC_POP(&walk->queue);
        bits_remove(walk->met[demand.truth], demand.signal);
    }
    walk->next = 0;
}

void demand_walk_add(DemandWalk *walk, Signals signals, bool truth)
{
    for (size_t i = 0; i < signals.count; i++) {
        if (bits_has(walk->met[truth], signals.items[i]))
            continue;
        bits_add(walk->met[truth], signals.items[i]);
        VEC_PUSH(walk->arena, &walk->queue, (Demand){signals.items[i], truth});
    }
}

bool demand_walk_next(DemandWalk *walk, Demand *demand)
{
    const GroundTask *task = walk->task;
    while (walk->next < walk->queue.count) {
        *demand = walk->queue.items[walk->next++];
        if (demand->signal < task->fact_count)
            return true;
        const Gate *gate = &task->gates[demand->signal - task->fact_count];
        demand_walk_add(walk, gate->inputs, demand_on_inputs(gate, demand->truth));
    }
    return false;
}
