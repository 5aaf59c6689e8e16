#include "frontend/semantics/clock.h"

#include "frontend/semantics/describe.h"
#include "frontend/semantics/drift.h"
#include "frontend/semantics/interpreter.h"

enum { UNTIL_MAY, UNTIL_MUST };
enum { MOST_TURNS_IN_A_WAIT = 1000000 };

static const Operation *own_step(const Model *model, size_t at)
{
    return &model->operations.items[model->own_steps.items[at]];
}

void clock_set_slack(Interpreter *interp, int64_t slack)
{
    if (!interp->drift)
        return;
    interp->drift->slack = slack;
    interp->evaluator->drift = slack > 0 && interp->model->now != NO_INDEX ? interp->drift : NULL;
}

/* Returns the slack, which must be given back to clock_set_slack(). */
static int64_t begin_watching(Interpreter *interp, int64_t slack)
{
    Drift *drift = interp->drift;
    const int64_t before = drift->slack;
    drift->slack = slack;
    drift->deadlines.count = 0;
    drift->is_restless = false;
    interp->evaluator->drift = interp->model->now == NO_INDEX ? NULL : drift;
    return before;
}

/* `soonest`, or the instant if that is ahead and sooner. */
static int64_t sooner_ahead(int64_t soonest, int64_t instant)
{
    return instant > 0 ? time_sooner(soonest, instant) : soonest;
}

/* When one of the comparisons that were watched may next give another answer. */
static int64_t next_turn(const Drift *drift, int64_t slack)
{
    int64_t turn = drift->is_restless ? 1 + slack / 2 : TIME_NEVER;
    for (size_t i = 0; i < drift->deadlines.count; i++) {
        const int64_t deadline = drift->deadlines.items[i];
        turn = sooner_ahead(sooner_ahead(turn, deadline - slack), deadline);
        turn = sooner_ahead(sooner_ahead(turn, deadline + 1), deadline + slack + 1);
    }
    return turn;
}

static void set_timer(State state, const Operation *step, bool runs)
{
    Value *timer = &state.cells[step->timer_cell];
    timer[UNTIL_MAY] = runs ? value_integer(step->earliest) : NULL_VALUE;
    timer[UNTIL_MUST] =
        runs && step->latest != TIME_NEVER ? value_integer(step->latest) : NULL_VALUE;
}

bool clock_is_running(State state, const Operation *own)
{
    return state.cells[own->timer_cell].kind != VALUE_NULL;
}

bool clock_has_running_timer(const Model *model, State state)
{
    for (size_t i = 0; i < model->own_steps.count; i++)
        if (clock_is_running(state, own_step(model, i)))
            return true;
    return false;
}

Window clock_window(State state, const Operation *own)
{
    const Value *timer = &state.cells[own->timer_cell];
    return (Window){timer[UNTIL_MAY].kind == VALUE_NULL ? TIME_NEVER : timer[UNTIL_MAY].integer,
                    timer[UNTIL_MUST].kind == VALUE_NULL ? TIME_NEVER : timer[UNTIL_MUST].integer};
}

static bool is_wide_integer(const Type *type)
{
    enum { A_SECOND = 1000 };
    return type->kind == TYPE_INTEGER && type->hi >= A_SECOND;
}

const BitWord *clock_cells(Arena *arena, const Model *model)
{
    BitWord *cells = bits_new(arena, model->cell_count);
    for (size_t i = 0; i < 2 * model->own_steps.count; i++)
        bits_add(cells, own_step(model, i / 2)->timer_cell + i % 2);
    if (model->now == NO_INDEX)
        return cells;
    for (size_t i = 0; i < model->variables.count; i++) {
        const Variable *variable = &model->variables.items[i];
        for (size_t k = 0;
             k < variable->cell_count && type_has_part(variable->type, is_wide_integer); k++)
            bits_add(cells, variable->first_cell + k);
    }
    for (Index slot = 0; slot < model->slot_classes.count; slot++) {
        const IndexVec *fields = &slot_class(model, slot)->fields;
        for (size_t k = 0; k < fields->count; k++)
            if (type_has_part(model->fields.items[fields->items[k]].type, is_wide_integer))
                bits_add(cells, cell_of_field(model, slot, fields->items[k]));
    }
    return cells;
}

