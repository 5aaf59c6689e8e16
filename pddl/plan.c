#include "pddl/plan.h"

#include <inttypes.h>

const char *plan_step_string(Arena *arena, const PddlTask *task, const PlanStep *step)
{
    const PddlAction *action = &task->actions.items[step->action];
    return pddl_call_string(arena, task, action->name, step->arguments, action->parameter_count);
}

void plan_print(Text *out, const PddlTask *task, const Plan *plan)
{
    for (size_t i = 0; i < plan->steps.count; i++)
        text_format(out, "%s\n", plan_step_string(out->arena, task, &plan->steps.items[i]));
    text_format(out, "; cost = %" PRId64 " (%s cost)\n", plan->cost,
                task->minimizes_cost ? "general" : "unit");
}
