/* Preconditions are indexed at once. The effects of an operator are tried one by one, unless it has
 * many and turns out to be applied often: then their conditions get an index too. */
#include "search/state/space.h"

#include "base/sort.h"

enum { MANY_EFFECTS = 48, USES_BEFORE_INDEXING = 32, BYTES_PER_SIZE = 48 };

struct EffectIndex {
    Matcher *matcher;
    uint32_t uses;
};

size_t task_size(const GroundTask *task)
{
    size_t size = task->fact_count;
    for (size_t g = 0; g < task->gate_count; g++)
        size += 1 + task->gates[g].inputs.count;
    for (size_t o = 0; o < task->operator_count; o++) {
        const Operator *op = &task->operators[o];
        size += op->precondition.count + op->effect_count;
        for (uint32_t i = 0; i < op->effect_count; i++)
            size += op->effects[i].condition.count;
    }
    return size;
}

bool task_fits_search(const GroundTask *task, Budget *budget)
{
    return budget_has_room(budget, task_size(task) * BYTES_PER_SIZE);
}

static Matcher *index_preconditions(Arena *arena, const GroundTask *task)
{
    Signals *conditions = ARENA_ARRAY(arena, Signals, task->operator_count);
    for (size_t i = 0; i < task->operator_count; i++)
        conditions[i] = task->operators[i].precondition;
    Matcher *matcher = matcher_new(arena, task, conditions, task->operator_count);
    arena_release(conditions, task->operator_count, sizeof *conditions);
    return matcher;
}

StateSpace *space_new(Arena *arena, const GroundTask *task)
{
    const Packing *packing = packing_new(arena, task);
    StateWord *initial = ARENA_ARRAY(arena, StateWord, packing->word_count);
    for (size_t v = 0; v < task->variable_count; v++)
        packing_set(packing, initial, task->initial[v]);
    StateSpace *space = ARENA_NEW(arena, StateSpace);
    *space = (StateSpace){.arena = arena,
                          .task = task,
                          .packing = packing,
                          .word_count = packing->word_count,
                          .initial = initial,
                          .canonizer = canonizer_new(arena, task, packing),
                          .preconditions = index_preconditions(arena, task),
                          .effect_indices = ARENA_ARRAY(arena, EffectIndex, task->operator_count)};
    return space;
}

StateView *space_new_state(Arena *arena, const StateSpace *space)
{
    return state_new(arena, space->task, space->packing);
}

IndexVec *space_applicable(StateSpace *space, StateView *state)
{
    return matcher_find(space->preconditions, state);
}

/* NULL where going through the effects is as quick. */
static Matcher *effect_matcher(StateSpace *space, Index operator_index)
{
    const Operator *op = &space->task->operators[operator_index];
    if (op->effect_count < MANY_EFFECTS)
        return NULL;
    EffectIndex *index = &space->effect_indices[operator_index];
    if (!index->matcher && ++index->uses == USES_BEFORE_INDEXING) {
        Signals *conditions = ARENA_ARRAY(space->arena, Signals, op->effect_count);
        for (uint32_t i = 0; i < op->effect_count; i++)
            conditions[i] = op->effects[i].condition;
        index->matcher = matcher_new(space->arena, space->task, conditions, op->effect_count);
        arena_release(conditions, op->effect_count, sizeof *conditions);
    }
    return index->matcher;
}

void space_apply(StateSpace *space, StateView *state, Index operator_index, StateWord *successor)
{
    const Operator *op = &space->task->operators[operator_index];
    words_copy(successor, state->words, space->word_count);
    Matcher *matcher = effect_matcher(space, operator_index);
    if (!matcher) {
        for (uint32_t i = 0; i < op->effect_count; i++)
            if (state_satisfies(state, op->effects[i].condition))
                packing_set(space->packing, successor, op->effects[i].fact);
        state->work += 1 + (op->effect_count + space->word_count) / 4;
        return;
    }
    IndexVec *fired = matcher_find(matcher, state);
    sort_unique_indices(fired->items, fired->count);
    for (size_t i = 0; i < fired->count; i++)
        packing_set(space->packing, successor, op->effects[fired->items[i]].fact);
    state->work += 2 * fired->count;
}
