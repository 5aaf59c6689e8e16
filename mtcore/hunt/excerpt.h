/* Small tasks cut from one that is too large to decide. Random cuts would leave no plan, so each is
 * a few steps from the middle of a plan, with little more than the objects that those steps name.
 */
#ifndef MTCORE_HUNT_EXCERPT_H
#define MTCORE_HUNT_EXCERPT_H

#include "base/random.h"
#include "search/planner.h"

/* For the whole goal or else a part of it; without steps if we find none soon. */
Plan excerpt_find_plan(Arena *arena, const PddlTask *task, Random *random, Budget *budget);

/* The plan must have steps. The goal is what the chosen ones achieve, or at times the task's own,
 * if that names no other object. */
const PddlTask *excerpt_of(Arena *arena, const PddlTask *task, const Plan *plan, Random *random);

#endif
