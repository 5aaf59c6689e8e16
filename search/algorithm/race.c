/* Two A* searches race. One starts blind, and as it gets hard spends about half its work on ever
 * larger pattern databases. The other uses LM-cut. The one that trails gets as much work as the
 * leader needed to pass it, and beyond that only a small share. A greedy search has a share too
 * until there is a plan: with a good one, the last layer of A* need not be searched. Half of that
 * share goes into showing that there is none. */
#include "search/algorithm/race.h"

#include "base/tunables.h"
#include "search/algorithm/astar.h"
#include "search/algorithm/dive.h"
#include "search/algorithm/greedy.h"
#include "search/heuristic/pattern/collection.h"
#include "search/heuristic/pattern/refute.h"

enum { TURNS_PER_DOUBLING = 16, ROUND_GROWTH = 4 };

typedef struct {
    Cost frontier;
    uint64_t spent;
} Milestone;

typedef struct {
    Arena *arena;   /* its own; NULL once it has left the race */
    uint64_t share; /* the least that it gets */
    AStar *astar;
    Greedy *greedy;
    Refuter *refuter; /* goes with the greedy search */
    uint64_t spent;
    VEC(Milestone) milestones;
} Runner;

struct Race {
    StateSpace *space;
    GoalAnswer *answer;
    Runner abstract, landmarks, greedy;
    Collection *patterns;
    uint64_t spent_on_patterns;
    uint64_t next_improvement; /* is due when the search itself has spent this much */
    Random random, dive_random;
};

static Cost frontier_of(const Runner *runner)
{
    return runner->milestones.count > 0 ? VEC_LAST(&runner->milestones).frontier : 0;
}

static uint64_t work_to_pass(const Runner *leader, Cost frontier)
{
    size_t at = leader->milestones.count - 1;
    while (at > 0 && leader->milestones.items[at - 1].frontier > frontier)
        at--;
    return leader->milestones.items[at].spent;
}

static Runner *better_placed(Runner *a, Runner *b)
{
    if (frontier_of(a) == frontier_of(b))
        return a->spent <= b->spent ? a : b;
    Runner *leader = frontier_of(a) > frontier_of(b) ? a : b, *trailer = leader == a ? b : a;
    const bool deserves_more = trailer->spent < work_to_pass(leader, frontier_of(trailer)) ||
                               trailer->spent < leader->spent / trailer->share;
    return deserves_more ? trailer : leader;
}

static Runner *next_runner(Race *race)
{
    const uint64_t on_proofs = race->abstract.spent + race->landmarks.spent;
    const uint64_t head_start =
        on_proofs / 3 < WORK_GREEDY_HEAD_START ? on_proofs / 3 : WORK_GREEDY_HEAD_START;
    if (race->greedy.arena && race->greedy.spent < head_start + on_proofs / race->greedy.share)
        return &race->greedy;
    return race->abstract.arena ? better_placed(&race->landmarks, &race->abstract)
                                : &race->landmarks;
}

static void improve_patterns(Race *race, uint64_t work, Budget *budget)
{
    Runner *runner = &race->abstract;
    if (!race->patterns) {
        race->patterns = collection_new(runner->arena, race->space, COSTS_REAL);
        astar_prune_with(runner->astar, stubborn_new(runner->arena, race->space->task));
    }
    Arena *scratch = arena_new(runner->arena);
    Samples samples = {0};
    while (samples.count < COLLECTION_SAMPLES)
        VEC_PUSH(scratch, &samples, astar_sample(runner->astar, scratch, &race->random));
    Heuristic *heuristic = collection_improve(race->patterns, &samples, work, budget);
    astar_improve_guidance(runner->astar,
                           (Guidance){heuristic, .is_admissible = true, .weight = 1});
    answer_raise_bound(race->answer,
                       heuristic->estimate(heuristic, space_new_state(scratch, race->space)));
    arena_destroy(scratch);
}

