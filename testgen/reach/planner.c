/* The planner as an engine: the model is compiled once for all goals. The compiled task allows a
 * little more than the model: ambiguous calls, and a last call that leaves the bounds only while it
 * runs to completion. So a plan of it that replays is as short as the planner says, and what it
 * proves unreachable is unreachable, once it has also proved that the model has no fault. The rare
 * plan that does not replay is left to the explorer, and failing that, to a task that is guarded
 * against ambiguity. */
#include "testgen/reach/engine.h"

#include "base/tunables.h"
#include "frontend/export/pddl/openness.h"
#include "frontend/export/pddl/task_size.h"

typedef struct {
    Planner planner;
    PlannerOptions options;
} BuiltinPlanner;

static PlanResult *solve_builtin(Planner *self, Arena *arena, const PddlTask *task,
                                 const PddlGoal *goals, size_t goal_count, Budget *budget,
                                 Diagnostics *diag)
{
    const PlannerOptions *options = &((BuiltinPlanner *)self)->options;
    if (!planner_check_options(options, diag))
        return NULL;
    return planner_solve_many(arena, task, goals, goal_count, options, budget);
}

Planner *planner_builtin(Arena *arena, const PlannerOptions *options)
{
    const BuiltinPlanner builtin = {{solve_builtin}, *options};
    return &ARENA_COPY(arena, BuiltinPlanner, &builtin, 1)->planner;
}

/* What the PDDL goals of one query have shown. */
typedef struct {
    bool is_compiled;
    bool has_doubt; /* one was left undecided, or its plan not proved cheapest */
    bool is_stuck;  /* a plan did not replay */
    int64_t cost;   /* of the cheapest plan, or NO_PREAMBLE */
} Verdict;

static bool calls_cost_alike(const Model *model)
{
    const Case *first = NULL;
    for (size_t i = 0; i < model->operations.count; i++) {
        const Operation *operation = &model->operations.items[i];
        for (size_t k = 0;
             (!operation->is_internal || operation->by == BY_TIMER) && k < operation->cases.count;
             k++) {
            first = first ? first : &operation->cases.items[k];
            if (operation->cases.items[k].cost != first->cost)
                return false;
        }
    }
    return true;
}

static bool judge_plan(Round *round, const Compiled *compiled, const GoalMeaning *meaning,
                       const PlanResult *result, Verdict *verdict)
{
    Query *query = round->open.items[meaning->goal];
    const bool is_open = model_is_open(compiled->model);
    OpenPlan plan = {true};
    if (is_open) {
        plan = compiled_open_plan(round->arena, compiled, &result->plan, round->reach->start,
                                  query->goal, meaning->includes_call);
    } else {
        plan.calls = compiled_calls(round->arena, compiled, &result->plan);
        plan.calls.count -= meaning->includes_call && plan.calls.count > 0;
    }
    const Offered offered =
        plan.is_possible ? query_offer(round, query, &plan.calls, NULL) : OFFER_DECLINED;
    verdict->is_stuck |= offered == OFFER_DECLINED;
    verdict->has_doubt |=
        !result->optimal || (meaning->includes_call && !calls_cost_alike(compiled->model));
    if (offered == OFFER_TAKEN)
        verdict->cost = !is_open                    ? query->answer.cost
                        : plan.cost < verdict->cost ? plan.cost
                                                    : verdict->cost;
    return offered != OFFER_FAILED;
}

static bool judge(Round *round, const Compiled *compiled, const GoalMeaning *meaning,
                  const PlanResult *result, Verdict *verdict)
{
    Preamble *answer = &round->open.items[meaning->goal]->answer;
    if (!goal_can_be_planned(compiled->model, round->open.items[meaning->goal]->goal))
        return true;
    verdict->is_compiled = true;
    answer->statistics = result->statistics;
    switch (result->status) {
    case PLAN_FOUND: return judge_plan(round, compiled, meaning, result, verdict);
    case PLAN_UNSOLVABLE: break;
    case PLAN_UNKNOWN:
        verdict->has_doubt = true;
        answer->limit = result->limit;
        break;
    case PLAN_UNSUPPORTED: diag_error(round->diag, NOWHERE, "%s", result->message); return false;
    case PLAN_BROKEN: diag_failure(round->diag, "%s", result->message); return false;
    }
    return true;
}

/* To be too large is an error only if no other engine may take over. */
static const Compiled *compile(Round *round, Arena *arena, const bool *guarded)
{
    Reach *reach = round->reach;
    Goal *goals = ARENA_ARRAY(arena, Goal, round->open.count);
    for (size_t i = 0; i < round->open.count; i++)
        goals[i] = *round->open.items[i]->goal;
    Diagnostics unheard = diag_new(arena);
    Diagnostics *diag = reach->options.engine == ENGINE_PLANNER ? round->diag : &unheard;
    const CompileRequest request = {reach->start, goals, round->open.count, guarded, reach->graph};
    const Compiled *compiled = compile_model(arena, reach->model, &request, round->budget, diag);
    reach->is_too_large_to_compile |= unheard.error_count > 0 && round->open.count > 1;
    return compiled;
}

/* A verdict for each open query; NULL after reporting a failure. */
static const Verdict *plan_for(Round *round, Planner *planner, const bool *guarded)
{
    Verdict *verdicts = ARENA_ARRAY(round->arena, Verdict, round->open.count);
    for (size_t i = 0; i < round->open.count; i++)
        verdicts[i].cost = NO_PREAMBLE;
    Arena *scratch = arena_new(round->arena);
    const size_t errors = round->diag->error_count;
    const Compiled *compiled = compile(round, scratch, guarded);
    bool ok = round->diag->error_count == errors;
    if (compiled && compiled->goal_count > 0) {
        const PlanResult *results =
            planner->solve(planner, scratch, compiled->task, compiled->pddl_goals,
                           compiled->goal_count, round->budget, round->diag);
        ok = results != NULL;
        for (size_t i = 0; ok && i < compiled->goal_count; i++) {
            const GoalMeaning *meaning = &compiled->goal_meanings[i];
            ok = judge(round, compiled, meaning, &results[i], &verdicts[meaning->goal]);
        }
    }
    arena_destroy(scratch);
    return ok ? verdicts : NULL;
}

