/* The solver works on the closed twin of an open model. What it proves there holds in the model
 * too. Calls that it finds there count only if the model allows them, deadlines and all. */
#include "testgen/reach/engine.h"

#include "base/tunables.h"
#include "frontend/export/pddl/openness.h"
#include "frontend/model/closed.h"
#include "frontend/semantics/wishes.h"

static Wish wish_of(Arena *arena, const Model *model, const Model *twin, const Step *step)
{
    const Index operation = step->call.operation;
    const Locals *params = &twin->operations.items[operation].params;
    const Locals *names =
        &model->operations.items[operation].cases.items[step->outcome.taken].choices.names;
    Wish wish = {step->outcome.taken};
    for (size_t i = 0; i < names->count; i++)
        for (size_t k = 0; k < params->count; k++)
            if (params->items[k]->number == names->items[i]->number)
                VEC_PUSH(arena, &wish.chosen, step->call.arguments[k]);
    return wish;
}

/* False if no picks make it meet the goal. */
static bool pick_for_goal(Round *round, State state, const Goal *goal, Call *call)
{
    Interpreter *interp = round->reach->interp;
    const Outcomes outcomes = interp_step(interp, round->arena, state, call);
    for (size_t i = 0; i < outcomes.count; i++) {
        call->picks = outcomes.items[i].picks;
        if (interp_step_meets(interp, state, &(Step){*call, outcomes.items[i]}, goal))
            return true;
    }
    return false;
}

/* A call of the twin begins with the arguments of the model's. */
static Offered offer_in_model(Round *round, const Preamble *found, Query *query)
{
    const Reach *reach = round->reach;
    const Steps steps = path_steps(round->arena, found->path);
    const Calls calls = path_calls(round->arena, found->path);
    Wish *wishes = ARENA_ARRAY(round->arena, Wish, steps.count);
    for (size_t i = 0; i < steps.count; i++)
        wishes[i] = wish_of(round->arena, reach->model, reach->closed->model, &steps.items[i]);
    const OpenPlan plan =
        open_plan_of(round->arena, reach->model, reach->start, &calls, wishes, query->goal);
    if (!plan.is_possible)
        return OFFER_DECLINED;
    Call last = found->call.call;
    const bool has_last = found->has_call && pick_for_goal(round, plan.end, query->goal, &last);
    return query_offer(round, query, &plan.calls, has_last ? &last : NULL);
}

/* A suite has too many preambles to prove each the shortest. */
static bool is_worth_solving(const Round *round, const Query *query)
{
    return goal_can_be_planned(round->reach->model, query->goal) &&
           (query->answer.status != PREAMBLE_FOUND || round->open.count == 1 ||
            round->reach->options.engine == ENGINE_SOLVER);
}

static bool are_all_derived(const Queries *queries)
{
    for (size_t i = 0; i < queries->count; i++) {
        const Goal *goal = queries->items[i]->goal;
        if (goal->is_written || goal->matters_most || !goal_is_about_call(goal) || !goal->condition)
            return false;
    }
    return true;
}

/* Derived targets get little work, since they count only if they are decided. */
static bool solve_in_twin(const Round *round, Round nested)
{
    if (round->reach->options.engine == ENGINE_SOLVER || !are_all_derived(&nested.open))
        return solve_symbolically(&nested);
    Budget part = round_budget(round, WORK_SOLVING_OPEN);
    nested.budget = &part;
    const bool ok = solve_symbolically(&nested);
    budget_settle(round->budget, &part);
    return ok;
}

/* An object that is passed, and not chosen, can tell matches apart that are alike in the model. */
static bool may_have_lost_calls(const Reach *reach)
{
    for (size_t i = 0; i < reach->model->operations.count; i++)
        if (reach->closed->is_ambiguous[i] &&
            reach->closed->model->operations.items[i].params.count >
                reach->model->operations.items[i].params.count)
            return true;
    return false;
}

bool solve_open(Round *round)
{
    Reach *reach = round->reach;
    if (!reach->closed)
        reach->closed = reach_new(reach->arena, model_closed(reach->arena, reach->model),
                                  reach->start, &reach->options);
    reach->closed->options = reach->options;
    /* A fault of the twin may be none of the model; but then nothing is proved. */
    Diagnostics unheard = diag_new(round->arena);
    Round nested = {reach->closed, round->arena, round->budget, &unheard};
    Queries asked = {0};
    for (size_t i = 0; i < round->open.count; i++) {
        if (!is_worth_solving(round, round->open.items[i]))
            continue;
        VEC_PUSH(round->arena, &asked, round->open.items[i]);
        Query *query = ARENA_NEW(round->arena, Query);
        query->goal = round->open.items[i]->goal;
        VEC_PUSH(round->arena, &nested.open, query);
    }
    const bool is_sound =
        asked.count > 0 && solve_in_twin(round, nested) && !may_have_lost_calls(reach);
    for (size_t i = 0; i < asked.count; i++) {
        const Query *solved = nested.open.items[i];
        if (solved->answer.status == PREAMBLE_FOUND &&
            offer_in_model(round, &solved->answer, asked.items[i]) == OFFER_FAILED)
            return false;
        if (is_sound)
            query_bound(reach, asked.items[i], solved->lower_bounds[OVER_ALL_VALUES],
                        OVER_ALL_VALUES);
    }
    return true;
}
