#include "frontend/semantics/sweep.h"

#include "frontend/model/pack.h"

static bool subsumes(const Model *model, const SweepNode *wide, const SweepNode *narrow)
{
    return time_later(wide->grace, wide->time) >= narrow->grace &&
           clock_times_contain(model, wide->state, narrow->state);
}

size_t sweep_add(Sweep *sweep, SweepNode node, Text *key)
{
    pack_number(key, (uint64_t)node.time);
    pack_number(key, 2 * node.outputs + node.has_called);
    const Interned known = intern_bytes(sweep->arena, &sweep->keys, key->bytes, key->length);
    if (known.is_new)
        VEC_PUSH(sweep->arena, &sweep->last_by_key, NO_INDEX);
    node.twin = sweep->last_by_key.items[known.index];
    size_t twins = 0;
    for (Index i = node.twin; i != NO_INDEX; i = sweep->nodes.items[i].twin) {
        SweepNode *twin = &sweep->nodes.items[i];
        twins++;
        if (subsumes(sweep->model, twin, &node))
            return twins;
        twin->is_subsumed |= subsumes(sweep->model, &node, twin);
    }
    while (node.twin != NO_INDEX && sweep->nodes.items[node.twin].is_subsumed)
        node.twin = sweep->nodes.items[node.twin].twin;
    sweep->last_by_key.items[known.index] = (Index)sweep->nodes.count;
    VEC_PUSH(sweep->arena, &sweep->nodes, node);
    return twins;
}

State sweep_state_after(const Sweep *sweep, const SweepNode *node, const Step *step)
{
    return node->grace > node->time ? clock_with_leeway(sweep->arena, sweep->model, node->state,
                                                        step, node->grace - node->time)
                                    : step->outcome.state;
}

int64_t sweep_stride(const Sweep *sweep, SweepNode *node, int64_t end)
{
    const int64_t steady = clock_steady_time(sweep->interp, node->state);
    const int64_t stride = time_sooner(steady, end - node->time);
    const int64_t leeway =
        time_sooner(time_sooner(steady - 1, stride), clock_due(sweep->interp, node->state).in);
    node->grace = time_later(node->grace, node->time + leeway);
    return stride;
}

Step sweep_wait(const Sweep *sweep, SweepNode *node, int64_t duration)
{
    const Call wait = clock_wait_call(sweep->arena, sweep->model, duration);
    node->time += duration;
    return (Step){wait, interp_call(sweep->interp, sweep->arena, node->state, &wait)};
}
