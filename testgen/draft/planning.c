/* Asks the planner about all aims of many objectives at once, each distinct aim once. */
#include "testgen/draft/drafts.h"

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

static Arrival arrive(Drafts *drafts, Index from, Index aim, const Preamble *preamble)
{
    for (size_t i = 0; i < preamble->steps.count; i++)
        from = drafts_step(drafts, from, &preamble->steps.items[i].call);
    const Index node = preamble->has_call ? drafts_step(drafts, from, &preamble->call.call) : from;
    return (Arrival){TARGET_COVERED, aim, from, node, preamble->shortest};
}

static Arrival first_arrival(Drafts *drafts, Index from, const Objective *objective,
                             const Preamble *preambles, const Index *numbers)
{
    TargetStatus status = TARGET_UNREACHABLE;
    for (Index i = 0; i < objective->aims.count; i++) {
        const Preamble *preamble = &preambles[numbers[i]];
        if (preamble->status == PREAMBLE_FOUND)
            return arrive(drafts, from, i, preamble);
        if (preamble->status == PREAMBLE_UNKNOWN)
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
    const Preamble *preambles =
        preambles_find(scratch, drafts->model, node_state(drafts, from), batch.aims.items,
                       batch.aims.count, drafts->options->planner, budget, drafts->diag);
    const Index *numbers = batch.numbers.items;
    for (size_t i = 0; i < objectives->count && preambles; i++) {
        const Objective *objective = &drafts->objectives.list.items[objectives->items[i]];
        arrivals[i] = first_arrival(drafts, from, objective, preambles, numbers);
        numbers += objective->aims.count;
    }
    arena_destroy(scratch);
    return preambles ? arrivals : NULL;
}

void objective_settle(Objective *objective, const Arrival *arrival)
{
    objective->target.status = arrival->status;
    if (arrival->status == TARGET_COVERED)
        objective->aims = (Aims){&objective->aims.items[arrival->aim], 1, 1};
}
