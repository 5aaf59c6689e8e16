#include "testgen/emit/open/patience.h"

#include "frontend/semantics/clock.h"

enum { MOST_STEPS_TO_REST = 32, MOST_EXTRA_WAITS = 4 };

typedef struct {
    Interpreter *interp;
    Arena *arena;
    const Model *model;
    bool comes_to_rest; /* before each call the system does all that it must soon do anyway */
    Test test;
    int64_t debt; /* after so long, it must have made the steps that it has made here */
} Replay;

bool outcomes_end_alike(const Outcome *a, const Outcome *b)
{
    if (a->kind != b->kind || a->taken != b->taken || a->fired.count != b->fired.count)
        return false;
    for (size_t i = 0; i < a->fired.count; i++)
        if (a->fired.items[i] != b->fired.items[i])
            return false;
    return true;
}

static bool is_own(const Model *model, const Step *step)
{
    return model->operations.items[step->call.operation].by != BY_TEST;
}

bool turn_ends_before(const Model *model, const Test *test, size_t step)
{
    if (step == test->steps.count)
        return true;
    const Step *next = &test->steps.items[step];
    /* What the test waits for is a state, which the system must not have left yet. */
    if (step == test->preamble_length + 1 && test->purpose != NO_INDEX &&
        next[-1].call.operation == model->wait && test->all_targets &&
        test->all_targets[test->purpose].goals.count > 0 &&
        !goal_is_about_call(&test->all_targets[test->purpose].goals.items[0]))
        return true;
    if (next->call.operation != model->wait)
        return !is_own(model, next);
    bool is_busy = step > 0 && is_own(model, next - 1);
    for (size_t i = 0; i < model->own_steps.count; i++)
        is_busy |= clock_window(test_state_before(test, step),
                                &model->operations.items[model->own_steps.items[i]])
                       .earliest == 0;
    return !is_busy;
}

static State state_of(const Replay *replay)
{
    return test_state_before(&replay->test, replay->test.steps.count);
}

/* At its deadline a step need not have been reported yet, so one instant more is owed. */
static void add_step(Replay *replay, const Step *step)
{
    const Operation *operation = &replay->model->operations.items[step->call.operation];
    if (step->call.operation == replay->model->wait) {
        const int64_t duration = step->call.arguments[0].integer;
        replay->debt -= MIN(duration, replay->debt);
    } else if (operation->by != BY_TEST && operation->latest != TIME_NEVER) {
        replay->debt = (replay->debt > 0 ? replay->debt : 1) +
                       clock_window(state_of(replay), operation).latest;
    }
    VEC_PUSH(replay->arena, &replay->test.steps, *step);
}

static bool let_pass(Replay *replay, int64_t duration)
{
    const Call wait = clock_wait_call(replay->arena, replay->model, duration);
    Step whole = {wait, interp_call(replay->interp, replay->arena, state_of(replay), &wait)};
    Steps steps = {&whole, 1, 1};
    if (whole.outcome.kind != OUTCOME_TAKEN) {
        steps = (Steps){0};
        if (!clock_let_pass(replay->interp, replay->arena, state_of(replay), duration, &steps))
            return false;
    }
    for (size_t i = 0; i < steps.count; i++)
        add_step(replay, &steps.items[i]);
    return true;
}

static bool take_pending_step(Replay *replay)
{
    const Model *model = replay->model;
    for (size_t i = 0; i < model->own_steps.count; i++) {
        const Index operation = model->own_steps.items[i];
        if (model->operations.items[operation].latest == TIME_NEVER)
            continue;
        const Steps all =
            interp_try_all(replay->interp, replay->arena, state_of(replay), operation);
        for (size_t k = 0; k < all.count; k++) {
            if (all.items[k].outcome.kind == OUTCOME_TAKEN) {
                add_step(replay, &all.items[k]);
                return true;
            }
        }
    }
    return false;
}

