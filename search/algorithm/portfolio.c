/* A first attempt gets about as much work as pruning the task by pairs of facts would take. Only if
 * that fails is the task pruned, and searched in earnest. */
#include "search/algorithm/portfolio.h"

#include "search/algorithm/astar.h"
#include "search/algorithm/greedy.h"
#include "search/algorithm/race.h"
#include "search/ground/ground.h"
#include "search/pattern/refute.h"

#define SHORTEST_ATTEMPT (WORK_PER_SECOND / 1000)
#define LONGEST_PRUNING WORK_PER_SECOND
enum { WORTH_A_RESTART = 90 }; /* percent of the operators, or fewer, are left after pruning */

/* How the work is divided where any plan will do, in percent of the usual greedy search's. */
typedef struct {
    uint64_t first_attempt; /* of the usual length */
    uint64_t light, refuting;
} Division;

static const Division for_a_plan = {.first_attempt = 1500, .light = 50, .refuting = 6};
static const Division for_a_decision = {.first_attempt = 200, .light = 50, .refuting = 250};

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

void portfolio_find_optimal(Arena *arena, const GroundTask *task, Answer *answer, Budget *budget)
{
    StateSpace *space = space_new(arena, task);
    Arena *scratch = arena_new(arena);
    Budget part = budget_part(budget, first_attempt(task));
    astar_run(astar_new(scratch, space, BLIND_GUIDANCE), answer, &part);
    arena_destroy(scratch);
    budget_settle(budget, &part);
    if (!answer_is_open(answer) || !budget_check(budget))
        return;
    const GroundTask *pruned = prune(arena, task, budget);
    race_run(arena, pruned == task ? space : space_new(arena, pruned), answer, budget);
}

/* True if there is more to do. */
static bool search_greedily(Greedy *search, uint64_t work, Answer *answer, Budget *budget)
{
    Budget part = budget_part(budget, work);
    const bool is_over = greedy_run(search, answer, &part);
    if (part.reached == LIMIT_MEMORY)
        budget->reached = LIMIT_MEMORY;
    budget_settle(budget, &part);
    return !is_over && budget_check(budget);
}

/* Two greedy searches, in turns with projections that may show there is no plan. */
static void find_or_refute(Arena *arena, const GroundTask *task, Division division, Answer *answer,
                           Budget *budget)
{
    StateSpace *space = space_new(arena, task);
    Greedy *search = greedy_new_usual(arena, space, budget);
    uint64_t work = first_attempt(task) / 100 * division.first_attempt;
    if (!search_greedily(search, work, answer, budget))
        return;
    const GroundTask *pruned = prune(arena, task, budget);
    if (100 * pruned->operator_count <= WORTH_A_RESTART * task->operator_count) {
        space = space_new(arena, pruned);
        search = greedy_new_usual(arena, space, budget);
    }
    Greedy *light = greedy_new_light(arena, search, budget);
    Refuter *refuter = refuter_new(arena, space);
    do {
        work += work / 2;
        if (refuter_run(refuter, work / 100 * division.refuting, budget))
            answer_raise_bound(answer, COST_INFINITE);
    } while (answer_is_open(answer) &&
             search_greedily(light, work / 100 * division.light, answer, budget) &&
             search_greedily(search, work, answer, budget));
}

void portfolio_find_any(Arena *arena, const GroundTask *task, Answer *answer, Budget *budget)
{
    find_or_refute(arena, task, for_a_plan, answer, budget);
}

void portfolio_decide(Arena *arena, const GroundTask *task, Answer *answer, Budget *budget)
{
    find_or_refute(arena, task, for_a_decision, answer, budget);
}
