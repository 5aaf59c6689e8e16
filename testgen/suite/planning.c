/* Asks the planner about all aims of many objectives at once, each distinct aim once. */
#include "testgen/suite/sweep.h"

typedef struct {
    Aims aims;
    Interner keys;
    IndexVec numbers; /* of each aim of each objective in turn */
} Batch;

static void batch_add(Arena *arena, Batch *batch, const Aim *aim)
{
    const uintptr_t key[] = {
        aim->kind, (uintptr_t)aim->condition, aim->operation, aim->taken, aim->fired, aim->entered};
    const Interned known = intern_bytes(arena, &batch->keys, key, sizeof key);
    if (known.is_new)
        VEC_PUSH(arena, &batch->aims, *aim);
    VEC_PUSH(arena, &batch->numbers, known.index);
}

static Arrival arrival_by(Drafts *drafts, Index from, const Preamble *preamble)
{
    if (preamble->status != PREAMBLE_FOUND)
        return (Arrival){preamble->status == PREAMBLE_UNKNOWN ? TARGET_UNKNOWN
                                                              : TARGET_UNREACHABLE};
    for (size_t i = 0; i < preamble->steps.count; i++)
        from = drafts_step(drafts, from, &preamble->steps.items[i].call);
    const Index node = preamble->has_call ? drafts_step(drafts, from, &preamble->call.call) : from;
    return (Arrival){TARGET_COVERED, 0, from, node, preamble->shortest};
}

/* An arrival for each aim; NULL after reporting why not. */
static const Arrival *plan_aims(Drafts *drafts, Arena *arena, Index from, const Aims *aims,
                                Budget *budget)
{
    Arrival *arrivals = ARENA_ARRAY(arena, Arrival, aims->count);
    sweep_for_aims(drafts, from, aims, budget, arrivals);
    Aims open = {0};
    for (size_t i = 0; i < aims->count; i++)
        if (arrivals[i].status == TARGET_UNKNOWN)
            VEC_PUSH(arena, &open, aims->items[i]);
    if (open.count == 0)
        return arrivals;
    const Preamble *preamble =
        preambles_find(arena, drafts->model, node_state(drafts, from), open.items, open.count,
                       drafts->options->planner, budget, drafts->diag);
    for (size_t i = 0; preamble && i < aims->count; i++)
        if (arrivals[i].status == TARGET_UNKNOWN)
            arrivals[i] = arrival_by(drafts, from, preamble++);
    return preamble ? arrivals : NULL;
}

static Arrival first_arrival(const Objective *objective, const Arrival *by_aim,
                             const Index *numbers)
{
    TargetStatus status = TARGET_UNREACHABLE;
    for (Index i = 0; i < objective->aims.count; i++) {
        Arrival arrival = by_aim[numbers[i]];
        arrival.aim = i;
        if (arrival.status == TARGET_COVERED)
            return arrival;
        if (arrival.status == TARGET_UNKNOWN)
            status = TARGET_UNKNOWN;
    }
    return (Arrival){status};
}

Arrival *drafts_plan(Drafts *drafts, Index from, const IndexVec *objectives, Budget *budget)
{
    Arrival *arrivals = ARENA_ARRAY(drafts->arena, Arrival, objectives->count + 1);
    if (objectives->count == 0 || !budget_check(budget))
        return arrivals;
    Arena *scratch = arena_new(drafts->arena);
    Batch batch = {0};
    for (size_t i = 0; i < objectives->count; i++) {
        const Aims *aims = &drafts->objectives.list.items[objectives->items[i]].aims;
        for (size_t k = 0; k < aims->count; k++)
            batch_add(scratch, &batch, &aims->items[k]);
    }
    const Arrival *by_aim = plan_aims(drafts, scratch, from, &batch.aims, budget);
    const Index *numbers = batch.numbers.items;
    for (size_t i = 0; i < objectives->count && by_aim; i++) {
        const Objective *objective = &drafts->objectives.list.items[objectives->items[i]];
        arrivals[i] = first_arrival(objective, by_aim, numbers);
        numbers += objective->aims.count;
    }
    arena_destroy(scratch);
    return by_aim ? arrivals : NULL;
}

void objective_settle(Objective *objective, const Arrival *arrival)
{
    objective->target.status = arrival->status;
    if (arrival->status == TARGET_COVERED)
        objective->aims = (Aims){&objective->aims.items[arrival->aim], 1, 1};
}
