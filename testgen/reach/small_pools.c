/* A model whose pools of objects are too large for the planner, tried with small ones. Calls that
 * reach a goal there reach it in the model itself, since a larger `max` only allows more. They are
 * the shortest if no cheaper calls could create more objects than the small pools hold. */
#include "testgen/reach/engine.h"

#include "base/tunables.h"

/* 1, 2, 3, 4, 6, 9, 13, ... */
static size_t pool_size(size_t level)
{
    size_t size = 1;
    while (level-- > 0)
        size += size < 4 ? 1 : size / 2;
    return size;
}

static size_t count_live(const Model *model, State state, Index class)
{
    size_t count = 0;
    for (Index slot = 0; slot < model->slot_classes.count; slot++)
        count += slot_is_live(model, state, slot) &&
                 class_is_a(model, model->slot_classes.items[slot], class);
    return count;
}

/* NULL if no pool is larger than that anyway. The objects of the start always have room. */
static const Model *with_small_pools(const Reach *reach, size_t size)
{
    Model *small = ARENA_COPY(reach->arena, Model, reach->model, 1);
    VEC_DETACH(reach->arena, &small->classes);
    bool is_smaller = false;
    for (Index i = 0; i < small->classes.count; i++) {
        Class *class = &small->classes.items[i];
        const size_t needed = count_live(reach->model, reach->start, i);
        const size_t max = MAX(needed, size);
        if (class->is_created && max < class->max) {
            class->max = max;
            is_smaller = true;
        }
    }
    if (!is_smaller)
        return NULL;
    /* Expressions know a named object by its slot, which must then stay where it is. */
    return small->named_slots->count > 0 ? small : model_laid_out_again(reach->arena, small);
}

/* Objects take the lowest free slot of their class, and so the same one in both models. */
static Call call_in(Arena *arena, const Model *model, const Model *small, const Call *call)
{
    const size_t arity = call_params(model, call)->count;
    Value *arguments = ARENA_COPY(arena, Value, call->arguments, arity);
    for (size_t i = 0; i < arity; i++) {
        if (arguments[i].kind != VALUE_OBJECT)
            continue;
        const Index slot = (Index)arguments[i].integer;
        const Index class = small->slot_classes.items[slot];
        arguments[i] = value_object(model->classes.items[class].first_slot + slot -
                                    small->classes.items[class].first_slot);
    }
    return (Call){call->operation, arguments, call->inputs};
}

/* NULL if there is no such level, or the start is not the state after a reset. */
static Reach *reach_at_level(Reach *reach, size_t level)
{
    if (level < reach->small_pools.count)
        return reach->small_pools.items[level];
    const Outcome reset = interp_reset(reach->interp, reach->arena);
    const Model *small = states_are_identical(reach->model, reset.state, reach->start)
                             ? with_small_pools(reach, pool_size(level))
                             : NULL;
    Reach *inner = NULL;
    if (small) {
        const State start = interp_reset(interp_new(reach->arena, small), reach->arena).state;
        ReachOptions options = reach_options_aside(reach->options);
        options.passes_over_faults = true; /* their calls would be named wrongly */
        inner = reach_new(reach->arena, small, start, &options);
        inner->has_small_pools = true;
    }
    VEC_PUSH(reach->arena, &reach->small_pools, inner);
    return inner;
}

/* The least cost at which calls, with a last one that is free, can overflow a small pool. */
static int64_t cost_of_overflow(const Reach *reach, const Model *small)
{
    const Model *model = reach->model;
    int64_t least = NO_PREAMBLE;
    for (Index i = 0; i < model->classes.count; i++) {
        const size_t max = small->classes.items[i].max;
        if (max == model->classes.items[i].max)
            continue;
        const CreationRate rate = class_creation_rate(model, i);
        const size_t room = max - count_live(model, reach->start, i);
        const int64_t cost = (int64_t)(room / rate.most_objects) * rate.least_cost;
        least = MIN(cost, least);
    }
    return least;
}

static bool carry_over(Round *round, const Reach *inner, const Query *solved, Query *query)
{
    const Model *model = round->reach->model;
    const Preamble *answer = &solved->answer;
    if (answer->status == PREAMBLE_FOUND) {
        const Calls calls = path_calls(round->arena, answer->path);
        for (size_t i = 0; i < calls.count; i++)
            calls.items[i] = call_in(round->arena, model, inner->model, &calls.items[i]);
        const Call last = answer->has_call
                              ? call_in(round->arena, model, inner->model, &answer->call.call)
                              : (Call){0};
        if (query_offer(round, query, &calls, &last) == OFFER_FAILED)
            return false;
    }
    const int64_t overflow = cost_of_overflow(round->reach, inner->model);
    for (Scope scope = OVER_TRIED_VALUES; scope <= OVER_ALL_VALUES; scope++) {
        const int64_t bound = solved->lower_bounds[scope];
        query_bound(round->reach, query, MIN(bound, overflow), scope);
    }
    return true;
}

/* Leaves open the queries that larger pools are worth trying for. */
static bool try_level(Round *round, Reach *inner, size_t size)
{
    Round nested = {inner, round->arena, round->budget, round->diag};
    for (size_t i = 0; i < round->open.count; i++)
        VEC_PUSH(round->arena, &nested.open,
                 query_of_goal(inner, round->arena, round->open.items[i]->goal));
    bool ok = round_run_engines(&nested);
    size_t left = 0;
    for (size_t i = 0; ok && i < nested.open.count; i++) {
        const Query *solved = nested.open.items[i];
        Query *query = round->open.items[i];
        ok = carry_over(round, inner, solved, query);
        if (solved->answer.status == PREAMBLE_UNREACHABLE)
            query->answer.refuted_pool = size;
        if (!query_is_open(inner, solved, OVER_TRIED_VALUES) &&
            query_is_open(round->reach, query, OVER_TRIED_VALUES))
            round->open.items[left++] = query;
    }
    round->open.count = left;
    return ok;
}

bool try_small_pools(Round *round)
{
    if (round->reach->has_small_pools)
        return true;
    Budget part = round_budget(round, WORK_SMALL_POOLS);
    Round levels = *round;
    levels.budget = &part;
    bool ok = true;
    for (size_t level = 0; ok && levels.open.count > 0 && budget_check(&part); level++) {
        Reach *inner = reach_at_level(round->reach, level);
        if (!inner)
            break;
        ok = try_level(&levels, inner, pool_size(level));
    }
    budget_settle(round->budget, &part);
    return ok;
}
