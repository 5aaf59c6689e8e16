/* Interference is judged by what an effect may do, whether or not its condition holds. */
#include "search/graphplan/actions.h"

Actions *actions_new(Arena *arena, const GroundTask *task)
{
    Actions *actions = ARENA_NEW(arena, Actions);
    *actions = (Actions){
        .arena = arena,
        .task = task,
        .first_effect = ARENA_ARRAY(arena, Index, task->operator_count + 1),
        .harms = ARENA_ARRAY(arena, const BitWord *, task->operator_count),
        .walk = demand_walk_new(arena, task),
    };
    Arena *scratch = arena_new(arena);
    ListEntries setters = {0};
    IndexVec operators = {0};
    for (Index o = 0; o < task->operator_count; o++) {
        for (size_t e = 0; e < task->operators[o].effect_count; e++) {
            const ListEntry setter = {task->operators[o].effects[e].fact, (Index)operators.count};
            VEC_PUSH(scratch, &setters, setter);
            VEC_PUSH(arena, &operators, o);
        }
        actions->first_effect[o + 1] = (Index)operators.count;
    }
    actions->operator_of = operators.items;
    actions->setters = lists_group(arena, &setters, task->fact_count);
    arena_destroy(scratch);
    return actions;
}

static const BitWord *find_harms(Actions *actions, const Operator *op)
{
    DemandWalk *walk = &actions->walk;
    demand_walk_reset(walk);
    demand_walk_add(walk, op->precondition, true);
    for (size_t e = 0; e < op->effect_count; e++) {
        demand_walk_add(walk, (Signals){&op->effects[e].fact, 1}, true);
        demand_walk_add(walk, op->effects[e].condition, true);
        demand_walk_add(walk, op->effects[e].condition, false);
    }
    BitWord *harms = bits_new(actions->arena, actions->task->fact_count);
    for (Demand demand; demand_walk_next(walk, &demand);) {
        const GroundVariable *variable = variable_of_fact(actions->task, demand.signal);
        for (Fact f = variable->first_fact; f < variable->first_fact + variable->size; f++)
            if ((f == demand.signal) != demand.truth)
                bits_add(harms, f);
    }
    return harms;
}

static bool disturbs(Actions *actions, Index culprit, Index victim)
{
    const Operator *operators = actions->task->operators;
    if (!actions->harms[victim])
        actions->harms[victim] = find_harms(actions, &operators[victim]);
    for (size_t e = 0; e < operators[culprit].effect_count; e++)
        if (bits_has(actions->harms[victim], operators[culprit].effects[e].fact))
            return true;
    return false;
}

bool actions_interfere(Actions *actions, Index a, Index b)
{
    return a != b && (disturbs(actions, a, b) || disturbs(actions, b, a));
}