static bool is_certain(const Verdict *verdict)
{
    return verdict->is_compiled && !verdict->has_doubt && !verdict->is_stuck;
}

static bool is_refuted(const Verdict *verdict)
{
    return is_certain(verdict) && verdict->cost == NO_PREAMBLE;
}

/* Plans for a fault of the condition, or with NULL of any call. False after reporting one. */
static bool look_for_fault(const Round *round, const Expr *condition, bool ignores_loops,
                           FaultKnowledge *known)
{
    Reach *reach = round->reach;
    Goal goal = goal_new(GOAL_FAULT, "a fault", NO_INDEX, condition);
    goal.ignores_loops = ignores_loops;
    Query *query = query_of_goal(reach, round->arena, &goal);
    *known = FAULTS_NONE;
    if (query->answer.status == PREAMBLE_UNREACHABLE)
        return true;
    Round aside = {reach, round->arena, round->budget, round->diag, {&query, 1, 1}};
    const Verdict *verdict = plan_for(&aside, reach_options_aside(reach->options).planner, NULL);
    *known = verdict && is_refuted(verdict) ? FAULTS_NONE : FAULTS_UNKNOWN;
    if (verdict && query->answer.status == PREAMBLE_FOUND)
        query_report_fault(&aside, query);
    return verdict && query->answer.status != PREAMBLE_FOUND;
}

/* To the planner a call that faults does not apply, and a condition that faults does not hold. */
static bool rule_out_faults(Round *round, const Goal *goal, FaultKnowledge *known)
{
    Reach *reach = round->reach;
    *known = FAULTS_NONE;
    if (reach->options.passes_over_faults)
        return true;
    /* It cannot tell a loop that ends from one that does not, and nothing lies behind the latter.
     * So only a goal that matters most is left open for that. */
    FaultKnowledge *of_calls = goal->matters_most ? &reach->faults : &reach->faults_but_loops;
    if (reach->faults == FAULTS_NONE)
        *of_calls = FAULTS_NONE;
    if (*of_calls == FAULTS_NOT_ASKED &&
        !look_for_fault(round, NULL, !goal->matters_most, of_calls))
        return false;
    *known = *of_calls;
    return *known != FAULTS_NONE || !goal->is_written || goal->kind != GOAL_STATE ||
           !goal->condition || look_for_fault(round, goal->condition, false, known);
}

bool reach_can_plan(const Reach *reach)
{
    if (obstacle_to_planning(reach->model).words)
        return false;
    return reach->options.engine == ENGINE_PLANNER ||
           (!reach->is_too_large_to_compile &&
            (reach->options.planner_first ||
             ground_size_of_calls(reach->model) <= MOST_GROUND_SIZE));
}

static bool plan_and_bound(Round *round)
{
    const Verdict *verdicts = plan_for(round, round->reach->options.planner, NULL);
    for (size_t i = 0; verdicts && i < round->open.count; i++) {
        Query *query = round->open.items[i];
        const Verdict *verdict = &verdicts[i];
        FaultKnowledge faults = FAULTS_NONE;
        if (is_refuted(verdict) && !rule_out_faults(round, query->goal, &faults))
            return false;
        query->is_stuck = verdict->is_stuck;
        query->was_planned = verdict->is_compiled && !verdict->is_stuck && faults == FAULTS_NONE &&
                             query->answer.limit != LIMIT_GROUND_ACTIONS;
        if (is_certain(verdict) && faults == FAULTS_NONE)
            query_bound_for_any_wait(round->reach, query, verdict->cost);
    }
    return verdicts != NULL;
}

bool plan_freely(Round *round)
{
    Reach *reach = round->reach;
    if (!reach_can_plan(reach))
        return true;
    if (!(reach->has_large_tables || reach->has_wide_data) || reach->options.planner_first ||
        reach->options.engine == ENGINE_PLANNER)
        return plan_and_bound(round);
    Budget part =
        round_budget(round, round->open.count == 1 ? WORK_TABLES_FOR_ONE_GOAL : WORK_TABLES);
    Round limited = *round;
    limited.budget = &part;
    const bool ok = plan_and_bound(&limited);
    budget_settle(round->budget, &part);
    reach->is_too_large_to_compile |= part.reached != LIMIT_NONE;
    return ok;
}

static size_t count_ambiguous(const Reach *reach)
{
    size_t count = 0;
    for (size_t i = 0; i < reach->model->operations.count; i++)
        count += reach->is_ambiguous[i];
    return count;
}

/* A guard may refuse too much, so this proves nothing. Each pass may find more operations to
 * guard. */
bool plan_guarded(Round *round)
{
    Reach *reach = round->reach;
    Round stuck = {reach, round->arena, round->budget, round->diag};
    for (size_t i = 0; i < round->open.count; i++)
        if (round->open.items[i]->is_stuck)
            VEC_PUSH(round->arena, &stuck.open, round->open.items[i]);
    for (size_t guarded = 0; stuck.open.count > 0 && guarded < count_ambiguous(reach);) {
        guarded = count_ambiguous(reach);
        if (!plan_for(&stuck, reach->options.planner, reach->is_ambiguous))
            return false;
    }
    return true;
}
