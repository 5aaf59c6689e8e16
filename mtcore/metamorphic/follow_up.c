/* Follow-ups that start from a later state, and how the answer to any follow-up is judged. */
#include "mtcore/metamorphic/follow_up.h"

#include "mtcore/metamorphic/task_edit.h"
#include "pddl/validate.h"

#include <inttypes.h>

const char *relation_name(Arena *arena, MetamorphicRelation relation)
{
    return string_split(arena, RELATION_CHOICES "|valid-plan", '|').items[relation];
}

const char *verdict_name(Verdict verdict)
{
    static const char *const names[] = {
        [VERDICT_OPTIMAL] = "optimal",       [VERDICT_NO_VIOLATION_FOUND] = "no-violation-found",
        [VERDICT_NO_ANSWER] = "no-answer",   [VERDICT_NOT_OPTIMAL] = "not-optimal",
        [VERDICT_INCOMPLETE] = "incomplete", [VERDICT_INVALID_PLAN] = "invalid-plan",
    };
    return names[verdict];
}

/* With its true cost, or NULL. */
static const Plan *if_valid(Arena *arena, const PddlTask *task, const Plan *plan)
{
    const Validation validation = pddl_validate(arena, task, plan);
    Plan *copy = ARENA_COPY(arena, Plan, plan, 1);
    copy->cost = validation.cost;
    return validation.valid ? copy : NULL;
}

void follow_up_know(Arena *arena, FollowUp *follow_up, const Plan *plan)
{
    follow_up->known = if_valid(arena, follow_up->task, plan);
}

FollowUp follow_up_after(Arena *arena, const PddlTask *task, const Plan *prefix)
{
    return (FollowUp){RELATION_REACHABLE_STATE,
                      string_format(arena, "from a state reached at cost %" PRId64, prefix->cost),
                      task_after(arena, task, prefix), .prefix = *prefix};
}

FollowUp follow_up_along(Arena *arena, const PddlTask *task, const Plan *plan, size_t cut,
                         MetamorphicRelation relation)
{
    Plan prefix = {0};
    Plan rest = {0};
    for (size_t i = 0; i < plan->steps.count; i++)
        VEC_PUSH(arena, i < cut ? &prefix.steps : &rest.steps, plan->steps.items[i]);
    prefix.cost = pddl_validate(arena, task, &prefix).cost;
    FollowUp follow_up = follow_up_after(arena, task, &prefix);
    follow_up.relation = relation;
    if (relation == RELATION_SUFFIX)
        follow_up.description = string_format(arena, "after the first %s of its own plan",
                                              string_counted(arena, cut, "step"));
    follow_up_know(arena, &follow_up, &rest);
    return follow_up;
}

/* NULL if the plan does not solve the source problem. */
static const Plan *carried_back(Arena *arena, const PddlTask *task, const FollowUp *follow_up,
                                const Plan *plan)
{
    Plan back = {0};
    VEC_APPEND(arena, &back.steps, &follow_up->prefix.steps);
    for (size_t i = 0; i < plan->steps.count; i++) {
        const PlanStep *step = &plan->steps.items[i];
        const Index action =
            follow_up->source_action ? follow_up->source_action[step->action] : step->action;
        if (action >= task->actions.count)
            return NULL;
        const size_t count = task->actions.items[action].parameter_count;
        Index *arguments = ARENA_COPY(arena, Index, step->arguments, count);
        for (size_t k = 0; k < count; k++) {
            if (follow_up->source_object)
                arguments[k] = follow_up->source_object[arguments[k]];
            if (arguments[k] >= task->objects.count)
                return NULL;
        }
        VEC_PUSH(arena, &back.steps, (PlanStep){action, arguments});
    }
    return if_valid(arena, task, &back);
}

static void judge_cost(Arena *arena, const PddlTask *task, const Plan *source, Violation *violation)
{
    const FollowUp *follow_up = violation->follow_up;
    const Plan *plan = &violation->run->plan;
    const Plan *back = carried_back(arena, task, follow_up, plan);
    violation->blames_source = back && back->cost < source->cost;
    if (violation->blames_source) {
        violation->witness = back;
        violation->message = string_format(arena,
                                           "its plan costs %" PRId64 ", which makes %" PRId64
                                           " for the source problem, not %" PRId64,
                                           plan->cost, back->cost, source->cost);
    } else if (follow_up->known && follow_up->known->cost < plan->cost) {
        violation->witness = follow_up->known;
        violation->message =
            string_format(arena, "its plan costs %" PRId64 ", where %" PRId64 " will do",
                          plan->cost, follow_up->known->cost);
    }
    if (violation->witness)
        violation->verdict = VERDICT_NOT_OPTIMAL;
}

/* What needs no comparison of costs. `known` is a valid plan, or NULL. */
static void judge_answer(Arena *arena, const PlannerRun *run, const Plan *known,
                         Violation *violation)
{
    if (run->outcome == RUN_INVALID_PLAN) {
        violation->verdict = VERDICT_INVALID_PLAN;
        violation->message = string_format(arena, "it %s", run->message);
    } else if (run->outcome == RUN_UNSOLVABLE && known) {
        violation->verdict = VERDICT_INCOMPLETE;
        violation->witness = known;
        violation->message = string_format(
            arena, "it says that there is no plan, but there is one of cost %" PRId64, known->cost);
    }
}

Violation source_judge(Arena *arena, const PlannerRun *run, const PlanResult *reference)
{
    const Plan *known =
        reference->status == PLAN_FOUND ? ARENA_COPY(arena, Plan, &reference->plan, 1) : NULL;
    Violation violation = {VERDICT_NO_VIOLATION_FOUND,
                           run->outcome == RUN_INVALID_PLAN ? RELATION_VALID_PLAN
                                                            : RELATION_CHEAPER_PLAN,
                           .blames_source = true};
    judge_answer(arena, run, known, &violation);
    if (run->outcome == RUN_SOLVED && known && known->cost < run->plan.cost) {
        violation.verdict = VERDICT_NOT_OPTIMAL;
        violation.witness = known;
        violation.message = string_format(
            arena, "its plan costs %" PRId64 ", but %s costs %" PRId64, run->plan.cost,
            reference->optimal ? "an optimal one" : "another", known->cost);
    }
    return violation;
}

Violation follow_up_judge(Arena *arena, const PddlTask *task, const Plan *source,
                          const FollowUp *follow_up, const PlannerRun *run)
{
    Violation violation = {VERDICT_NO_VIOLATION_FOUND, follow_up->relation, NULL, follow_up, run};
    judge_answer(arena, run, follow_up->known, &violation);
    if (run->outcome == RUN_SOLVED)
        judge_cost(arena, task, source, &violation);
    if (violation.message)
        violation.message =
            string_format(arena, "%s, %s", follow_up->description, violation.message);
    return violation;
}
