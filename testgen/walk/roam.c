#include "testgen/walk/roam.h"

#include "frontend/model/sample.h"
#include "frontend/semantics/clock.h"

enum {
    OUTPUTS_HEARD_OUT = 16,
    QUESTIONS_ASKED = 8,
    DEADLINES_OUTLASTED = 4,
    OPERATIONS_DRAWN = 3,
    CALLS_DRAWN = 6,     /* of each */
    AWKWARD_VALUES = 2,  /* of a parameter, in the place of its first */
    PERCENT_PROMPT = 85, /* in half of the walks; in the others, what that leaves */
    PERCENT_WAITING = 35,
    PERCENT_NOT_ENABLED = 10,
    LARGEST_PLAIN_INTEGER = 64, /* a larger one may be a time, and new each time */
};

void roamer_take(Roamer *roamer, const Step *step)
{
    Step kept = {call_copy(roamer->arena, roamer->model, &step->call)};
    kept.outcome = interp_call(roamer->interp, roamer->arena, roamer->state, &kept.call);
    VEC_PUSH(roamer->arena, &roamer->steps, kept);
    roamer->state = kept.outcome.state;
    if (kept.call.operation == roamer->model->wait)
        roamer->now += kept.call.arguments[0].integer;
}

/* Appends up to `most` of the operation's steps that are taken, drawn at random. */
static void draw_taken(Roamer *roamer, Arena *scratch, Index operation, size_t most, Steps *drawn)
{
    Steps enabled = {0};
    interp_try_enabled(roamer->interp, scratch, roamer->state, operation, roamer->budget, &enabled);
    for (size_t count = 0; count < most && enabled.count > 0;) {
        Step *step = &enabled.items[random_below(&roamer->random, enabled.count)];
        if (step->outcome.kind == OUTCOME_TAKEN) {
            VEC_PUSH(scratch, drawn, *step);
            count++;
        }
        *step = VEC_POP(&enabled);
    }
}

static Steps draw_own_steps(Roamer *roamer, Arena *scratch, bool only_outputs)
{
    const Model *model = roamer->model;
    Steps drawn = {0};
    for (size_t i = 0; i < model->own_steps.count; i++)
        if (!only_outputs || model->operations.items[model->own_steps.items[i]].by == BY_SYSTEM)
            draw_taken(roamer, scratch, model->own_steps.items[i], CALLS_DRAWN, &drawn);
    return drawn;
}

static bool is_overdue(const Roamer *roamer)
{
    return clock_due(roamer->interp, roamer->state).in <= 0;
}

void roamer_hear_out(Roamer *roamer)
{
    Arena *scratch = arena_new(roamer->arena);
    for (size_t i = 0; i < OUTPUTS_HEARD_OUT; i++, arena_clear(scratch)) {
        const Steps ready = draw_own_steps(roamer, scratch, !is_overdue(roamer));
        if (ready.count == 0)
            break;
        roamer_take(roamer, &ready.items[0]);
    }
    arena_destroy(scratch);
}

static IndexVec callable(Roamer *roamer, Arena *scratch)
{
    IndexVec operations = {0};
    for (Index i = 0; i < roamer->model->operations.count; i++) {
        const Operation *operation = &roamer->model->operations.items[i];
        if (operation->by == BY_TEST && !operation->is_internal &&
            calls_can_be_listed(roamer->model, i))
            VEC_PUSH(scratch, &operations, i);
    }
    random_shuffle(&roamer->random, operations.items, operations.count);
    return operations;
}

static bool shares_an_argument(const Model *model, const Call *a, const Call *b)
{
    const size_t count = call_params(model, b)->count;
    for (size_t i = 0; i < call_params(model, a)->count; i++)
        if (value_find(b->arguments, count, a->arguments[i]) != NO_INDEX)
            return true;
    return call_params(model, a)->count == 0;
}

