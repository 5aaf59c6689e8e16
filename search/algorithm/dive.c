/* By Warnsdorff's rule: of the steps that achieve a goal, take one after which the fewest such
 * steps are left, since those goals are the nearest to being cut off. Chance breaks ties. */
#include "search/algorithm/dive.h"

typedef struct {
    Arena *arena;
    StateSpace *space;
    Random *random;
    StateView *here, *next;
    StateWord *successor;
    const bool *is_goal_fact;
    IndexVec choices, onward;
} Diver;

/* The applicable operators that make a goal fact true which is not. */
static void list_achievers(Diver *d, StateView *state, IndexVec *achievers)
{
    const IndexVec *applicable = space_applicable(d->space, state);
    achievers->count = 0;
    for (size_t i = 0; i < applicable->count; i++) {
        const Operator *op = &d->space->task->operators[applicable->items[i]];
        bool achieves = false;
        for (const GroundEffect *effect = op->effects; effect != op->effects + op->effect_count;
             effect++)
            achieves |= d->is_goal_fact[effect->fact] && !state_holds(state, effect->fact) &&
                        state_satisfies(state, effect->condition);
        if (achieves)
            VEC_PUSH(d->arena, achievers, applicable->items[i]);
    }
    state->work += applicable->count;
}

/* NO_INDEX if every choice ends the dive short of the goal. */
static Index choose_step(Diver *d)
{
    list_achievers(d, d->here, &d->choices);
    random_shuffle(d->random, d->choices.items, d->choices.count);
    Index chosen = NO_INDEX;
    size_t fewest = SIZE_MAX;
    for (size_t i = 0; i < d->choices.count; i++) {
        space_apply(d->space, d->here, d->choices.items[i], d->successor);
        state_load(d->next, d->successor);
        if (state_is_goal(d->next, 0))
            return d->choices.items[i];
        list_achievers(d, d->next, &d->onward);
        if (d->onward.count > 0 && d->onward.count < fewest) {
            fewest = d->onward.count;
            chosen = d->choices.items[i];
        }
    }
    return chosen;
}

/* Whether it reached the goal. A step may undo a goal too, so their number bounds the steps. */
static bool dive_once(Diver *d, IndexVec *steps, Budget *budget)
{
    const size_t most_steps = d->space->task->goals[0].condition.count;
    state_load(d->here, d->space->initial);
    for (steps->count = 0; !state_is_goal(d->here, 0);) {
        const Index step = steps->count < most_steps ? choose_step(d) : NO_INDEX;
        if (!budget_spend(budget, 1 + state_take_work(d->here) + state_take_work(d->next)) ||
            step == NO_INDEX)
            return false;
        VEC_PUSH(d->arena, steps, step);
        space_apply(d->space, d->here, step, d->successor);
        state_load(d->here, d->successor);
    }
    return true;
}

void dive_for_goals(Arena *arena, StateSpace *space, uint64_t work, Random *random,
                    GoalAnswer *answer, Budget *budget)
{
    const GroundTask *task = space->task;
    const Signals goal = task->goals[0].condition;
    Arena *scratch = arena_new(arena);
    bool *is_goal_fact = ARENA_ARRAY(scratch, bool, task->fact_count);
    for (uint32_t i = 0; i < goal.count && goal.items[i] < task->fact_count; i++)
        is_goal_fact[goal.items[i]] = true;
    Diver diver = {scratch,
                   space,
                   random,
                   space_new_state(scratch, space),
                   space_new_state(scratch, space),
                   ARENA_ARRAY(scratch, StateWord, space->word_count),
                   is_goal_fact};
    const uint64_t enough = budget->work_done + work;
    IndexVec steps = {0};
    bool has_arrived;
    do /* again only after coming at least half way */
        has_arrived = dive_once(&diver, &steps, budget);
    while (!has_arrived && 2 * steps.count > goal.count && budget->work_done < enough &&
           budget->reached == LIMIT_NONE);
    if (has_arrived)
        answer_offer(answer, task, &steps);
    arena_destroy(scratch);
}
