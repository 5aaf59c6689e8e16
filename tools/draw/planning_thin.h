/* Thinning a planning graph until it can be read. */
#ifndef TOOLS_DRAW_PLANNING_THIN_H
#define TOOLS_DRAW_PLANNING_THIN_H

#include "search/graphplan/picture.h"

/* A graph with a crowded level keeps the plan, and of each level a few other nodes that hang
 * together with it. Any other is returned as it is. */
PlanningPicture planning_thin(Arena *arena, const PlanningPicture *whole);

size_t level_operator_count(const PictureLevel *level);

#endif