/* Whether it takes no argument, or one that some call so far has. */
static bool is_to_the_point(const Roamer *roamer, const Call *call)
{
    for (size_t i = 0; i < roamer->steps.count; i++)
        if (shares_an_argument(roamer->model, call, &roamer->steps.items[i].call))
            return true;
    return false;
}

void roamer_ask(Roamer *roamer)
{
    Arena *scratch = arena_new(roamer->arena);
    const IndexVec operations = callable(roamer, scratch);
    Steps drawn = {0};
    for (size_t i = 0; i < operations.count; i++)
        draw_taken(roamer, scratch, operations.items[i], QUESTIONS_ASKED, &drawn);
    for (size_t i = 0, asked = 0; i < drawn.count && asked < QUESTIONS_ASKED; i++) {
        const Step *step = &drawn.items[i];
        if (step->outcome.returns && step->outcome.forks.count == 0 &&
            is_to_the_point(roamer, &step->call) &&
            states_are_identical(roamer->model, step->outcome.state, roamer->state)) {
            roamer_take(roamer, step);
            asked++;
        }
    }
    arena_destroy(scratch);
}

void roamer_note_deadlines(Roamer *roamer)
{
    if (!model_has_time(roamer->model))
        return;
    Arena *scratch = arena_new(roamer->arena);
    Values all = clock_deadlines(roamer->interp, scratch, roamer->state);
    for (size_t i = 0; i < all.count; i++)
        all.items[i].integer += roamer->now;
    for (size_t i = 0; i < roamer->deadlines.count; i++)
        if (roamer->deadlines.items[i].integer >= roamer->now)
            VEC_PUSH(scratch, &all, roamer->deadlines.items[i]);
    const Sequence *ascending = value_set(roamer->model->store, all.items, all.count).sequence;
    roamer->deadlines.count = 0;
    for (size_t i = 0; i < ascending->count; i++)
        VEC_PUSH(roamer->arena, &roamer->deadlines, ascending->items[i]);
    budget_spend(roamer->budget, interp_take_work(roamer->interp));
    arena_destroy(scratch);
}

bool roamer_wait_until(Roamer *roamer, int64_t instant)
{
    Arena *scratch = arena_new(roamer->arena);
    Steps steps = {0};
    const bool can_pass =
        clock_let_pass(roamer->interp, scratch, roamer->state, instant - roamer->now, &steps) &&
        steps.count <= 2 * (size_t)OUTPUTS_HEARD_OUT;
    for (size_t i = 0; can_pass && i < steps.count; i++)
        roamer_take(roamer, &steps.items[i]);
    budget_spend(roamer->budget, interp_take_work(roamer->interp));
    arena_destroy(scratch);
    return can_pass;
}

void roamer_outlast_deadlines(Roamer *roamer)
{
    roamer_note_deadlines(roamer);
    for (size_t i = 0; i < DEADLINES_OUTLASTED && roamer->deadlines.count > 0; i++) {
        const int64_t deadline = roamer->deadlines.items[0].integer;
        for (int64_t instant = deadline - 1; instant <= deadline + 1; instant++) {
            if (instant <= roamer->now)
                continue;
            if (!roamer_wait_until(roamer, instant))
                return;
            roamer_ask(roamer);
        }
        roamer_note_deadlines(roamer);
    }
    roamer_hear_out(roamer);
}

/* Parameters of one type get the same, so that a key which one call stores, another can name. */
static const Local *with_awkward_arguments(Arena *arena, Store *store, const Local *param,
                                           uint64_t seed)
{
    Local *copy = ARENA_COPY(arena, Local, param, 1);
    Random random = random_new(seed, 0);
    VEC_DETACH(arena, &copy->arguments);
    for (size_t i = 0; i < AWKWARD_VALUES && i < copy->arguments.count; i++)
        copy->arguments.items[i] = value_awkward(store, param->type, &random);
    return copy;
}

