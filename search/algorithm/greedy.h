/* Lazy greedy best-first search with preferred operators, for goal 0 of a task. It
 * can be paused. */
#ifndef SEARCH_ALGORITHM_GREEDY_H
#define SEARCH_ALGORITHM_GREEDY_H

#include "search/algorithm/answer.h"
#include "search/heuristic/landmarks.h"

typedef struct Greedy Greedy;

/* With landmarks, which may be NULL, the search also heeds their count and the
 * novelty of states. */
Greedy *greedy_new(Arena *arena, StateSpace *space, Heuristic *heuristic,
                   const Landmarks *landmarks);

/* With FF and landmarks. */
Greedy *greedy_new_usual(Arena *arena, StateSpace *space, Budget *budget);

/* Like the given one, but without FF: it knows less, and sees many more states in the same time. */
Greedy *greedy_new_light(Arena *arena, const Greedy *usual, Budget *budget);

/* Like the given one, without landmarks. It follows each relaxed plan as far as that goes, and
 * so is quick to find long plans, though seldom short ones. */
Greedy *greedy_new_bold(Arena *arena, const Greedy *usual);

/* Until the budget is spent or the search is over, which it says by returning true: it has offered
 * a plan, rid of needless steps, or proved that there is none. */
bool greedy_run(Greedy *search, GoalAnswer *answer, Budget *budget);

#endif
