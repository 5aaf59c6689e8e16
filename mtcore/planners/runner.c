/* Our own planners run in this process, under a Budget; the others are left to outside.c. */
#include "mtcore/planners/spec.h"

#include "pddl/plan_read.h"
#include "pddl/print.h"
#include "pddl/validate.h"

#include <math.h>
#include <time.h>

const char *run_outcome_name(RunOutcome outcome)
{
    static const char *const names[] = {
        [RUN_SOLVED] = "solved",
        [RUN_UNSOLVABLE] = "unsolvable",
        [RUN_GAVE_UP] = "gave-up",
        [RUN_TIMED_OUT] = "time-out",
        [RUN_OUT_OF_MEMORY] = "out-of-memory",
        [RUN_CRASHED] = "crash",
        [RUN_INVALID_PLAN] = "invalid-plan",
        [RUN_UNSUPPORTED] = "unsupported",
        [RUN_NOT_STARTED] = "not-started",
    };
    return names[outcome];
}

double run_limits_deadline(RunLimits limits)
{
    return limits.seconds > 0 ? clock_seconds() + limits.seconds : INFINITY;
}

RunLimits run_limits_within(RunLimits limits, const Budget *budget)
{
    const double instant = 1e-9; /* as 0 would mean no limit */
    const double left = fmax(budget->deadline - clock_seconds(), instant);
    if (limits.seconds == 0 || left < limits.seconds)
        limits.seconds = left;
    return limits;
}

void planner_input_texts(const PlannerInput *input, Text *domain, Text *problem)
{
    if (input->domain && input->problem) {
        text_add(domain, input->domain->text);
        text_add(problem, input->problem->text);
    } else {
        pddl_print_domain(domain, input->task);
        pddl_print_problem(problem, input->task);
    }
}

static void judge_plan(Arena *arena, const PddlTask *task, const Plan *plan, PlannerRun *run)
{
    const Validation validation = pddl_validate(arena, task, plan);
    run->outcome = validation.valid ? RUN_SOLVED : RUN_INVALID_PLAN;
    if (validation.valid) {
        run->plan = *plan;
        run->plan.cost = validation.cost;
    } else {
        run->message = string_format(arena, "gave an invalid plan: %s",
                                     validation_message(arena, task, plan, &validation));
    }
}

void run_judge_plan_text(Arena *arena, const PddlTask *task, const char *text, PlannerRun *run)
{
    Diagnostics diag = diag_new(arena);
    const Plan *plan = plan_read(arena, task, source_from_string(arena, "plan", text), &diag);
    run->plan_text = text;
    if (plan) {
        run->claimed_cost = plan->cost;
        judge_plan(arena, task, plan, run);
    } else {
        run->outcome = RUN_INVALID_PLAN;
        run->message = string_format(arena, "gave an invalid plan: line %u: %s",
                                     diag.list.items[0].position.line, diag.list.items[0].message);
    }
}

PlannerRun run_of_result(Arena *arena, const PddlTask *task, const PlanResult *result)
{
    PlannerRun run = {.claimed_cost = -1, .statistics = result->statistics};
    if (result->status == PLAN_FOUND) {
        Text text = text_new(arena);
        plan_print(&text, task, &result->plan);
        run.outcome = RUN_SOLVED;
        run.plan = result->plan;
        run.plan_text = text_string(&text);
    } else if (result->status == PLAN_UNKNOWN) {
        run.outcome = result->limit == LIMIT_MEMORY ? RUN_OUT_OF_MEMORY : RUN_TIMED_OUT;
        run.message = string_format(arena, "was stopped at %s", limit_name(result->limit));
    } else if (result->status == PLAN_UNSOLVABLE) {
        run.outcome = RUN_UNSOLVABLE;
        run.message = "says that there is no plan";
    } else if (result->status == PLAN_UNSUPPORTED) {
        run.outcome = RUN_UNSUPPORTED;
        run.message = string_format(arena, "does not support the task: %s", result->message);
    } else {
        run.outcome = RUN_CRASHED;
        run.message = string_format(arena, "failed a self-check: %s", result->message);
    }
    return run;
}

PlannerRun *runs_unfinished(Arena *arena, size_t count)
{
    PlannerRun *runs = ARENA_ARRAY(arena, PlannerRun, count);
    for (size_t i = 0; i < count; i++)
        runs[i] = run_of_result(arena, NULL, &(PlanResult){PLAN_UNKNOWN, .limit = LIMIT_TIME});
    return runs;
}

static double thread_cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

PlannerRun planner_run(Arena *arena, const PlannerSpec *planner, const PlannerInput *input,
                       RunLimits limits)
{
    if (planner->kind == PLANNER_OUTSIDE)
        return outside_run(arena, planner, input, limits);
    const double started_at = clock_seconds();
    const double cpu_before = thread_cpu_seconds();
    Budget whole = budget_unlimited(arena_runtime(arena));
    whole.deadline = run_limits_deadline(limits);
    Budget budget = budget_part(&whole, limits.work > 0 ? limits.work : WORK_UNLIMITED);
    PlanResult result = planner->kind == PLANNER_MUTANT
                            ? mutant_solve(arena, planner->mutant, input->task, &budget)
                            : planner_solve(arena, input->task, &planner->options, &budget);
    if (result.status == PLAN_FOUND && result.limit != LIMIT_NONE)
        result.status = PLAN_UNKNOWN; /* not a plan that the planner stands by */
    PlannerRun run = run_of_result(arena, input->task, &result);
    run.process =
        (ProcessResult){PROCESS_EXITED, .output = text_new(arena), .errors = text_new(arena),
                        .wall_seconds = clock_seconds() - started_at,
                        .cpu_seconds = thread_cpu_seconds() - cpu_before};
    if (planner->kind == PLANNER_MUTANT && run.outcome == RUN_SOLVED)
        judge_plan(arena, input->task, &result.plan, &run);
    return run;
}