bool states_differ_in(const Model *model, const BitWord *cells, bool are_among, State a, State b)
{
    for (size_t i = 0; i < model->cell_count; i++)
        if (bits_has(cells, i) == are_among && !value_equal(a.cells[i], b.cells[i]))
            return true;
    return false;
}

State clock_without_times(Arena *arena, const Model *model, State state)
{
    state = state_copy(arena, model, state);
    for (size_t i = 0; i < model->own_steps.count; i++) {
        Value *timer = &state.cells[own_step(model, i)->timer_cell];
        timer[UNTIL_MAY].integer = timer[UNTIL_MUST].integer = 0;
    }
    return state;
}

bool clock_times_contain(const Model *model, State wide, State narrow)
{
    for (size_t i = 0; i < model->own_steps.count; i++) {
        const Window outer = clock_window(wide, own_step(model, i));
        const Window inner = clock_window(narrow, own_step(model, i));
        if (outer.earliest > inner.earliest || outer.latest < inner.latest)
            return false;
    }
    return true;
}

State clock_with_leeway(Arena *arena, const Model *model, State before, const Step *step,
                        int64_t leeway)
{
    const State after = state_copy(arena, model, step->outcome.state);
    for (size_t i = 0; i < model->own_steps.count; i++) {
        const Operation *own = own_step(model, i);
        const bool has_started = !clock_is_running(before, own) ||
                                 model->own_steps.items[i] == step->call.operation ||
                                 (own->by == BY_TIMER &&
                                  index_vec_find(&step->outcome.entered, own->source) != NO_INDEX);
        if (has_started && clock_window(after, own).latest != TIME_NEVER)
            after.cells[own->timer_cell + UNTIL_MUST].integer += leeway;
    }
    return after;
}

/* Starts and stops the timers of the steps that have conditions. Returns when those may next turn.
 */
static int64_t follow_conditions(Interpreter *interp, State state)
{
    const Model *model = interp->model;
    const int64_t slack = begin_watching(interp, 0);
    for (size_t i = 0; i < model->own_steps.count; i++) {
        const Operation *step = own_step(model, i);
        if (step->by == BY_TIMER)
            continue;
        arena_clear(interp->clock_scratch);
        const bool is_enabled = interp_has_enabled_call(interp, interp->clock_scratch, state,
                                                        model->own_steps.items[i]);
        if (is_enabled != clock_is_running(state, step))
            set_timer(state, step, is_enabled);
    }
    clock_set_slack(interp, slack);
    return next_turn(interp->drift, 0);
}

static void follow_step(Interpreter *interp, Outcome *outcome)
{
    const Model *model = interp->model;
    for (size_t i = 0; i < model->own_steps.count; i++) {
        const Operation *step = own_step(model, i);
        if (step->by != BY_TIMER)
            continue;
        const Sequence *active = outcome->state.cells[cell_of_configuration(model)].sequence;
        if (value_find(active->items, active->count, value_integer(step->source)) == NO_INDEX)
            set_timer(outcome->state, step, false);
        else if (index_vec_find(&outcome->entered, step->source) != NO_INDEX)
            set_timer(outcome->state, step, true);
    }
    follow_conditions(interp, outcome->state);
}

void clock_start(Interpreter *interp, Outcome *reset)
{
    follow_step(interp, reset);
}

Due clock_due(const Interpreter *interp, State state)
{
    const Model *model = interp->model;
    Due due = {NO_INDEX, TIME_NEVER};
    for (size_t i = 0; i < model->own_steps.count; i++) {
        const Value left = state.cells[own_step(model, i)->timer_cell + UNTIL_MUST];
        if (left.kind != VALUE_NULL && left.integer + interp->drift->slack < due.in)
            due = (Due){model->own_steps.items[i], left.integer + interp->drift->slack};
    }
    return due;
}

static Outcome overdue(Arena *arena, const Model *model, State state, Due due)
{
    const Operation *step = &model->operations.items[due.operation];
    const char *when =
        due.in > 0 ? string_format(arena, "within %s", describe_duration(arena, due.in)) : "first";
    return (Outcome){OUTCOME_OVERDUE, state, NO_INDEX,
                     .why = {step->position, string_format(arena, "the system must take '%s' %s",
                                                           step->name, when)}};
}

