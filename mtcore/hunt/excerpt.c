#include "mtcore/hunt/excerpt.h"

#include "base/tunables.h"
#include "mtcore/metamorphic/task_edit.h"

#include <string.h>

enum { GOAL_TRIES = 4, MOST_STEPS = 6, SPARE_OBJECTS = 2 };

Plan excerpt_find_plan(Arena *arena, const PddlTask *task, Random *random, Budget *budget)
{
    const PddlFormulas parts = pddl_conjuncts(arena, task->goal.formula);
    PddlTask *easier = task_editable(arena, task);
    Plan plan = {0};
    for (size_t tries = 0; tries < GOAL_TRIES && plan.steps.count == 0 && parts.count > 0;
         tries++) {
        Budget part = budget_part(budget, WORK_HUNT_EXCERPT);
        plan = planner_solve(arena, easier, &(PlannerOptions){.fast = true}, &part).plan;
        budget_settle(budget, &part);
        easier->goal.formula = parts.items[random_below(random, parts.count)];
    }
    return plan;
}

static bool has_fact(const PddlTask *task, PddlFact fact)
{
    const size_t size = task->predicates.items[fact.symbol].parameters.count * sizeof(Index);
    for (size_t i = 0; i < task->init.count; i++)
        if (task->init.items[i].symbol == fact.symbol &&
            (size == 0 || memcmp(task->init.items[i].objects, fact.objects, size) == 0))
            return true;
    return false;
}

/* The facts that are new, and only about objects that are kept. */
static PddlGoal goal_of_gains(Arena *arena, const PddlTask *before, const PddlTask *after,
                              const bool *is_kept)
{
    const bool *is_static = pddl_static_predicates(arena, before);
    PddlFormulas atoms = {0};
    for (size_t i = 0; i < after->init.count; i++) {
        const PddlFact fact = after->init.items[i];
        PddlFormula atom = {PDDL_ATOM, .atom.symbol = fact.symbol};
        bool suits = !is_static[fact.symbol];
        for (size_t k = 0; suits && k < after->predicates.items[fact.symbol].parameters.count;
             k++) {
            VEC_PUSH(arena, &atom.atom.terms, (PddlTerm){false, fact.objects[k]});
            suits = is_kept[fact.objects[k]];
        }
        if (suits && !has_fact(before, fact))
            VEC_PUSH(arena, &atoms, ARENA_COPY(arena, PddlFormula, &atom, 1));
    }
    return (PddlGoal){.formula = pddl_conjunction(arena, atoms)};
}

const PddlTask *excerpt_of(Arena *arena, const PddlTask *task, const Plan *plan, Random *random)
{
    const size_t first = random_below(random, plan->steps.count);
    const size_t wanted = first + 1 + random_below(random, MOST_STEPS);
    Plan prefix = *plan;
    prefix.steps.count = first;
    PddlTask *before = task_after(arena, task, &prefix);
    prefix.steps.count = MIN(wanted, plan->steps.count);

    bool *is_kept = ARENA_ARRAY(arena, bool, task->objects.count + 1);
    for (const PlanStep *step = prefix.steps.items + first;
         step < prefix.steps.items + prefix.steps.count; step++)
        for (size_t i = 0; i < task->actions.items[step->action].parameter_count; i++)
            is_kept[step->arguments[i]] = true;
    for (size_t i = 0; i < SPARE_OBJECTS; i++)
        is_kept[random_below(random, task->objects.count)] = true;
    IndexVec kept = {0};
    for (Index i = 0; i < task->objects.count; i++) {
        is_kept[i] |= task->objects.items[i].is_constant;
        if (is_kept[i])
            VEC_PUSH(arena, &kept, i);
    }
    const PddlTask *with_own_goal =
        random_chance(random, 50) ? task_with_objects(arena, before, &kept) : NULL;
    if (with_own_goal)
        return with_own_goal;
    before->goal = goal_of_gains(arena, before, task_after(arena, task, &prefix), is_kept);
    return task_with_objects(arena, before, &kept);
}
