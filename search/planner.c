/* Grounds, prunes, runs the chosen search, and has every plan checked by the validator. */
#include "search/planner.h"

#include "base/tunables.h"
#include "pddl/validate.h"
#include "search/algorithm/many.h"
#include "search/algorithm/searches.h"
#include "search/ground/ground.h"
#include "search/prune/symmetry.h"

#include <inttypes.h>

typedef struct {
    const SearchKind *search;
    const HeuristicKind *heuristic;
} Method;

static void report_unknown_search(const char *name, Diagnostics *diag)
{
    StringVec names = {0};
    for (const SearchKind *kind = search_kinds; kind->name; kind++)
        VEC_PUSH(diag->arena, &names, kind->name);
    diag_error(diag, NOWHERE, "there is no search '%s'", name);
    diag_suggest(diag, name, names.items, names.count);
}

static void report_unknown_heuristic(const char *name, Diagnostics *diag)
{
    StringVec names = {0};
    for (const HeuristicKind *kind = heuristic_kinds; kind->name; kind++)
        VEC_PUSH(diag->arena, &names, kind->name);
    diag_error(diag, NOWHERE, "there is no heuristic '%s'", name);
    diag_suggest(diag, name, names.items, names.count);
}

static Method method_of(const PlannerOptions *options)
{
    const char *usual = options->weight > 0 ? "wastar" : options->fast ? "greedy" : "astar";
    return (Method){search_named(options->search ? options->search : usual),
                    options->heuristic ? heuristic_named(options->heuristic) : NULL};
}

bool planner_check_options(const PlannerOptions *options, Diagnostics *diag)
{
    const size_t errors_before = diag->error_count;
    const Method method = method_of(options);
    if (!method.search)
        report_unknown_search(options->search, diag);
    if (options->heuristic && !method.heuristic)
        report_unknown_heuristic(options->heuristic, diag);
    if (method.search && method.heuristic && !method.search->takes_heuristic)
        diag_error(diag, NOWHERE, "the search '%s' takes no heuristic", method.search->name);
    if (method.search && options->weight > 0 && method.search != search_named("wastar"))
        diag_error(diag, NOWHERE, "only the search 'wastar' takes a weight");
    return diag->error_count == errors_before;
}

static bool aims_at_optimum(const PlannerOptions *options)
{
    const Method method = method_of(options);
    return !options->fast && method.search->can_be_optimal &&
           (!method.heuristic || method.heuristic->is_admissible);
}

static void validate(Replay *replay, const PddlGoal *goal, GoalAnswer *answer)
{
    const Plan *plan = &answer->result.plan;
    const Validation verdict = replay_plan(replay, plan, goal);
    if (!verdict.valid)
        answer_fail(answer, PLAN_BROKEN,
                    string_format(answer->arena,
                                  "the plan that was found fails after %zu steps: %s",
                                  verdict.failed_step, verdict.reason));
    else if (verdict.cost != plan->cost)
        answer_fail(answer, PLAN_BROKEN,
                    string_format(answer->arena,
                                  "the plan that was found costs %" PRId64 ", not %" PRId64,
                                  verdict.cost, plan->cost));
}

static PlanResult conclude(GoalAnswer *answer, const Budget *budget)
{
    const bool is_cut_short = answer->result.status == PLAN_UNKNOWN ||
                              (answer_is_open(answer) && aims_at_optimum(answer->options));
    if (!is_cut_short)
        answer->result.limit = LIMIT_NONE;
    else if (answer->result.limit == LIMIT_NONE)
        answer->result.limit = budget->reached != LIMIT_NONE ? budget->reached : LIMIT_WORK;
    return answer->result;
}

static bool names_method(const PlannerOptions *options)
{
    return options->search || options->heuristic || options->weight > 0;
}

/* The task to search for one goal. Only the default looks for symmetries: a method that the user
 * names runs as the books describe it. */
