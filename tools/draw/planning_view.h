/* Graphplan's levels and mutexes, with the plan highlighted. */
#ifndef TOOLS_DRAW_PLANNING_VIEW_H
#define TOOLS_DRAW_PLANNING_VIEW_H

#include "search/graphplan/picture.h"
#include "tools/draw/picture.h"

Picture draw_planning_graph(Arena *arena, const char *name, const PlanningPicture *graph);

#endif
