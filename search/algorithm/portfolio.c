/* Blind search goes first, with a part of the work that preparing a heuristic would take. Pruning
 * by pairs of facts likewise waits until a first attempt of about its own cost has failed. */
#include "search/algorithm/portfolio.h"

#include "search/algorithm/astar.h"
#include "search/algorithm/greedy.h"
#include "search/algorithm/race.h"
#include "search/ground/ground.h"
#include "search/pattern/refute.h"

#define SHORTEST_ATTEMPT (WORK_PER_SECOND / 1000)
#define LONGEST_PRUNING WORK_PER_SECOND
enum {
    BLIND_WORK_PER_SIZE = 3,
    ROUNDS_BEFORE_PRUNING = 4,
    WORTH_A_RESTART = 90, /* fewer than so many percent of the operators are left after pruning */
};

/* How the work is divided where any plan will do, in percent of the usual greedy search's. */
typedef struct {
    uint64_t light, refuting;
} Division;

static const Division for_a_plan = {.light = 40, .refuting = 6};
static const Division for_a_decision = {.light = 50, .refuting = 250};

static uint64_t first_attempt(const GroundTask *task)
{
    const uint64_t pruning = task->operator_count * (10 + bits_word_count(task->fact_count));
    return SHORTEST_ATTEMPT + (pruning < LONGEST_PRUNING / 10 ? pruning : LONGEST_PRUNING / 10);
}

/* Takes at most a quarter of the work that is left. */
static const GroundTask *prune(Arena *arena, const GroundTask *task, Budget *budget)
{
    const uint64_t share = budget_part(budget, WORK_UNLIMITED).work_limit / 4;
    Budget part = budget_part(budget, share < LONGEST_PRUNING ? share : LONGEST_PRUNING);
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
    race_run(arena, pruned == task ? space : space_new(arena, pruned), answer, budget);
}

/* True if there is more to do. */
static bool search_greedily(Greedy *search, uint64_t work, GoalAnswer *answer, Budget *budget)
{
    Budget part = budget_part(budget, work);
    const bool is_over = greedy_run(search, answer, &part);
    if (part.reached == LIMIT_MEMORY)
        budget->reached = LIMIT_MEMORY;
    budget_settle(budget, &part);
    return !is_over && budget_check(budget);
}

/* Two greedy searches, which take turns with projections that may show there is no plan. */
typedef struct {
    StateSpace *space;
    Greedy *usual, *light;
    Refuter *refuter;
} Team;

/* True if there is more to do. A member is only made when its turn comes. */
static bool play_round(Arena *arena, Team *team, Division division, uint64_t work,
                       GoalAnswer *answer, Budget *budget)
{
    if (!team->usual)
        team->usual = greedy_new_usual(arena, team->space, budget);
    if (!search_greedily(team->usual, work, answer, budget))
        return false;
    if (!team->light)
        team->light = greedy_new_light(arena, team->usual, budget);
    if (!search_greedily(team->light, work / 100 * division.light, answer, budget))
        return false;
    if (!team->refuter)
        team->refuter = refuter_new(arena, team->space);
    if (refuter_run(team->refuter, work / 100 * division.refuting, budget))
        answer_raise_bound(answer, COST_INFINITE);
    return answer_is_open(answer) && budget_check(budget);
}

static void find_or_refute(Arena *arena, const GroundTask *task, Division division,
                           GoalAnswer *answer, Budget *budget)
{
    Team team = {space_new(arena, task)};
    if (!search_blindly(arena, team.space, 0, answer, budget) ||
        answer->result.status == PLAN_FOUND)
        return;
    uint64_t work = first_attempt(task);
    for (size_t round = 1; play_round(arena, &team, division, work, answer, budget); round++) {
        work += work / 2;
        const GroundTask *pruned =
            round == ROUNDS_BEFORE_PRUNING ? prune(arena, task, budget) : task;
        if (100 * pruned->operator_count < WORTH_A_RESTART * task->operator_count)
            team = (Team){space_new(arena, pruned)};
    }
}

void portfolio_find_any(Arena *arena, const GroundTask *task, GoalAnswer *answer, Budget *budget)
{
    find_or_refute(arena, task, for_a_plan, answer, budget);
}

void portfolio_decide(Arena *arena, const GroundTask *task, GoalAnswer *answer, Budget *budget)
{
    find_or_refute(arena, task, for_a_decision, answer, budget);
}
