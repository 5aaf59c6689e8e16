/* Blind search goes first, with a part of the work that preparing a heuristic would take. Pruning
 * by pairs of facts likewise waits until a first attempt of about its own cost has failed. */
#include "search/algorithm/portfolio.h"

#include "base/tunables.h"
#include "search/algorithm/astar.h"
#include "search/algorithm/race.h"
#include "search/algorithm/team.h"
#include "search/ground/ground.h"

enum {
    BLIND_WORK_PER_SIZE = 3,
    ROUNDS_BEFORE_PRUNING = 4,
    WORTH_A_RESTART = 90, /* fewer than so many percent of the operators are left after pruning */
};

static const Division for_a_plan = {PERCENT_BOLD, PERCENT_LIGHT, PERCENT_REFUTING, PERCENT_RACING};
static const Division for_a_decision = {.light = PERCENT_LIGHT_IN_DOUBT,
                                        .refuting = PERCENT_REFUTING_IN_DOUBT};

static uint64_t first_attempt(const GroundTask *task)
{
    const uint64_t pruning = task->operator_count * (10 + bits_word_count(task->fact_count));
    return WORK_FIRST_ATTEMPT + (pruning < WORK_PRUNING / 10 ? pruning : WORK_PRUNING / 10);
}

/* Takes at most a quarter of the work that is left. */
static const GroundTask *prune(Arena *arena, const GroundTask *task, Budget *budget)
{
    const uint64_t share = budget_part(budget, WORK_UNLIMITED).work_limit / PRUNING_SHARE;
    Budget part = budget_part(budget, share < WORK_PRUNING ? share : WORK_PRUNING);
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

static void find_or_refute(Arena *arena, const GroundTask *task, Division division,
                           GoalAnswer *answer, Budget *budget)
{
    Arena *first = arena_new(arena);
    StateSpace *space = space_new(first, task);
    if (!search_blindly(arena, space, 0, answer, budget) || answer->result.status == PLAN_FOUND)
        return;
    Team *team = team_new(first, space, division);
    uint64_t work = first_attempt(task);
    for (size_t round = 1; team_play_round(team, work, answer, budget); round++) {
        if (round > ROUNDS_BEFORE_PRUNING && !team_let_race(team, work, answer, budget))
            return;
        const GroundTask *pruned =
            round == ROUNDS_BEFORE_PRUNING ? prune(arena, task, budget) : task;
        if (is_worth_a_restart(task, pruned)) {
            arena_destroy(first);
            team = team_new(arena, space_new(arena, pruned), division);
        }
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