static void run_down(const Model *model, State state, int64_t duration)
{
    if (model->now != NO_INDEX)
        state.cells[model->variables.items[model->now].first_cell].integer += duration;
    for (size_t i = 0; i < model->own_steps.count; i++) {
        Value *timer = &state.cells[own_step(model, i)->timer_cell];
        timer[UNTIL_MAY].integer -= time_sooner(duration, timer[UNTIL_MAY].integer);
        if (timer[UNTIL_MUST].kind != VALUE_NULL)
            timer[UNTIL_MUST].integer -= duration;
    }
}

/* Lets time pass in the state itself, until the end or until it is overdue. Returns how much has,
 * or -1 if conditions turn too often. */
static int64_t pass(Interpreter *interp, State state, int64_t duration)
{
    const bool may_turn = interp->model->now != NO_INDEX;
    int64_t passed = 0;
    for (size_t turns = 0; turns < MOST_TURNS_IN_A_WAIT; turns++) {
        const int64_t turn = may_turn ? follow_conditions(interp, state) : TIME_NEVER;
        const int64_t stride =
            time_sooner(time_sooner(turn, duration - passed), clock_due(interp, state).in);
        if (stride <= 0)
            return passed;
        run_down(interp->model, state, stride);
        passed += stride;
    }
    return -1;
}

static Outcome play_wait(Interpreter *interp, Arena *arena, State state, int64_t duration)
{
    const Model *model = interp->model;
    const State later = state_copy(arena, model, state);
    const int64_t passed = pass(interp, later, duration);
    if (passed < 0)
        return (Outcome){OUTCOME_OUT_OF_BOUNDS, state, NO_INDEX,
                         .why = {model->openness.position,
                                 "the conditions of the system's steps turn too often in it"}};
    if (passed < duration)
        return overdue(arena, model, state, (Due){clock_due(interp, later).operation, passed});
    return (Outcome){OUTCOME_TAKEN, later, 0, .cost = 1};
}

void clock_play(Interpreter *interp, Arena *arena, State state, const Call *call, Outcome *outcome)
{
    const Model *model = interp->model;
    const Operation *operation = &model->operations.items[call->operation];
    const Due due = clock_due(interp, state);
    if (call->operation == model->wait) {
        *outcome = play_wait(interp, arena, state, call->arguments[0].integer);
    } else if (operation->by == BY_TEST && due.in <= 0) {
        *outcome = overdue(arena, model, state, due);
    } else if (operation->by == BY_TIMER &&
               clock_window(state, operation).earliest > interp->drift->slack) {
        *outcome = (Outcome){OUTCOME_NOT_ENABLED, state, NO_INDEX, .is_undefined = true};
    } else {
        interp_play_untimed(interp, arena, state, call, outcome);
        if (outcome->kind != OUTCOME_TAKEN || outcome->state.cells == state.cells)
            return;
        if (operation->by != BY_TEST)
            set_timer(outcome->state, operation, false);
        /* What the step itself compares and stores may be being watched. */
        Drift *watcher = interp->drift;
        Drift *watching = interp->evaluator->drift;
        interp->drift = interp->spare_drift;
        follow_step(interp, outcome);
        interp->drift = watcher;
        interp->evaluator->drift = watching;
    }
}

/* Plays each call of the operation, for the watcher to see. */
static void rehearse(Interpreter *interp, Arena *scratch, State state, Index operation)
{
    if (interp->model->now != NO_INDEX)
        interp_try_all(interp, scratch, state, operation);
    arena_clear(scratch);
}

int64_t clock_steady_time(Interpreter *interp, State state)
{
    const Model *model = interp->model;
    const int64_t slack = begin_watching(interp, interp->drift->slack);
    int64_t steady = TIME_NEVER;
    for (size_t i = 0; i < model->own_steps.count; i++) {
        rehearse(interp, interp->rehearsal_scratch, state, model->own_steps.items[i]);
        steady = sooner_ahead(steady, state.cells[own_step(model, i)->timer_cell].integer - slack);
    }
    clock_set_slack(interp, slack);
    return time_sooner(steady, next_turn(interp->drift, slack));
}

static Values ascending(Arena *arena, const Model *model, const Values *values)
{
    const Sequence *set = value_set(model->store, values->items, values->count).sequence;
    return (Values){ARENA_COPY(arena, Value, set->items, set->count), set->count, set->count};
}

