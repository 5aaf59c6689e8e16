/* The scheduler of searches. Blind search goes first, with a part of the work that preparing a
 * heuristic would take. Pruning by pairs of facts likewise waits until a first attempt of about its
 * own cost has failed. Then the optimal search (race.h) has all the work, if its plan is wanted.
 *
 * For any plan, greedy searches take turns with projections that may show there is none, and with
 * the optimal search, which finds the short plans that a misleading relaxation hides. Each is made
 * when its turn first comes, and each round is half as long again as the last. The usual
 * greedy search gets about half of the work; a bold one, which carries out each relaxed plan as far
 * as that goes, and a light one, which sees many more states without FF, a fifth each. */
#include "search/algorithm/portfolio.h"

#include "base/tunables.h"
#include "search/algorithm/astar.h"
#include "search/algorithm/greedy.h"
#include "search/algorithm/race.h"
#include "search/ground/ground.h"
#include "search/heuristic/pattern/refute.h"

enum {
    BLIND_WORK_PER_SIZE = 3,
    ROUNDS_BEFORE_PRUNING = 4,
    WORTH_A_RESTART = 90, /* fewer than so many percent of the operators are left after pruning */
};

typedef enum { GREEDY_USUAL, GREEDY_BOLD, GREEDY_LIGHT, GREEDY_COUNT } GreedyKind;

/* In percent of a round's work. */
typedef struct {
    uint64_t greedy[GREEDY_COUNT], refuting, racing;
} Shares;

typedef struct {
    Arena *arena;
    StateSpace *space;
    Greedy *greedy[GREEDY_COUNT];
    Refuter *refuter;
    Race *race;
    uint64_t granted_to_race;
} Portfolio;

static const Shares for_a_plan = {
    {100, PERCENT_BOLD, PERCENT_LIGHT}, PERCENT_REFUTING, PERCENT_RACING};
static const Shares for_a_decision = {{100, 0, PERCENT_LIGHT_IN_DOUBT}, PERCENT_REFUTING_IN_DOUBT};

static uint64_t first_attempt(const GroundTask *task)
{
    const uint64_t pruning = task->operator_count * (10 + bits_word_count(task->fact_count));
    return WORK_FIRST_ATTEMPT + (pruning < WORK_PRUNING / 10 ? pruning : WORK_PRUNING / 10);
}

/* Takes at most a quarter of the work that is left. */
static const GroundTask *prune(Arena *arena, const GroundTask *task, Budget *budget)
{
    const uint64_t share = budget_part(budget, WORK_UNLIMITED).work_limit / PRUNING_SHARE;
    Budget part = budget_part(budget, MIN(share, WORK_PRUNING));
    const GroundTask *pruned = ground_task_pruned(arena, task, &part);
    budget_settle(budget, &part);
    return pruned;
}

/* True if there is more to do. */
static bool search_blindly(Arena *arena, StateSpace *space, uint64_t work, GoalAnswer *answer,
                           Budget *budget)
{
    Arena *scratch = arena_new(arena);
    Budget part = budget_part(budget, work + BLIND_WORK_PER_SIZE * task_size(space->task));
    astar_run(astar_new(scratch, space, BLIND_GUIDANCE), answer, &part);
    arena_destroy(scratch);
    budget_settle(budget, &part);
    return answer_is_open(answer) && budget_check(budget);
}

void portfolio_find_optimal(Arena *arena, const GroundTask *task, GoalAnswer *answer,
                            Budget *budget)
{
    StateSpace *space = space_new(arena, task);
    if (!search_blindly(arena, space, first_attempt(task), answer, budget))
        return;
    const GroundTask *pruned = prune(arena, task, budget);
    Race *race = race_new(arena, pruned == task ? space : space_new(arena, pruned), true, answer);
    do
        race_take_turn(race, budget);
    while (answer_is_open(answer) && budget_check(budget));
}

static bool is_worth_a_restart(const GroundTask *task, const GroundTask *pruned)
{
    return 100 * pruned->operator_count < WORTH_A_RESTART * task->operator_count;
}

static bool is_undecided(const GoalAnswer *answer, Budget *budget)
{
    return answer->result.status == PLAN_UNKNOWN && budget_check(budget);
}

/* Both are true if there is more to do. */
static bool search_greedily(Portfolio *all, GreedyKind kind, uint64_t work, GoalAnswer *answer,
                            Budget *budget)
{
    Greedy **search = &all->greedy[kind], *usual = all->greedy[GREEDY_USUAL];
    if (!*search)
        *search = kind == GREEDY_USUAL  ? greedy_new_usual(all->arena, all->space, budget)
                  : kind == GREEDY_BOLD ? greedy_new_bold(all->arena, usual)
                                        : greedy_new_light(all->arena, usual, budget);
    Budget part = budget_part(budget, work);
    const bool is_over = greedy_run(*search, answer, &part);
    if (part.reached == LIMIT_MEMORY)
        budget->reached = LIMIT_MEMORY;
    budget_settle(budget, &part);
    return !is_over && budget_check(budget);
}

static bool play_round(Portfolio *all, const Shares *shares, uint64_t work, bool may_race,
                       GoalAnswer *answer, Budget *budget)
{
    for (GreedyKind kind = 0; kind < GREEDY_COUNT; kind++) {
        const uint64_t turn = kind == GREEDY_USUAL ? work : work / 100 * shares->greedy[kind];
        if (shares->greedy[kind] > 0 && !search_greedily(all, kind, turn, answer, budget))
            return false;
    }
    all->refuter = all->refuter ? all->refuter : refuter_new(all->arena, all->space);
    if (refuter_run(all->refuter, work / 100 * shares->refuting, budget))
        answer_raise_bound(answer, COST_INFINITE);
    if (may_race && shares->racing > 0 && is_undecided(answer, budget)) {
        all->race = all->race ? all->race : race_new(all->arena, all->space, false, answer);
        all->granted_to_race += work / 100 * shares->racing; /* a turn that ran over is paid back */
        while (race_work(all->race) < all->granted_to_race && is_undecided(answer, budget))
            race_take_turn(all->race, budget);
    }
    return is_undecided(answer, budget);
}

static void find_or_refute(Arena *arena, const GroundTask *task, const Shares *shares,
                           GoalAnswer *answer, Budget *budget)
{
    Portfolio all = {arena_new(arena)};
    all.space = space_new(all.arena, task);
    if (!search_blindly(arena, all.space, 0, answer, budget) || answer->result.status == PLAN_FOUND)
        return;
    uint64_t work = first_attempt(task);
    for (size_t round = 1;
         play_round(&all, shares, work, round > ROUNDS_BEFORE_PRUNING, answer, budget); round++) {
        const GroundTask *pruned =
            round == ROUNDS_BEFORE_PRUNING ? prune(arena, task, budget) : task;
        if (is_worth_a_restart(task, pruned)) {
            arena_destroy(all.arena);
            all = (Portfolio){arena, space_new(arena, pruned)};
        }
        work += work / 2;
    }
}

void portfolio_find_any(Arena *arena, const GroundTask *task, GoalAnswer *answer, Budget *budget)
{
    find_or_refute(arena, task, &for_a_plan, answer, budget);
}

void portfolio_decide(Arena *arena, const GroundTask *task, GoalAnswer *answer, Budget *budget)
{
    find_or_refute(arena, task, &for_a_decision, answer, budget);
}
