#include "pddl/plan.h"

#include <inttypes.h>

const char *plan_step_string(Arena *arena, const PddlTask *task, const PlanStep *step)
{
    const PddlAction *action = &task->actions.items[step->action];
    Text text = text_new(arena);
    text_format(&text, "(%s", action->name);
    for (size_t i = 0; i < action->parameter_count; i++)
        text_format(&text, " %s", task->objects.items[step->arguments[i]].name);
    text_add_char(&text, ')');
    return text_string(&text);
}

void plan_print(Text *out, const PddlTask *task, const Plan *plan)
{
    for (size_t i = 0; i < plan->steps.count; i++)
        text_format(out, "%s\n", plan_step_string(out->arena, task, &plan->steps.items[i]));
    text_format(out, "; cost = %" PRId64 " (%s cost)\n", plan->cost,
                task->minimizes_cost ? "general" : "unit");
}
