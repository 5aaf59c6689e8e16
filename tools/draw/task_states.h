/* The state graph of a PDDL task. */
#ifndef TOOLS_DRAW_TASK_STATES_H
#define TOOLS_DRAW_TASK_STATES_H

#include "pddl/task.h"
#include "tools/draw/state_graph.h"

StateGraph *task_state_graph(Arena *arena, const PddlTask *task, GraphLimits limits,
                             Budget *budget);

#endif
