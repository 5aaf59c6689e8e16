/* The optimal search for hard tasks, which finds out as it goes which heuristic suits them. */
#ifndef SEARCH_ALGORITHM_RACE_H
#define SEARCH_ALGORITHM_RACE_H

#include "search/algorithm/answer.h"

typedef struct Race Race;

/* For goal 0. Leave out the greedy search if another is looking for any plan. */
Race *race_new(Arena *arena, StateSpace *space, bool with_greedy, GoalAnswer *answer);

/* One of the searches goes on for a while, which is longer the older the race is. */
void race_take_turn(Race *race, Budget *budget);

/* Of all turns so far. */
uint64_t race_work(const Race *race);

#endif