static bool wait_out(Replay *replay)
{
    for (size_t waits = 0, steps = 0; waits < MOST_EXTRA_WAITS; waits++) {
        while (replay->comes_to_rest && take_pending_step(replay))
            if (++steps == MOST_STEPS_TO_REST)
                return false;
        if (replay->debt == 0)
            return true;
        if (!let_pass(replay, replay->debt))
            return false;
    }
    replay->debt = 0;
    return true;
}

static bool has_same_picks(const Outcome *a, const Outcome *b)
{
    bool are_same = a->picks.count == b->picks.count;
    for (size_t i = 0; are_same && i < a->picks.count; i++)
        are_same = a->picks.items[i] == b->picks.items[i];
    return are_same;
}

/* With the outcome that is most like the planned one. What can no longer be done is left out. */
static void repeat(Replay *replay, const Step *planned)
{
    const Outcomes all =
        interp_step(replay->interp, replay->arena, state_of(replay), &planned->call);
    Step step = {planned->call, all.items[0]};
    for (size_t i = 1; i < all.count; i++)
        if (outcomes_end_alike(&all.items[i], &planned->outcome) &&
            (!outcomes_end_alike(&step.outcome, &planned->outcome) ||
             has_same_picks(&all.items[i], &planned->outcome)))
            step.outcome = all.items[i];
    step.call.picks = step.outcome.picks;
    if (step.outcome.kind == OUTCOME_TAKEN ||
        (step.outcome.kind == OUTCOME_NOT_ENABLED && !step.outcome.is_undefined))
        add_step(replay, &step);
}

static bool replay_steps(Replay *replay, const Test *planned)
{
    for (size_t i = 0; i < planned->steps.count; i++) {
        const Step *step = &planned->steps.items[i];
        const bool is_wait = step->call.operation == replay->model->wait;
        if (!is_wait && !is_own(replay->model, step) && !wait_out(replay))
            return false;
        if (i <= planned->preamble_length)
            replay->test.preamble_length = replay->test.steps.count;
        const int64_t duration = is_wait ? step->call.arguments[0].integer : 0;
        if (!is_wait)
            repeat(replay, step);
        else if (!let_pass(replay, MAX(duration, replay->debt)))
            return false;
    }
    return wait_out(replay);
}

/* With `must_show`, a state counts only if the test looks at it. */
static bool meets(const Replay *replay, const Test *test, const Goal *goal, bool must_show)
{
    for (size_t i = 0; i < test->steps.count; i++)
        if ((!must_show || goal_is_about_call(goal) ||
             turn_ends_before(replay->model, test, i + 1)) &&
            interp_step_meets(replay->interp, test_state_before(test, i), &test->steps.items[i],
                              goal))
            return true;
    return false;
}

static bool keeps_goals(const Replay *replay, const Test *planned, const Target *target)
{
    for (size_t i = 0; i < target->goals.count; i++) {
        const Goal *goal = &target->goals.items[i];
        if (meets(replay, planned, goal, false))
            return meets(replay, &replay->test, goal, true) &&
                   (!target->then || meets(replay, &replay->test, target->then, true));
    }
    return true;
}

Test test_with_patience(Interpreter *interp, Arena *arena, const Suite *suite, const Test *test)
{
    const Model *model = test_model(test, suite->model);
    for (int comes_to_rest = 1; model->own_steps.count > 0 && comes_to_rest >= 0; comes_to_rest--) {
        Replay replay = {interp, arena, model, comes_to_rest, *test};
        replay.test.steps = (Steps){0};
        replay.test.checked = NULL;
        bool ok = replay_steps(&replay, test);
        for (size_t i = 0; ok && i < test->targets.count; i++)
            ok = keeps_goals(&replay, test, &suite->targets.items[test->targets.items[i]]);
        if (ok && test->purpose != NO_INDEX)
            ok = keeps_goals(&replay, test, &suite->targets.items[test->purpose]);
        if (ok)
            return replay.test;
    }
    return *test;
}
