/* Choosing the states that follow-up problems start from. Every choice is in order of preference,
 * so a smaller one is the start of a larger one.
 *
 * In a compiled model only calls cost something, and none applies before the last has run to
 * completion. So with `stable_only`, states are chosen only where a step with a cost applies. */
#ifndef MTCORE_METAMORPHIC_SELECT_H
#define MTCORE_METAMORPHIC_SELECT_H

#include "pddl/plan.h"

typedef enum {
    SELECT_CHEAPER_PLAN, /* along the best plan that we find; without one, as SELECT_MUTANTS */
    SELECT_MUTANTS,      /* Algorithm 1 of the paper; then its three baselines */
    SELECT_BFS_FIRST,
    SELECT_BFS_RANDOM,
    SELECT_RANDOM_WALK,
    SELECTION_COUNT,
} Selection;

#define SELECTION_CHOICES "cheaper-plan|mutants|bfs-first|bfs-random|random-walk"

const char *selection_name(Arena *arena, Selection selection);

enum { GENERATED_STATES = 500, USUAL_FOLLOW_UPS = 4 }; /* as in the paper */

/* Numbers of steps after which to cut a valid plan: before its last step, where the least is left
 * to get wrong, and then ever finer between. Never all its steps, since the goal state would be no
 * test of the planner. */
IndexVec select_cuts(Arena *arena, const PddlTask *task, const Plan *plan, size_t count,
                     bool stable_only);

#endif
