#include "search/algorithm/answer.h"

#include "base/tunables.h"

static void report(GoalAnswer *answer)
{
    answer->work_since_report = 0;
    if (answer->options->report)
        answer->options->report(answer->options->listener, &answer->result);
}

static void compare_bounds(GoalAnswer *answer)
{
    PlanResult *result = &answer->result;
    if (result->status == PLAN_FOUND && result->lower_bound >= result->plan.cost) {
        result->lower_bound = result->plan.cost;
        result->optimal = true;
    } else if (result->status == PLAN_UNKNOWN && result->lower_bound == COST_INFINITE) {
        result->status = PLAN_UNSOLVABLE;
    }
}

void answer_offer(GoalAnswer *answer, const GroundTask *task, const IndexVec *operators)
{
    Plan plan = {0};
    for (size_t i = 0; i < operators->count; i++)
        plan.cost = cost_add(plan.cost, task->operators[operators->items[i]].cost);
    if (!answer_is_open(answer) || plan.cost >= answer_upper_bound(answer))
        return;
    VEC_RESERVE(answer->arena, &plan.steps, operators->count);
    for (size_t i = 0; i < operators->count; i++) {
        const Operator *op = &task->operators[operators->items[i]];
        const size_t arity = task->lifted->actions.items[op->action].parameter_count;
        plan.steps.items[plan.steps.count++] =
            (PlanStep){op->action, ARENA_COPY(answer->arena, Index, op->arguments, arity)};
    }
    answer->result.plan = plan;
    answer->result.status = PLAN_FOUND;
    compare_bounds(answer);
}

bool answer_trace(GoalAnswer *answer, Arena *arena, SearchTree *tree, StateId id,
                  IndexVec *operators)
{
    if (tree_trace(arena, tree, id, operators))
        return true;
    answer_fail(answer, PLAN_BROKEN, "objects that were declared interchangeable are not");
    return false;
}

void answer_offer_path(GoalAnswer *answer, SearchTree *tree, StateId id)
{
    Arena *scratch = arena_new(tree->arena);
    IndexVec operators;
    if (answer_trace(answer, scratch, tree, id, &operators))
        answer_offer(answer, tree->space->task, &operators);
    arena_destroy(scratch);
}

void answer_raise_bound(GoalAnswer *answer, Cost bound)
{
    if (bound <= answer->result.lower_bound)
        return;
    answer->result.lower_bound = bound;
    compare_bounds(answer);
    report(answer);
}

void answer_fail(GoalAnswer *answer, PlanStatus status, const char *message)
{
    answer->result.status = status;
    answer->result.optimal = false;
    answer->result.message = message;
}

bool answer_spend(GoalAnswer *answer, Budget *budget, uint64_t work)
{
    answer->work_since_report += work;
    if (answer->work_since_report >= WORK_BETWEEN_REPORTS)
        report(answer);
    return budget_spend(budget, work);
}
