/* Our own attempt to beat a plan. */
#ifndef MTCORE_METAMORPHIC_CHEAPER_H
#define MTCORE_METAMORPHIC_CHEAPER_H

#include "search/planner.h"

/* The cheapest plan that about so much work finds, which may be `given` itself, and whether it is
 * proved optimal. `given` is valid, with its true cost. It is PLAN_BROKEN if that plan refutes what
 * our own planner claims to have proved. */
PlanResult cheaper_plan_find(Arena *arena, const PddlTask *task, const Plan *given, uint64_t work,
                             Budget *budget);

#endif
