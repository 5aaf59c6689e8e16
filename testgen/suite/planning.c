/* Asks the engines about all goals of many targets at once, each distinct goal once. */
#include "testgen/suite/test_tree.h"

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

/* The nodes that paths from one node lead to. */
typedef struct {
    Arena *arena;
    Index from;
    Interner paths;
    IndexVec nodes;
} Grafting;

static Index node_of_path(TestTree *tree, Grafting *grafting, const Path *path)
{
    VEC(const Path *) new_parts = {0};
    Index known = NO_INDEX;
    for (; path && (known = intern_find_bytes(&grafting->paths, &path, sizeof path)) == NO_INDEX;
         path = path->before)
        VEC_PUSH(grafting->arena, &new_parts, path);
    Index node = path ? grafting->nodes.items[known] : grafting->from;
    while (new_parts.count > 0) {
        path = VEC_POP(&new_parts);
        node = tree_step(tree, node, &path->step.call);
        intern_bytes(grafting->arena, &grafting->paths, &path, sizeof path);
        VEC_PUSH(grafting->arena, &grafting->nodes, node);
    }
    return node;
}

static Arrival arrival_by(TestTree *tree, Grafting *grafting, const Preamble *preamble)
{
    if (preamble->status == PREAMBLE_UNREACHABLE)
        return (Arrival){TARGET_UNREACHABLE};
    if (preamble->status == PREAMBLE_UNKNOWN)
        return (Arrival){.why_unknown = preamble_why_unknown(tree->arena, preamble)};
    const Index from = node_of_path(tree, grafting, preamble->path);
    const Index node = preamble->has_call ? tree_step(tree, from, &preamble->call.call) : from;
    return (Arrival){TARGET_COVERED, 0, from, node, preamble->shortest};
}

/* An arrival for each goal; NULL after reporting why not. */
static const Arrival *plan_goals(TestTree *tree, Arena *arena, Index from, const Goals *goals,
                                 Budget *budget)
{
    Arrival *arrivals = ARENA_ARRAY(arena, Arrival, goals->count);
    const Preamble *preambles =
        from == 0 ? reach_find(tree->reach, arena, goals->items, goals->count, budget, tree->diag)
                  : preambles_find(arena, tree->model, node_state(tree, from), goals,
                                   &tree->options->reach, budget, tree->diag);
    Grafting grafting = {arena, from};
    for (size_t i = 0; preambles && i < goals->count; i++)
        arrivals[i] = arrival_by(tree, &grafting, &preambles[i]);
    return preambles ? arrivals : NULL;
}

static Arrival first_arrival(const Target *target, const Arrival *by_goal, const Index *numbers)
{
    Arrival failed = {TARGET_UNREACHABLE};
    for (Index i = 0; i < target->goals.count; i++) {
        Arrival arrival = by_goal[numbers[i]];
        arrival.goal = i;
        if (arrival.status == TARGET_COVERED)
            return arrival;
        if (arrival.status == TARGET_UNKNOWN && failed.status != TARGET_UNKNOWN)
            failed = arrival;
    }
    return failed;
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
    target->why_unknown = arrival->why_unknown;
    if (arrival->status == TARGET_COVERED)
        target->goals = (Goals){&target->goals.items[arrival->goal], 1, 1};
}
