/* The search for any plan to goal 0. Greedy searches take turns with projections that may show
 * there is none, and with the optimal search, which finds the short plans that a misleading
 * relaxation hides. */
#ifndef SEARCH_ALGORITHM_TEAM_H
#define SEARCH_ALGORITHM_TEAM_H

#include "search/algorithm/answer.h"

/* The work of each member, in percent of the usual greedy search's. */
typedef struct {
    uint64_t bold, light, refuting, racing;
} Division;

typedef struct Team Team;

Team *team_new(Arena *arena, StateSpace *space, Division division);

/* The usual search gets `work`. Both are true if there is more to do. */
bool team_play_round(Team *team, uint64_t work, GoalAnswer *answer, Budget *budget);
bool team_let_race(Team *team, uint64_t work, GoalAnswer *answer, Budget *budget);

#endif