Values clock_deadlines(Interpreter *interp, Arena *arena, State state)
{
    const Model *model = interp->model;
    const int64_t slack = begin_watching(interp, 0);
    for (Index i = 0; i < model->wait; i++)
        rehearse(interp, interp->rehearsal_scratch, state, i);
    Value ignored;
    for (size_t i = 0; i < model->goals.count; i++)
        eval_expr(interp->evaluator, model->goals.items[i].condition, state, &ignored);
    for (size_t i = 0; i < model->invariants.count; i++)
        eval_expr(interp->evaluator, model->invariants.items[i].condition, state, &ignored);
    clock_set_slack(interp, slack);

    Values deadlines = {0};
    for (size_t i = 0; i < interp->drift->deadlines.count; i++)
        if (interp->drift->deadlines.items[i] >= 0)
            VEC_PUSH(arena, &deadlines, value_integer(interp->drift->deadlines.items[i]));
    for (size_t i = 0; i < 2 * model->own_steps.count; i++) {
        const Value left = state.cells[own_step(model, i / 2)->timer_cell + i % 2];
        if (left.integer > 0)
            VEC_PUSH(arena, &deadlines, left);
    }
    return ascending(arena, model, &deadlines);
}

Values clock_telling_waits(Interpreter *interp, Arena *arena, State state)
{
    const Values deadlines = clock_deadlines(interp, arena, state);
    const int64_t longest = time_sooner(clock_due(interp, state).in, TIME_LONGEST);
    Values waits = {0};
    for (size_t i = 0; i < deadlines.count; i++)
        for (int64_t wait = deadlines.items[i].integer - 1, end = wait + 2; wait <= end; wait++)
            if (wait > 0 && wait <= longest &&
                (waits.count == 0 || wait > VEC_LAST(&waits).integer))
                VEC_PUSH(arena, &waits, value_integer(wait));
    return waits;
}

Call clock_wait_call(Arena *arena, const Model *model, int64_t duration)
{
    const Value argument = value_integer(duration);
    return (Call){model->wait, ARENA_COPY(arena, Value, &argument, 1)};
}

static Step step_that_is_due(Interpreter *interp, Arena *arena, State state, Due due)
{
    const Steps steps = interp_try_all(interp, arena, state, due.operation);
    for (size_t i = 0; i < steps.count; i++)
        if (steps.items[i].outcome.kind == OUTCOME_TAKEN)
            return steps.items[i];
    for (size_t i = 0; i < steps.count; i++)
        if (steps.items[i].outcome.kind != OUTCOME_NOT_ENABLED)
            return steps.items[i];
    return (Step){clock_wait_call(arena, interp->model, 1),
                  overdue(arena, interp->model, state, due)};
}

bool clock_let_pass(Interpreter *interp, Arena *arena, State state, int64_t duration, Steps *steps)
{
    const Model *model = interp->model;
    for (size_t count = 0; duration > 0 || clock_due(interp, state).in <= 0; count++) {
        const Due due = clock_due(interp, state);
        Step step = {clock_wait_call(arena, model, duration)};
        if (count == CLOCK_MAX_STEPS) {
            step.outcome = (Outcome){OUTCOME_OUT_OF_BOUNDS, state, NO_INDEX,
                                     .why = {model->openness.position,
                                             "the system takes too many steps of its own in it"}};
        } else if (due.in <= 0) {
            step = step_that_is_due(interp, arena, state, due);
        } else {
            const int64_t passed = pass(interp, state_copy(arena, model, state), duration);
            step.call = clock_wait_call(arena, model, passed < 0 ? duration : passed);
            step.outcome = play_wait(interp, arena, state, step.call.arguments[0].integer);
            duration -= step.call.arguments[0].integer;
        }
        VEC_PUSH(arena, steps, step);
        if (step.outcome.kind != OUTCOME_TAKEN)
            return false;
        state = step.outcome.state;
    }
    return true;
}

Index clock_ready_output(const Model *model, State state)
{
    for (size_t i = 0; i < model->own_steps.count; i++) {
        const Operation *own = &model->operations.items[model->own_steps.items[i]];
        if (own->by == BY_SYSTEM && clock_is_running(state, own))
            return model->own_steps.items[i];
    }
    return NO_INDEX;
}
