/* The bookkeeping that all engines share: replaying what they offer, and comparing it with what
 * they have proved. */
#include "testgen/reach/engine.h"

#include "frontend/semantics/describe.h"

Steps path_steps(Arena *arena, const Path *path)
{
    const size_t length = path ? path->length : 0;
    const Steps steps = {ARENA_ARRAY(arena, Step, length), length, length};
    for (; path; path = path->before)
        steps.items[path->length - 1] = path->step;
    return steps;
}

Calls path_calls(Arena *arena, const Path *path)
{
    const size_t length = path ? path->length : 0;
    const Calls calls = {ARENA_ARRAY(arena, Call, length), length, length};
    for (; path; path = path->before)
        calls.items[path->length - 1] = path->step.call;
    return calls;
}

static State end_of(const Reach *reach, const Path *path)
{
    return path ? path->step.outcome.state : reach->start;
}

Budget round_budget(const Round *round, uint64_t work)
{
    const uint32_t effort = round->reach->options.effort;
    return budget_part(round->budget, work * (effort > 0 ? effort : 1));
}

void round_report_fault(Round *round, const Calls *before, const Call *call, Fault fault)
{
    const Model *model = round->reach->model;
    diag_finding(round->diag, fault.position, "%s", fault.message);
    StringVec calls = {0};
    for (size_t i = 0; i < before->count; i++)
        VEC_PUSH(round->arena, &calls, describe_call(round->arena, model, &before->items[i]));
    if (call)
        VEC_PUSH(round->arena, &calls, describe_call(round->arena, model, call));
    if (calls.count > 0)
        diag_hint(round->diag, "these calls get there: %s",
                  string_join(round->arena, &calls, ", "));
}

void query_report_fault(Round *round, const Query *query)
{
    const Preamble *answer = &query->answer;
    const Calls calls = path_calls(round->arena, answer->path);
    Fault fault = answer->call.outcome.why;
    interp_goal_faults(round->reach->interp, round->arena, answer->state, query->goal, &fault);
    round_report_fault(round, &calls, answer->has_call ? &answer->call.call : NULL, fault);
}

Offered path_extend(Round *round, const Path **path, const Call *call)
{
    Reach *reach = round->reach;
    Arena *arena = round->arena;
    Path longer = *path ? **path : (Path){0};
    longer.before = *path;
    longer.step.call = call_copy(arena, reach->model, call);
    longer.step.outcome = interp_call(reach->interp, arena, end_of(reach, *path), call);
    const Outcome *outcome = &longer.step.outcome;
    longer.length++;
    longer.cost += outcome->cost;
    if (outcome->kind == OUTCOME_TAKEN) {
        *path = ARENA_COPY(arena, Path, &longer, 1);
        return OFFER_TAKEN;
    }
    reach->is_ambiguous[call->operation] |= outcome->kind == OUTCOME_AMBIGUOUS;
    if (outcome->kind == OUTCOME_AMBIGUOUS ||
        (outcome->kind == OUTCOME_FAULT && reach->options.passes_over_faults))
        return OFFER_DECLINED;
    const Calls before = path_calls(arena, *path);
    if (outcome->kind == OUTCOME_FAULT)
        round_report_fault(round, &before, call, outcome->why);
    else
        diag_failure(round->diag,
                     "self-check failed: step %zu of a plan, %s, does not replay on the model: %s",
                     longer.length, describe_call(arena, reach->model, call),
                     describe_outcome(arena, reach->model, outcome));
    return OFFER_FAILED;
}

static bool ends_in_goal(Round *round, const Goal *goal, const Call *last, Preamble *preamble)
{
    Reach *reach = round->reach;
    if (!last || !preamble->has_call)
        return interp_meets(reach->interp, round->arena, preamble->state, goal, &preamble->call);
    preamble->call.call = call_copy(round->arena, reach->model, last);
    preamble->call.outcome =
        interp_call(reach->interp, round->arena, preamble->state, &preamble->call.call);
    return interp_step_meets(reach->interp, preamble->state, &preamble->call, goal);
}