static const GroundTask *narrow(Arena *arena, const GroundTask *whole, const PddlGoal *goals,
                                Index goal, const PlannerOptions *options, Budget *budget)
{
    if (options->keep_irrelevant) {
        GroundTask *task = ARENA_COPY(arena, GroundTask, whole, 1);
        task->goals = &whole->goals[goal];
        task->goal_count = 1;
        return task;
    }
    if (!options->fast && !names_method(options))
        whole = symmetry_add_pools(arena, whole, &goals[goal], budget);
    return ground_task_relevant(arena, whole, &goal, 1);
}

/* The goals of one call, and their answers. */
typedef struct {
    Arena *scratch;
    const PddlTask *task;
    const GroundTask *ground; /* NULL if there is nothing to search */
    const PddlGoal *goals;
    GoalAnswer *answers;
    size_t count;
} Questions;

static Questions ask(Arena *arena, const PddlTask *task, const PddlGoal *goals, size_t count,
                     const PlannerOptions *options, Budget *budget)
{
    Arena *scratch = arena_new(arena);
    Diagnostics diag = diag_new(scratch);
    const bool is_possible = planner_check_options(options, &diag);
    GoalAnswer *answers = ARENA_ARRAY(scratch, GoalAnswer, count);
    for (size_t i = 0; i < count; i++) {
        answers[i] =
            (GoalAnswer){.arena = arena, .options = options, .matters_most = goals[i].matters_most};
        if (!is_possible)
            answer_fail(&answers[i], PLAN_UNSUPPORTED,
                        string_copy(arena, diag.list.items[0].message));
    }
    const GroundTask *ground =
        is_possible ? ground_task(scratch, task, goals, count, budget) : NULL;
    return (Questions){scratch, task, ground, goals, answers, count};
}

static void solve_one(const Questions *questions, Index goal, uint64_t work, Budget *budget)
{
    GoalAnswer *answer = &questions->answers[goal];
    if (questions->ground->goals[goal].is_impossible) {
        answer_raise_bound(answer, COST_INFINITE);
        return;
    }
    Arena *scratch = arena_new(questions->scratch);
    Budget part = budget_part(budget, work);
    if (task_fits_search(questions->ground, &part)) {
        const GroundTask *task =
            narrow(scratch, questions->ground, questions->goals, goal, answer->options, &part);
        const Method method = method_of(answer->options);
        if (task_fits_search(task, &part))
            method.search->run(scratch, task, method.heuristic, answer, &part);
    }
    arena_destroy(scratch);
    budget_settle(budget, &part);
    if (answer->result.limit == LIMIT_NONE)
        answer->result.limit = part.reached;
}

/* Also frees the questions. */
static PlanResult *check_answers(Arena *arena, const Questions *questions, const Budget *budget)
{
    PlanResult *results = ARENA_ARRAY(arena, PlanResult, questions->count);
    Replay *replay = NULL;
    for (size_t i = 0; i < questions->count; i++) {
        GoalAnswer *answer = &questions->answers[i];
        if (answer->result.status == PLAN_FOUND) {
            replay = replay ? replay : replay_new(questions->scratch, questions->task);
            validate(replay, &questions->goals[i], answer);
        }
        results[i] = conclude(answer, budget);
    }
    arena_destroy(questions->scratch);
    return results;
}

PlanResult planner_solve(Arena *arena, const PddlTask *task, const PlannerOptions *options,
                         Budget *budget)
{
    const Questions questions = ask(arena, task, &task->goal, 1, options, budget);
    if (questions.ground)
        solve_one(&questions, 0, WORK_UNLIMITED, budget);
    return *check_answers(arena, &questions, budget);
}

PlanResult *planner_solve_many(Arena *arena, const PddlTask *task, const PddlGoal *goals,
                               size_t goal_count, const PlannerOptions *options, Budget *budget)
{
    const Questions questions = ask(arena, task, goals, goal_count, options, budget);
    if (questions.ground && !names_method(options))
        many_solve(questions.scratch, questions.ground, questions.answers, budget);
    else if (questions.ground)
        for (Index goal = 0; goal < goal_count; goal++) {
            const uint64_t work = WORK_NAMED_EACH + WORK_NAMED_SHARED / goal_count;
            solve_one(&questions, goal, planner_effort(options) * work, budget);
        }
    return check_answers(arena, &questions, budget);
}
