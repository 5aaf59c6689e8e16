#include "search/algorithm/portfolio.h"

#include "search/algorithm/astar.h"
#include "search/algorithm/greedy.h"

#define FIRST_TURN (WORK_PER_SECOND / 200)

void portfolio_find_any(Arena *arena, StateSpace *space, Answer *answer, Budget *budget)
{
    const GreedyGuidance guidance = {{heuristic_ff(arena, space->task, COSTS_UNIT, budget)}};
    greedy_run(greedy_new(arena, space, guidance), answer, budget);
}

static void give_turn(AStar *search, Answer *answer, Budget *budget, uint64_t work)
{
    Budget turn = budget_part(budget, work);
    astar_run(search, answer, &turn);
    budget_settle(budget, &turn);
    if (turn.reached == LIMIT_MEMORY)
        budget->reached = LIMIT_MEMORY;
}

void portfolio_find_optimal(Arena *arena, StateSpace *space, Answer *answer, Budget *budget)
{
    AStar *blind = astar_new(arena, space, (Guidance){.is_admissible = true, .weight = 1});
    give_turn(blind, answer, budget, FIRST_TURN);
    if (!answer_is_open(answer) || !budget_check(budget))
        return;
    Heuristic *lmcut = heuristic_lmcut(arena, space->task, COSTS_REAL, budget);
    AStar *informed = astar_new(arena, space, (Guidance){lmcut, true, true, 1});
    Greedy *greedy = greedy_new(
        arena, space, (GreedyGuidance){{heuristic_ff(arena, space->task, COSTS_UNIT, budget)}});
    for (uint64_t work = FIRST_TURN; answer_is_open(answer) && budget_check(budget);
         work += work / 2) {
        if (answer->result.status == PLAN_UNKNOWN) {
            Budget turn = budget_part(budget, work / 2);
            greedy_run(greedy, answer, &turn);
            budget_settle(budget, &turn);
        }
        const bool blind_leads = astar_frontier(blind) > astar_frontier(informed);
        give_turn(informed, answer, budget, blind_leads ? work / 4 : work);
        give_turn(blind, answer, budget, blind_leads ? work : work / 4);
    }
}
