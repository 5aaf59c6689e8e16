#include "frontend/semantics/certainty.h"

#include "frontend/semantics/clock.h"
#include "frontend/semantics/interpreter.h"

enum { MOST_STRIDES = 1000 }; /* through one span of time; then it counts as uncertain */

static Steps own_steps_at(Interpreter *interp, Arena *arena, State state)
{
    Steps possible = {0};
    for (size_t i = 0; i < interp->model->own_steps.count; i++) {
        const Steps all = interp_try_all(interp, arena, state, interp->model->own_steps.items[i]);
        for (size_t k = 0; k < all.count; k++)
            if (all.items[k].outcome.kind != OUTCOME_NOT_ENABLED || all.items[k].outcome.guess)
                VEC_PUSH(arena, &possible, all.items[k]);
    }
    return possible;
}

static bool is_the_only_one(const Model *model, const Steps *possible, const Step *expected)
{
    if (!expected || possible->count != 1)
        return !expected && possible->count == 0;
    const Step *step = &possible->items[0];
    if (step->call.operation != expected->call.operation || step->outcome.guess ||
        step->outcome.taken != expected->outcome.taken)
        return false;
    for (size_t i = 0; i < call_params(model, &step->call)->count; i++)
        if (!value_equal(step->call.arguments[i], expected->call.arguments[i]))
            return false;
    const IndexVec *fired = &step->outcome.fired, *hoped = &expected->outcome.fired;
    for (size_t i = 0; i < fired->count; i++)
        if (index_vec_find(hoped, fired->items[i]) != i)
            return false;
    return step->outcome.kind == OUTCOME_TAKEN && fired->count == hoped->count;
}

/* Whether for so long the system can do just that by itself, or with NULL nothing. With
 * `through_end` the last instant counts too. */
static bool can_only(Interpreter *interp, Arena *arena, State state, const Step *expected,
                     int64_t duration, bool through_end)
{
    for (size_t strides = 0; strides < MOST_STRIDES; strides++) {
        if (duration == 0 && !through_end)
            return true;
        const Steps possible = own_steps_at(interp, arena, state);
        if (!is_the_only_one(interp->model, &possible, expected))
            return false;
        if (duration == 0)
            return true;
        const int64_t steady = clock_steady_time(interp, state);
        const int64_t stride = MIN(steady, duration);
        const Call wait = clock_wait_call(arena, interp->model, stride);
        const Outcome later = interp_call(interp, arena, state, &wait);
        if (later.kind != OUTCOME_TAKEN)
            return false;
        state = later.state;
        duration -= stride;
    }
    return false;
}

static bool keeps_time(const Model *model, State state)
{
    for (size_t i = 0; i < model->own_steps.count; i++) {
        const Operation *own = &model->operations.items[model->own_steps.items[i]];
        if (own->by == BY_TIMER && clock_is_running(state, own))
            return true;
    }
    return model->now != NO_INDEX;
}

static bool own_step_is_certain(Interpreter *interp, Arena *arena, State before, const Step *step,
                                bool is_the_end)
{
    const Due due = clock_due(interp, before);
    return due.operation == step->call.operation &&
           can_only(interp, arena, before, step, due.in, true) &&
           (due.in == 0 || is_the_end || !keeps_time(interp->model, step->outcome.state));
}

static bool step_is_certain(Interpreter *interp, Arena *arena, State before, const Step *step,
                            bool is_the_end)
{
    const Model *model = interp->model;
    if (step->call.operation == model->wait)
        return can_only(interp, arena, before, NULL, step->call.arguments[0].integer, false);
    if (model->operations.items[step->call.operation].by != BY_TEST)
        return own_step_is_certain(interp, arena, before, step, is_the_end);
    return !step->outcome.guess && interp_step(interp, arena, before, &step->call).count == 1 &&
           can_only(interp, arena, before, NULL, 0, true);
}

bool steps_are_certain(Interpreter *interp, Arena *arena, State start, const Steps *steps,
                       bool ends_in_call)
{
    Arena *scratch = arena_new(arena);
    State state = start;
    bool is_certain = true;
    for (size_t i = 0; is_certain && model_is_open(interp->model) && i < steps->count; i++) {
        is_certain = step_is_certain(interp, scratch, state, &steps->items[i],
                                     ends_in_call && i + 1 == steps->count);
        state = steps->items[i].outcome.state;
        arena_clear(scratch);
    }
    is_certain = is_certain && (ends_in_call || can_only(interp, scratch, state, NULL, 0, true));
    arena_destroy(scratch);
    return is_certain;
}
