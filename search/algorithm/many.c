#include "search/algorithm/many.h"

#include "search/algorithm/portfolio.h"
#include "search/algorithm/sweep.h"
#include "search/ground/ground.h"

#define EXPLORATION_WORK WORK_PER_SECOND
#define FINDING_WORK (WORK_PER_SECOND / 4)
#define PROVING_WORK (2 * WORK_PER_SECOND)

static size_t explore(Arena *arena, const GroundTask *task, Answer *answers, Budget *budget)
{
    Arena *scratch = arena_new(arena);
    Sweep *sweep = sweep_new(scratch, space_new(scratch, task), answers);
    Budget part = budget_part(budget, EXPLORATION_WORK);
    const size_t open_count = sweep_run(sweep, &part);
    for (size_t goal = 0; goal < task->goal_count; goal++)
        answers[goal].result.statistics = sweep_statistics(sweep);
    arena_destroy(scratch);
    budget_settle(budget, &part);
    return open_count;
}

void many_solve(Arena *arena, const GroundTask *task, Answer *answers, Budget *budget)
{
    const size_t open_count = explore(arena, task, answers, budget);
    for (Index goal = 0; open_count > 0 && goal < task->goal_count && budget_check(budget);
         goal++) {
        Answer *answer = &answers[goal];
        if (!answer_is_open(answer))
            continue;
        Arena *scratch = arena_new(arena);
        StateSpace *space = space_new(scratch, ground_task_relevant(scratch, task, &goal, 1));
        Budget finding = budget_part(budget, FINDING_WORK);
        if (answer->result.status == PLAN_UNKNOWN)
            portfolio_find_any(scratch, space, answer, &finding);
        Budget proving = budget_part(budget, PROVING_WORK / open_count);
        if (answer_is_open(answer) && !answer->options->fast)
            portfolio_find_optimal(scratch, space, answer, &proving);
        arena_destroy(scratch);
        budget_settle(budget, &finding);
        budget_settle(budget, &proving);
    }
}
