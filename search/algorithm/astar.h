/* A* with reopening, for goal 0 of a task. It can be paused, and go on with a better heuristic. */
#ifndef SEARCH_ALGORITHM_ASTAR_H
#define SEARCH_ALGORITHM_ASTAR_H

#include "base/random.h"
#include "search/algorithm/answer.h"
#include "search/heuristic/heuristic.h"
#include "search/prune/stubborn.h"

typedef struct AStar AStar;

typedef struct {
    Heuristic *heuristic; /* NULL for blind search, which then keeps no estimates */
    bool is_admissible;
    bool is_costly; /* if admissible too, a state is only evaluated when its turn has come */
    Cost weight;    /* of the estimate; 1 for an optimal plan */
} Guidance;

#define BLIND_GUIDANCE ((Guidance){.is_admissible = true, .weight = 1})

AStar *astar_new(Arena *arena, StateSpace *space, Guidance guidance);

/* Until the budget is spent or the search is over, which it says by returning true. It is over when
 * nothing left could lead to a cheaper plan than the answer has, wherever that came from. */
bool astar_run(AStar *search, GoalAnswer *answer, Budget *budget);

/* From now on. It may be NULL. */
void astar_prune_with(AStar *search, Stubborn *stubborn);

/* Both heuristics must be admissible. Waiting states are evaluated anew when their turn comes. */
void astar_improve_guidance(AStar *search, Guidance guidance);

/* The facts of one of the states that were stored lately. The search must have run. */
const Fact *astar_sample(AStar *search, Arena *arena, Random *random);

/* The least estimated total cost of a waiting state: how far this search has come. */
Cost astar_frontier(const AStar *search);

#endif