/* What a runner needs before its next turn, if anything. This is not cut short to fit a turn. */
static void prepare(Race *race, Runner *runner, Budget *budget)
{
    const uint64_t on_search = runner->spent - race->spent_on_patterns;
    if (runner == &race->greedy && !runner->greedy) {
        runner->greedy = greedy_new_usual(runner->arena, race->space, budget);
    } else if (runner == &race->greedy && !runner->refuter) {
        runner->refuter = refuter_new(runner->arena, race->space);
    } else if (runner == &race->landmarks && !runner->astar) {
        Heuristic *lmcut = heuristic_lmcut(runner->arena, race->space->task, COSTS_REAL, budget);
        runner->astar = astar_new(runner->arena, race->space, (Guidance){lmcut, true, true, 1});
        astar_prune_with(runner->astar, stubborn_new(runner->arena, race->space->task));
    } else if (runner == &race->abstract && on_search > race->next_improvement) {
        dive_for_goals(runner->arena, race->space, on_search / DIVE_SHARE, &race->dive_random,
                       race->answer, budget);
        improve_patterns(race, on_search < WORK_EAGER_PATTERNS ? 2 * on_search : on_search, budget);
        race->spent_on_patterns += budget->work_done;
        race->next_improvement = ROUND_GROWTH * on_search;
    }
}

static void retire(Runner *runner)
{
    arena_destroy(runner->arena);
    *runner = (Runner){.spent = runner->spent};
}

/* Nearly all memory goes to the search with pattern databases. If that trails it can be spared. */
static void make_room(Race *race, Budget *whole)
{
    if (race->abstract.arena && frontier_of(&race->abstract) < frontier_of(&race->landmarks))
        retire(&race->abstract);
    else
        whole->reached = LIMIT_MEMORY;
}

static void run(Race *race, Runner *runner, uint64_t work, Budget *budget)
{
    if (runner->refuter && refuter_run(runner->refuter, work, budget))
        answer_raise_bound(race->answer, COST_INFINITE);
    Budget turn = budget_part(budget, work);
    if (runner->greedy)
        greedy_run(runner->greedy, race->answer, &turn);
    else
        astar_run(runner->astar, race->answer, &turn);
    budget->work_done += turn.work_done;
    if (turn.reached == LIMIT_MEMORY)
        budget->reached = LIMIT_MEMORY;
}

static void give_turn(Race *race, Runner *runner, uint64_t work, Budget *whole)
{
    Budget budget = budget_part(whole, WORK_UNLIMITED);
    if (runner->spent > 0 || task_fits_search(race->space->task, &budget)) {
        prepare(race, runner, &budget);
        run(race, runner, work, &budget);
    }
    runner->spent += budget.work_done;
    if (runner->astar && astar_frontier(runner->astar) > frontier_of(runner))
        VEC_PUSH(runner->arena, &runner->milestones,
                 (Milestone){astar_frontier(runner->astar), runner->spent});
    if (race->greedy.arena && race->answer->result.status != PLAN_UNKNOWN)
        retire(&race->greedy);
    if (budget.reached == LIMIT_MEMORY)
        make_room(race, whole);
    budget_settle(whole, &budget);
}

Race *race_new(Arena *arena, StateSpace *space, bool with_greedy, GoalAnswer *answer)
{
    Race *race = ARENA_NEW(arena, Race);
    *race = (Race){.space = space,
                   .answer = answer,
                   .abstract = {arena_new(arena), PATTERN_SHARE},
                   .landmarks = {arena_new(arena), LANDMARK_SHARE},
                   .greedy = {with_greedy ? arena_new(arena) : NULL, GREEDY_SHARE},
                   .random = random_new(0, 0),
                   .dive_random = random_new(0, 1)};
    race->abstract.astar = astar_new(race->abstract.arena, space, BLIND_GUIDANCE);
    return race;
}

uint64_t race_work(const Race *race)
{
    return race->abstract.spent + race->landmarks.spent + race->greedy.spent;
}

void race_take_turn(Race *race, Budget *budget)
{
    Runner *runner = race_work(race) == 0 ? &race->abstract : next_runner(race);
    give_turn(race, runner, WORK_SHORTEST_TURN + runner->spent / TURNS_PER_DOUBLING, budget);
}
