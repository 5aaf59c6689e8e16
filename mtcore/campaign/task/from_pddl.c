/* An instance from a domain and a problem. Its goals are the parts of the goal's conjunction. */
#include "mtcore/campaign/task/instance.h"
#include "mtcore/campaign/task/interaction.h"
#include "mtcore/campaign/task/pddl_parts.h"
#include "pddl/print.h"
#include "pddl/read.h"

typedef struct {
    Instance instance;
    PddlFormulas goals;
} PddlInstance;

static PlannerInput with_goals(Instance *instance, Arena *arena, const IndexVec *goals)
{
    const PddlInstance *self = (const PddlInstance *)instance;
    PddlFormulas chosen = {0};
    for (size_t i = 0; i < goals->count; i++)
        VEC_PUSH(arena, &chosen, self->goals.items[goals->items[i]]);
    PddlTask *task = ARENA_COPY(arena, PddlTask, instance->input.task, 1);
    task->goal.formula = pddl_conjunction(arena, chosen);
    return (PlannerInput){task, instance->input.domain};
}

static Trace *trace(Instance *instance, const Plan *plan, Diagnostics *diag)
{
    (void)diag;
    return &pddl_trace_new(instance->arena, instance->input.task, plan)->trace;
}

static Parts parts(Instance *instance, Trace *traced)
{
    (void)instance;
    return pddl_parts((PddlTrace *)traced);
}

Instance *instance_from_pddl(const Campaign *campaign, Evaluation *evaluation)
{
    static const InstanceMethods methods = {with_goals, trace, parts};
    Arena *arena = evaluation->arena;
    const Source *domain = instance_fill(&campaign->domain, evaluation);
    const Source *problem = instance_fill(&campaign->problem, evaluation);
    const PddlTask *task = problem ? pddl_read(arena, domain, problem, evaluation->diag) : NULL;
    if (!task)
        return NULL;
    PddlInstance *self = ARENA_NEW(arena, PddlInstance);
    self->instance = (Instance){&methods, arena, {task, domain, problem}};
    self->goals = pddl_conjuncts(arena, task->goal.formula);
    for (size_t i = 0; i < self->goals.count; i++) {
        const PddlFormula *goal = self->goals.items[i];
        VEC_PUSH(arena, &self->instance.goals,
                 pddl_formula_string(arena, task, goal, &task->goal.variables, NULL));
        interaction_add_kinds(arena, task, goal, &self->instance.goal_kinds);
    }
    return &self->instance;
}
