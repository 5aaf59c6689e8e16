/* No shortest test meets what a system keeps beyond its model, so some long walks are added. Each
 * stands alone, with its own key and counts, so that an edit of the model leaves alone those that
 * it does not touch. */
#include "base/hash.h"
#include "base/tunables.h"
#include "testgen/cover/criteria.h"
#include "testgen/walk/growth.h"
#include "testgen/walk/walker.h"

enum {
    MOST_SCENARIOS = 40, /* if they end early */
    LENGTH = 120,
    LEAST_CALLS = 480,    /* in all */
    CALLS_PER_ITEM = 110, /* of the largest collection, to fill and drain it many times */
    MOST_CALLS = 1800,    /* which keeps a suite small enough to commit */
    SMALL_CAPACITY = 4,
    COUNT_BITS = 18,
};

static void add_scenario(Targets *all, size_t number, const Steps *steps)
{
    const Goals anywhere = goals_of(all->arena, goal_new(GOAL_ENABLED, NULL, NO_INDEX, NULL));
    Target *added = target_add(all, NOWHERE, anywhere, "scenario %zu", number);
    added->is_scenario = true;
    for (size_t i = 0; i < steps->count; i++)
        VEC_PUSH(all->arena, &added->calls,
                 call_copy(all->arena, all->model, &steps->items[i].call));
}

/* Where there is little to fill, calls are better spent on combinations. */
static WalkStyle style_of(size_t number, size_t capacity)
{
    const bool is_calm =
        capacity <= 1 ? number % 4 != 0 : capacity <= SMALL_CAPACITY && number % 3 == 0;
    return is_calm ? WALK_CALM : number == 1 ? WALK_OPENING : WALK_SWARM;
}

static void add_scenarios(Targets *all, Walker *walker, Arena *scratch)
{
    const size_t capacity = model_capacity(all->model);
    const size_t wanted = LEAST_CALLS + CALLS_PER_ITEM * capacity;
    size_t left = MIN(wanted, MOST_CALLS);
    /* One step of dear calls can take more than a scenario's work. */
    Budget whole = budget_part(all->budget, MOST_SCENARIOS * WORK_PER_SCENARIO);
    for (size_t number = 1; number <= MOST_SCENARIOS && left >= LENGTH && budget_check(&whole);
         number++) {
        const WalkOptions options = {hash_mix(all->seed, number), LENGTH, capacity,
                                     style_of(number, capacity)};
        Budget budget = budget_part(&whole, WORK_PER_SCENARIO);
        FeatureCounts counts = feature_counts_new(scratch, COUNT_BITS);
        counts.share = options.style == WALK_CALM ? number : 0;
        Steps steps = {0};
        walker_extend(walker, scratch, &options, &counts, &budget, &steps);
        budget_settle(&whole, &budget);
        if (steps.count > 0)
            add_scenario(all, number, &steps);
        left -= steps.count;
        arena_clear(scratch);
    }
    budget_settle(all->budget, &whole);
}

void cover_scenarios(Targets *all)
{
    Arena *arena = arena_new(all->arena);
    const Outcome reset = interp_reset(interp_new(arena, all->model), arena);
    if (reset.kind == OUTCOME_TAKEN)
        add_scenarios(all, walker_new(arena, all->model, reset.state), arena_new(arena));
    arena_destroy(arena);
}
