/* To fire for ever, a transition must have its source entered again and again. So it lies on a
 * cycle of this graph: a state leads to its children and to its transitions that need no call, and
 * a transition to the outermost states that it enters, or to itself if it leaves none. */
#include "frontend/model/loops.h"

#include "base/components.h"
#include "frontend/model/walk.h"

typedef struct {
    const Model *model;
    IndexVec *successors; /* of the states, then of the transitions */
    bool *may_loop;
} LoopGraph;

static Index successor(void *graph, Index node, Index arc)
{
    const IndexVec *successors = &((const LoopGraph *)graph)->successors[node];
    return arc < successors->count ? successors->items[arc] : NO_INDEX;
}

static void mark_cycle(void *graph, const Index *members, size_t count)
{
    const LoopGraph *loops = graph;
    const size_t states = loops->model->states.count;
    for (size_t i = 0; i < count && count > 1; i++)
        if (members[i] >= states)
            loops->may_loop[members[i] - states] = true;
}

static bool queues_events(const Block *block)
{
    return block_has(block, STATEMENT_RAISE) || block_has(block, STATEMENT_RECALL);
}

static Index outermost_entered(const Model *model, const Transition *transition, Index target)
{
    const MachineState *states = model->states.items;
    if (states[transition->scope].kind == STATE_PARALLEL)
        return transition->scope;
    while (target != 0 && states[target].parent != transition->scope)
        target = states[target].parent;
    return state_is_history(&states[target]) ? transition->scope : target;
}

const bool *transitions_that_may_loop(Arena *arena, const Model *model, const bool *is_raised)
{
    const Index states = (Index)model->states.count;
    const size_t nodes = states + model->transitions.count;
    LoopGraph graph = {model, ARENA_ARRAY(arena, IndexVec, nodes),
                       ARENA_ARRAY(arena, bool, model->transitions.count)};
    for (Index i = 0; i < states; i++)
        VEC_APPEND(arena, &graph.successors[i], &model->states.items[i].children);
    for (Index i = 0; i < model->transitions.count; i++) {
        const Transition *transition = &model->transitions.items[i];
        if (transition->event != NO_INDEX && !is_raised[transition->event])
            continue;
        VEC_PUSH(arena, &graph.successors[transition->sources.items[0]], states + i);
        graph.may_loop[i] = transition->targets.count == 0 &&
                            (transition->event == NO_INDEX || queues_events(&transition->effect));
        for (size_t k = 0; k < transition->targets.count; k++)
            VEC_PUSH(arena, &graph.successors[states + i],
                     outermost_entered(model, transition, transition->targets.items[k]));
    }
    Components components = {arena, successor, mark_cycle, &graph,
                             ARENA_ARRAY(arena, Index, nodes)};
    if (states > 0)
        components_find(&components, 0);
    return graph.may_loop;
}
