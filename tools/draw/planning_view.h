/* Graphplan's levels and mutexes, with the plan highlighted. */
#ifndef TOOLS_DRAW_PLANNING_VIEW_H
#define TOOLS_DRAW_PLANNING_VIEW_H

#include "base/budget.h"
#include "pddl/task.h"
#include "tools/draw/picture.h"

typedef struct {
    Picture picture;
    bool is_cut;  /* nodes or later levels were left out */
    bool gave_up; /* the budget ran out before there was a plan, or a proof that there is none */
} PlanningView;

/* Runs Graphplan, or MEA-Graphplan, on the task. */
PlanningView draw_planning_graph(Arena *arena, const PddlTask *task, bool by_means_ends,
                                 Budget *budget);

#endif
