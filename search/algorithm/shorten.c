/* Action elimination (Nakhost and Müller): leave out one step, and with it every later step that no
 * longer applies. If the goal is still reached, none of them was needed. */
#include "search/algorithm/shorten.h"

#include "base/tunables.h"

typedef struct {
    StateSpace *space;
    StateView *state;
    StateWord *successor;
    IndexVec kept;
} Replay;

static void take_step(Replay *replay, Index operator_index)
{
    space_apply(replay->space, replay->state, operator_index, replay->successor);
    state_load(replay->state, replay->successor);
}

/* Goes on from the loaded state with those of the steps from `first` on that apply. */
static bool reaches_goal(Replay *replay, const IndexVec *plan, size_t first)
{
    const Operator *operators = replay->space->task->operators;
    replay->kept.count = 0;
    for (size_t i = first; i < plan->count; i++)
        if (state_satisfies(replay->state, operators[plan->items[i]].precondition)) {
            take_step(replay, plan->items[i]);
            replay->kept.items[replay->kept.count++] = plan->items[i];
        }
    replay->state->work += plan->count - first;
    return state_is_goal(replay->state, 0);
}

void shorten_plan(Arena *arena, StateSpace *space, IndexVec *plan, Budget *budget)
{
    Budget own = budget_unlimited(budget->runtime);
    own.deadline = budget->deadline;
    own.work_limit = WORK_SHORTENING;
    Arena *scratch = arena_new(arena);
    Replay replay = {space, space_new_state(scratch, space),
                     ARENA_ARRAY(scratch, StateWord, space->word_count)};
    VEC_RESERVE(scratch, &replay.kept, plan->count);
    StateWord *before = ARENA_COPY(scratch, StateWord, space->initial, space->word_count);
    for (size_t at = 0; at < plan->count && budget_spend(&own, state_take_work(replay.state));) {
        const bool is_needless = reaches_goal(&replay, plan, at + 1);
        state_load(replay.state, before);
        if (is_needless) {
            plan->count = at;
            for (size_t i = 0; i < replay.kept.count; i++)
                plan->items[plan->count++] = replay.kept.items[i];
        } else {
            take_step(&replay, plan->items[at++]);
            words_copy(before, replay.state->words, space->word_count);
        }
    }
    budget_settle(budget, &own);
    arena_destroy(scratch);
}