static void settle(Query *query)
{
    Preamble *answer = &query->answer;
    const int64_t bound = query->lower_bounds[OVER_ALL_VALUES];
    if (answer->status == PREAMBLE_FOUND)
        answer->shortest = answer->cost <= bound;
    else if (bound == NO_PREAMBLE)
        answer->status = PREAMBLE_UNREACHABLE;
}

Offered query_offer(Round *round, Query *query, const Calls *calls, const Call *last)
{
    const Path *path = NULL;
    for (size_t i = 0; i < calls->count; i++) {
        const Offered replayed = path_extend(round, &path, &calls->items[i]);
        if (replayed != OFFER_TAKEN)
            return replayed;
    }
    return query_offer_path(round, query, path, last);
}

Offered query_offer_path(Round *round, Query *query, const Path *path, const Call *last)
{
    const Goal *goal = query->goal;
    Preamble preamble = {PREAMBLE_FOUND,
                         .cost = path ? path->cost : 0,
                         path,
                         end_of(round->reach, path),
                         goal_is_about_call(goal),
                         .statistics = query->answer.statistics};
    if (!ends_in_goal(round, goal, last, &preamble)) {
        /* Or it leaves the bounds; a guard against ambiguity does no harm. */
        if (goal->kind == GOAL_ENABLED && goal->operation != NO_INDEX)
            round->reach->is_ambiguous[goal->operation] = true;
        return OFFER_DECLINED;
    }
    if (preamble.cost < query->lower_bounds[OVER_ALL_VALUES]) {
        diag_failure(round->diag, "self-check failed: a preamble for %s was proved impossible",
                     goal->name ? goal->name : "a target");
        return OFFER_FAILED;
    }
    if (query->answer.status != PREAMBLE_FOUND || preamble.cost < query->answer.cost)
        query->answer = preamble;
    settle(query);
    return OFFER_TAKEN;
}

static bool changes_state(const Operation *operation, const Case *taken)
{
    return operation->transitions.count > 0 || case_has_effects(taken);
}

/* The least that a preamble costs if it, or the call that it is for, needs an untried value. */
static int64_t cost_with_untried_value(const Reach *reach, const Goal *goal, Index apart_from)
{
    int64_t least = NO_PREAMBLE;
    for (size_t i = 0; i < reach->sampled.count; i++) {
        const Index number = reach->sampled.items[i];
        const Operation *operation = &reach->model->operations.items[number];
        if (number == apart_from)
            continue;
        if (goal_is_about_call(goal) && number != reach->model->wait &&
            (goal->operation == number || goal->operation == NO_INDEX))
            return 0;
        for (size_t k = 0; k < operation->cases.count; k++) {
            const Case *taken = &operation->cases.items[k];
            if ((changes_state(operation, taken) || model_is_open(reach->model)) &&
                taken->cost < least)
                least = taken->cost;
        }
    }
    return least;
}

static void raise_to(int64_t *bound, int64_t cost)
{
    *bound = MAX(cost, *bound);
}

static void raise_bounds(Query *query, int64_t cost, int64_t untried)
{
    raise_to(&query->lower_bounds[OVER_TRIED_VALUES], cost);
    raise_to(&query->lower_bounds[OVER_ALL_VALUES], MIN(cost, untried));
    settle(query);
}

void query_bound(const Reach *reach, Query *query, int64_t cost, Scope scope)
{
    raise_bounds(query, cost,
                 scope == OVER_ALL_VALUES ? NO_PREAMBLE
                                          : cost_with_untried_value(reach, query->goal, NO_INDEX));
}

void query_bound_for_any_wait(const Reach *reach, Query *query, int64_t cost)
{
    raise_bounds(query, cost, cost_with_untried_value(reach, query->goal, reach->model->wait));
}

bool query_is_open(const Reach *reach, const Query *query, Scope scope)
{
    const int64_t bound = query->lower_bounds[scope];
    if (query->answer.status != PREAMBLE_FOUND)
        return bound != NO_PREAMBLE;
    return !reach->options.fast && query->answer.cost > bound;
}
