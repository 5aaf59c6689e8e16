/* Asks the planner about all goals of many targets at once, each distinct goal once. */
#include "testgen/suite/sweep.h"

typedef struct {
    Goals goals;
    Interner keys;
    IndexVec numbers; /* of each goal of each target in turn */
} Batch;

static void batch_add(Arena *arena, Batch *batch, const Goal *goal)
{
    const uintptr_t key[] = {goal->kind,      (uintptr_t)goal->condition,
                             goal->operation, goal->taken,
                             goal->fired,     goal->entered};
    const Interned known = intern_bytes(arena, &batch->keys, key, sizeof key);
    if (known.is_new)
        VEC_PUSH(arena, &batch->goals, *goal);
    VEC_PUSH(arena, &batch->numbers, known.index);
}

static Arrival arrival_by(TestTree *tree, Index from, const Preamble *preamble)
{
    if (preamble->status != PREAMBLE_FOUND)
        return (Arrival){preamble->status == PREAMBLE_UNKNOWN ? TARGET_UNKNOWN
                                                              : TARGET_UNREACHABLE};
    for (size_t i = 0; i < preamble->steps.count; i++)
        from = tree_step(tree, from, &preamble->steps.items[i].call);
    const Index node = preamble->has_call ? tree_step(tree, from, &preamble->call.call) : from;
    return (Arrival){TARGET_COVERED, 0, from, node, preamble->shortest};
}

/* An arrival for each goal; NULL after reporting why not. */
static const Arrival *plan_goals(TestTree *tree, Arena *arena, Index from, const Goals *goals,
                                 Budget *budget)
{
    Arrival *arrivals = ARENA_ARRAY(arena, Arrival, goals->count);
    sweep_for_goals(tree, from, goals, budget, arrivals);
    Goals open = {0};
    for (size_t i = 0; i < goals->count; i++)
        if (arrivals[i].status == TARGET_UNKNOWN)
            VEC_PUSH(arena, &open, goals->items[i]);
    if (open.count == 0)
        return arrivals;
    const Preamble *preamble =
        preambles_find(arena, tree->model, node_state(tree, from), open.items, open.count,
                       tree->options->planner, budget, tree->diag);
    for (size_t i = 0; preamble && i < goals->count; i++)
        if (arrivals[i].status == TARGET_UNKNOWN)
            arrivals[i] = arrival_by(tree, from, preamble++);
    return preamble ? arrivals : NULL;
}

static Arrival first_arrival(const Target *target, const Arrival *by_goal, const Index *numbers)
{
    TargetStatus status = TARGET_UNREACHABLE;
    for (Index i = 0; i < target->goals.count; i++) {
        Arrival arrival = by_goal[numbers[i]];
        arrival.goal = i;
        if (arrival.status == TARGET_COVERED)
            return arrival;
        if (arrival.status == TARGET_UNKNOWN)
            status = TARGET_UNKNOWN;
    }
    return (Arrival){status};
}

Arrival *tree_plan(TestTree *tree, Index from, const IndexVec *targets, Budget *budget)
{
    Arrival *arrivals = ARENA_ARRAY(tree->arena, Arrival, targets->count + 1);
    if (targets->count == 0 || !budget_check(budget))
        return arrivals;
    Arena *scratch = arena_new(tree->arena);
    Batch batch = {0};
    for (size_t i = 0; i < targets->count; i++) {
        const Goals *goals = &tree->targets.list.items[targets->items[i]].goals;
        for (size_t k = 0; k < goals->count; k++)
            batch_add(scratch, &batch, &goals->items[k]);
    }
    const Arrival *by_goal = plan_goals(tree, scratch, from, &batch.goals, budget);
    const Index *numbers = batch.numbers.items;
    for (size_t i = 0; i < targets->count && by_goal; i++) {
        const Target *target = &tree->targets.list.items[targets->items[i]];
        arrivals[i] = first_arrival(target, by_goal, numbers);
        numbers += target->goals.count;
    }
    arena_destroy(scratch);
    return by_goal ? arrivals : NULL;
}

void target_settle(Target *target, const Arrival *arrival)
{
    target->status = arrival->status;
    if (arrival->status == TARGET_COVERED)
        target->goals = (Goals){&target->goals.items[arrival->goal], 1, 1};
}