const Model *model_with_awkward_arguments(Arena *arena, const Model *model, uint64_t seed)
{
    Model *copy = ARENA_COPY(arena, Model, model, 1);
    VEC_DETACH(arena, &copy->operations);
    for (size_t i = 0; i < copy->operations.count; i++) {
        Locals *params = &copy->operations.items[i].params;
        VEC_DETACH(arena, params);
        for (size_t k = 0; k < params->count && copy->operations.items[i].by == BY_TEST; k++)
            if (param_sampling(params->items[k]) == SAMPLING_BOUNDARY)
                params->items[k] =
                    with_awkward_arguments(arena, model->store, params->items[k], seed);
    }
    return copy;
}

/* Wandering. */

uint64_t value_timeless_hash(Value value, int64_t origin)
{
    if (value.kind == VALUE_INTEGER &&
        !__builtin_sub_overflow(value.integer, origin, &value.integer))
        return value.integer > LARGEST_PLAIN_INTEGER || value.integer < -LARGEST_PLAIN_INTEGER
                   ? 1
                   : (uint64_t)value.integer << 1;
    if (!value_has_items(value))
        return hash_mix(value.kind, (uint64_t)value_key(value).number);
    uint64_t hash = 0;
    for (size_t i = 0; i < value.sequence->count; i++) {
        hash = hash_mix(hash, value_timeless_hash(value.sequence->items[i], origin));
        hash = value.sequence->values
                   ? hash_mix(hash, value_timeless_hash(value.sequence->values[i], origin))
                   : hash;
    }
    return hash;
}

static uint64_t hash_of_cell(const Model *model, const BitWord *times, int64_t now, State state,
                             size_t cell)
{
    const bool is_stamp = bits_has(times, cell) && cell < model->machine_cell;
    return hash_mix(cell, value_timeless_hash(state.cells[cell], is_stamp ? now : 0));
}

uint64_t state_timeless_hash(const Model *model, const BitWord *times, int64_t now, State state)
{
    uint64_t hash = 0;
    for (size_t cell = 0; cell < model->cell_count; cell++)
        hash = hash_mix(hash, hash_of_cell(model, times, now, state, cell));
    return hash;
}

static uint64_t kind_of(const Step *step)
{
    uint64_t kind = hash_mix(step->call.operation, step->outcome.taken);
    for (size_t i = 0; i < step->outcome.fired.count; i++)
        kind = hash_mix(kind, step->outcome.fired.items[i]);
    return kind;
}

/* The call with each part of the state, with the whole, and with the step before; and the state
 * that it leads to. */
static Features features_of(const Roamer *roamer, Arena *scratch, const Step *step)
{
    const Model *model = roamer->model;
    uint64_t call = kind_of(step);
    for (size_t i = 0; i < call_params(model, &step->call)->count; i++)
        call = hash_mix(call, value_timeless_hash(step->call.arguments[i], 0));
    Features features = {0};
    const State before = roamer->state, after = step->outcome.state;
    for (size_t cell = 0; cell < model->cell_count; cell++)
        if (!value_equal(before.cells[cell], after.cells[cell]))
            VEC_PUSH(scratch, &features,
                     hash_mix(kind_of(step),
                              hash_of_cell(model, roamer->times, roamer->now, before, cell)));
    VEC_PUSH(scratch, &features,
             hash_mix(call, state_timeless_hash(model, roamer->times, roamer->now, before)));
    VEC_PUSH(scratch, &features, state_timeless_hash(model, roamer->times, roamer->now, after));
    if (roamer->steps.count > 0)
        VEC_PUSH(scratch, &features, hash_mix(call, kind_of(&VEC_LAST(&roamer->steps))));
    return features;
}

