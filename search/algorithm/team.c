/* A member is only made when its turn comes. */
#include "search/algorithm/team.h"

#include "search/algorithm/greedy.h"
#include "search/algorithm/race.h"
#include "search/pattern/refute.h"

struct Team {
    Arena *arena;
    StateSpace *space;
    Division division;
    Greedy *usual, *bold, *light;
    Refuter *refuter;
    Race *race;
    uint64_t granted_to_race;
};

Team *team_new(Arena *arena, StateSpace *space, Division division)
{
    Team *team = ARENA_NEW(arena, Team);
    *team = (Team){arena, space, division};
    return team;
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

static bool is_undecided(const GoalAnswer *answer, Budget *budget)
{
    return answer->result.status == PLAN_UNKNOWN && budget_check(budget);
}

bool team_play_round(Team *team, uint64_t work, GoalAnswer *answer, Budget *budget)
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

/* A turn that runs over is taken off the next round's share. */
bool team_let_race(Team *team, uint64_t work, GoalAnswer *answer, Budget *budget)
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
