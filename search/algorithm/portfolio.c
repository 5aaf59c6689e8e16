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
    uint64_t bold, light, refuting, racing;
} Division;

static const Division for_a_plan = {.bold = 70, .light = 35, .refuting = 4, .racing = 25};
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
    Race *race = race_new(arena, pruned == task ? space : space_new(arena, pruned), true, answer);
    do
        race_take_turn(race, budget);
    while (answer_is_open(answer) && budget_check(budget));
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

/* Greedy searches take turns with projections that may show there is no plan, and with the optimal
 * search, which finds the short plans that a misleading relaxation hides. A member is only made
 * when its turn comes. */
typedef struct {
    Arena *arena; /* its own */
    StateSpace *space;
    Division division;
    Greedy *usual, *bold, *light;
    Refuter *refuter;
    Race *race;
    uint64_t granted_to_race;
} Team;

static Team team_new(Arena *parent, const GroundTask *task, Division division)
{
    Arena *arena = arena_new(parent);
    return (Team){arena, space_new(arena, task), division};
}

static bool is_undecided(const GoalAnswer *answer, Budget *budget)
{
    return answer->result.status == PLAN_UNKNOWN && budget_check(budget);
}

/* True if there is more to do. */
static bool play_round(Team *team, uint64_t work, GoalAnswer *answer, Budget *budget)
{
    if (!team->usual)
        team->usual = greedy_new_usual(team->arena, team->space, budget);
    if (!search_greedily(team->usual, work, answer, budget))
        return false;
    if (!team->bold && team->division.bold > 0)
        team->bold = greedy_new_bold(team->arena, team->usual);
    if (team->bold &&
        !search_greedily(team->bold, work / 100 * team->division.bold, answer, budget))
        return false;
    if (!team->light)
        team->light = greedy_new_light(team->arena, team->usual, budget);
    if (!search_greedily(team->light, work / 100 * team->division.light, answer, budget))
        return false;
    if (!team->refuter)
        team->refuter = refuter_new(team->arena, team->space);
    if (refuter_run(team->refuter, work / 100 * team->division.refuting, budget))
        answer_raise_bound(answer, COST_INFINITE);
    return is_undecided(answer, budget);
}

/* A turn that runs over is taken off the next round's share. True if there is more to do. */
static bool let_race(Team *team, uint64_t work, GoalAnswer *answer, Budget *budget)
{
    if (team->division.racing == 0)
        return true;
    if (!team->race)
        team->race = race_new(team->arena, team->space, false, answer);
    team->granted_to_race += work / 100 * team->division.racing;
    while (race_work(team->race) < team->granted_to_race && is_undecided(answer, budget))
        race_take_turn(team->race, budget);
    return is_undecided(answer, budget);
}

static void restart_if_pruned(Arena *arena, Team *team, Budget *budget)
{
    const GroundTask *task = team->space->task, *pruned = prune(arena, task, budget);
    if (100 * pruned->operator_count >= WORTH_A_RESTART * task->operator_count)
        return;
    arena_destroy(team->arena);
    *team = team_new(arena, pruned, team->division);
}

static void find_or_refute(Arena *arena, const GroundTask *task, Division division,
                           GoalAnswer *answer, Budget *budget)
{
    Team team = team_new(arena, task, division);
    if (!search_blindly(arena, team.space, 0, answer, budget) ||
        answer->result.status == PLAN_FOUND)
        return;
    uint64_t work = first_attempt(task);
    for (size_t round = 1; play_round(&team, work, answer, budget); round++) {
        if (round == ROUNDS_BEFORE_PRUNING)
            restart_if_pruned(arena, &team, budget);
        else if (round > ROUNDS_BEFORE_PRUNING && !let_race(&team, work, answer, budget))
            return;
        work += work / 2;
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