static void take_rarest(Roamer *roamer, Arena *scratch, const Steps *drawn, FeatureCounts *counts)
{
    size_t best = 0;
    uint64_t highest = 0;
    for (size_t i = 0; i < drawn->count; i++) {
        const Features features = features_of(roamer, scratch, &drawn->items[i]);
        const uint64_t rarity = feature_counts_rarity(counts, &features);
        best = rarity > highest ? i : best;
        highest = MAX(rarity, highest);
    }
    const Features features = features_of(roamer, scratch, &drawn->items[best]);
    for (size_t i = 0; i < features.count; i++)
        feature_counts_add(counts, features.items[i]);
    roamer_take(roamer, &drawn->items[best]);
}

static Steps draw_calls(Roamer *roamer, Arena *scratch)
{
    const IndexVec operations = callable(roamer, scratch);
    Steps drawn = {0};
    if (operations.count > 0 && random_chance(&roamer->random, PERCENT_NOT_ENABLED)) {
        const Steps all =
            interp_try_all(roamer->interp, scratch, roamer->state, operations.items[0]);
        const Step *any =
            all.count > 0 ? &all.items[random_below(&roamer->random, all.count)] : NULL;
        if (any && step_is_playable(roamer->model, any)) {
            VEC_PUSH(scratch, &drawn, *any);
            return drawn;
        }
    }
    for (size_t i = 0, useful = 0; i < operations.count && useful < OPERATIONS_DRAWN; i++) {
        const size_t before = drawn.count;
        draw_taken(roamer, scratch, operations.items[i], CALLS_DRAWN, &drawn);
        useful += drawn.count > before;
    }
    return drawn;
}

/* Half way to a deadline, or to one of the instants around it. */
static bool wait_a_while(Roamer *roamer)
{
    Random *random = &roamer->random;
    roamer_note_deadlines(roamer);
    if (roamer->deadlines.count == 0)
        return false;
    const size_t which =
        random_chance(random, 50) ? 0 : random_below(random, roamer->deadlines.count);
    const int64_t deadline = roamer->deadlines.items[which].integer;
    const int64_t instants[] = {(roamer->now + deadline) / 2, deadline - 1, deadline, deadline + 1};
    const int64_t instant = instants[random_below(random, COUNT_OF(instants))];
    return roamer_wait_until(roamer, instant > roamer->now ? instant : roamer->now + 1);
}

static bool take_a_step(Roamer *roamer, Arena *scratch, FeatureCounts *counts,
                        unsigned percent_prompt)
{
    const Steps own = draw_own_steps(roamer, scratch, false);
    const bool is_prompt = is_overdue(roamer) || random_chance(&roamer->random, percent_prompt);
    if (own.count > 0 && is_prompt) {
        take_rarest(roamer, scratch, &own, counts);
        return true;
    }
    if (random_chance(&roamer->random, PERCENT_WAITING) && wait_a_while(roamer))
        return true;
    const Steps calls = draw_calls(roamer, scratch);
    if (calls.count + own.count == 0)
        return wait_a_while(roamer);
    take_rarest(roamer, scratch, calls.count > 0 ? &calls : &own, counts);
    return true;
}

void roamer_wander(Roamer *roamer, size_t length, FeatureCounts *counts)
{
    Arena *scratch = arena_new(roamer->arena);
    const size_t end = roamer->steps.count + length;
    roamer->times = roamer->times ? roamer->times : clock_cells(roamer->arena, roamer->model);
    const unsigned percent_prompt =
        random_chance(&roamer->random, 50) ? PERCENT_PROMPT : 100 - PERCENT_PROMPT;
    State noted = roamer->state;
    while (roamer->steps.count < end && budget_check(roamer->budget) &&
           take_a_step(roamer, scratch, counts, percent_prompt)) {
        if (clock_ready_output(roamer->model, roamer->state) == NO_INDEX &&
            states_differ_in(roamer->model, roamer->times, true, noted, roamer->state)) {
            roamer_note_deadlines(roamer);
            noted = roamer->state;
        }
        arena_clear(scratch);
    }
    arena_destroy(scratch);
}
