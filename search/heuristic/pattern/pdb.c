/* Pattern databases as a heuristic by itself. With no search to take sample states from, they are
 * built for the ends of random walks. */
#include "base/random.h"
#include "base/tunables.h"
#include "search/heuristic/pattern/collection.h"

static Samples walk_at_random(Arena *arena, StateSpace *space, Budget *budget)
{
    enum { MEAN_WALK = 25 };
    Random random = random_new(0, 1);
    StateView *state = space_new_state(arena, space);
    StateWord *successor = ARENA_ARRAY(arena, StateWord, space->word_count);
    Samples samples = {0};
    while (samples.count < COLLECTION_SAMPLES && budget_spend(budget, state_take_work(state))) {
        const IndexVec *applicable = space_applicable(space, state);
        if (applicable->count > 0 && random_below(&random, MEAN_WALK) > 0) {
            const Index chosen = applicable->items[random_below(&random, applicable->count)];
            space_apply(space, state, chosen, successor);
            state_load(state, successor);
        } else {
            VEC_PUSH(arena, &samples,
                     ARENA_COPY(arena, Fact, state->facts, space->task->variable_count));
            state_load(state, space->initial);
        }
    }
    return samples;
}

Heuristic *heuristic_pdb(Arena *arena, const GroundTask *task, CostModel costs, Budget *budget)
{
    StateSpace *space = space_new(arena, task);
    Collection *c = collection_new(arena, space, costs);
    const Samples samples = walk_at_random(arena, space, budget);
    collection_improve(c, &samples, WORK_FIRST_PATTERNS, budget);
    return collection_improve(c, &samples, WORK_MORE_PATTERNS, budget);
}
