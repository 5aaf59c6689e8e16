#include "testgen/suite/race/race.h"

#include "frontend/model/pack.h"

enum { MOST_STEPS_TRIED = 20000 }; /* then a race is taken not to be playable */

Race race_of_test(Arena *arena, const Test *test)
{
    Race race = {test->start};
    for (size_t i = 0; i < test->steps.count; i++) {
        const Step *step = &test->steps.items[i];
        if (i < test->preamble_length)
            VEC_PUSH(arena, &race.preamble, *step);
        else
            VEC_PUSH(arena, race.racers.count < test->racers ? &race.racers : &race.postamble,
                     call_without_picks(&step->call));
    }
    return race;
}

static bool calls_are_equal(const Model *model, const Call *a, const Call *b)
{
    if (a->operation != b->operation)
        return false;
    for (size_t i = 0; i < call_params(model, a)->count; i++)
        if (!value_equal(a->arguments[i], b->arguments[i]))
            return false;
    return true;
}

bool replies_differ(const Outcome *a, const Outcome *b)
{
    if (a->refused != b->refused || (a->code && b->code && !string_equal(a->code, b->code)))
        return true;
    if (!a->returns || !b->returns)
        return false;
    for (size_t i = 0; i < a->returns->count; i++)
        if (a->returns->count != b->returns->count || !value_equal(a->results[i], b->results[i]))
            return true;
    return false;
}

/* A stale name is left out too, since another racer may be given it. */
bool call_may_race(const Model *model, State state, const Call *call)
{
    for (size_t i = 0; i < call_params(model, call)->count; i++) {
        const Value argument = call->arguments[i];
        if (argument.kind == VALUE_STALE ||
            (argument.kind == VALUE_OBJECT && !slot_is_live(model, state, (Index)argument.integer)))
            return false;
    }
    return call->inputs.count == 0;
}

/* Goes through the orders depth first. */
typedef struct {
    Interpreter *interp;
    Arena *arena;
    const Model *model;
    const Race *race;
    IndexVec calls;
    Steps steps;

    size_t wanted; /* so many orders are listed; with none, each state is gone on from just once */
    RaceOrders orders;
    Interner seen;
    size_t steps_tried;
} Interleaving;

static bool is_made(const Interleaving *walk, size_t number)
{
    return index_vec_find(&walk->calls, (Index)number) != NO_INDEX;
}

/* Its slot may be taken again before that call is made, by an object of another name. */
static bool deletes_an_argument(const Interleaving *walk, const Outcome *outcome)
{
    const size_t count = walk->race->racers.count + walk->race->postamble.count;
    for (size_t number = 0; outcome->deleted.count > 0 && number < count; number++) {
        const Call *call = race_call(walk->race, number);
        for (size_t i = 0; !is_made(walk, number) && i < call_params(walk->model, call)->count; i++)
            if (call->arguments[i].kind == VALUE_OBJECT &&
                index_vec_find(&outcome->deleted, (Index)call->arguments[i].integer) != NO_INDEX)
                return true;
    }
    return false;
}

static bool may_be_made(const Interleaving *walk, const Outcome *outcome)
{
    return outcome_is_foreseen(outcome) && outcome->inputs_read.count == 0 &&
           !deletes_an_argument(walk, outcome);
}

static void add_order(Interleaving *walk)
{
    const Race *race = walk->race;
    RaceOrder order = {walk->calls,
                       {.purpose = NO_INDEX,
                        .start = race->start,
                        .preamble_length = race->preamble.count,
                        .racers = race->racers.count}};
    VEC_DETACH(walk->arena, &order.calls);
    VEC_APPEND(walk->arena, &order.test.steps, &race->preamble);
    VEC_APPEND(walk->arena, &order.test.steps, &walk->steps);
    VEC_PUSH(walk->arena, &walk->orders, order);
}

static bool is_first_visit(Interleaving *walk, State state)
{
    Text key = text_new(walk->arena);
    pack_number(&key, walk->calls.count);
    for (size_t i = 0; i < walk->race->racers.count; i++)
        text_add_char(&key, is_made(walk, i) ? '+' : '-');
    pack_values(&key, state.cells, walk->model->cell_count);
    return intern_bytes(walk->arena, &walk->seen, key.bytes, key.length).is_new;
}

static bool has_waiting_twin(const Interleaving *walk, size_t racer)
{
    const Call *racers = walk->race->racers.items;
    for (size_t i = 0; i < racer; i++)
        if (!is_made(walk, i) && calls_are_equal(walk->model, &racers[i], &racers[racer]))
            return true;
    return false;
}

static bool go_on(Interleaving *walk, State state);

static bool make_call(Interleaving *walk, State state, size_t number)
{
    const Call *call = race_call(walk->race, number);
    const Outcomes outcomes = interp_step(walk->interp, walk->arena, state, call);
    bool may_go_on = true;
    VEC_PUSH(walk->arena, &walk->calls, (Index)number);
    for (size_t i = 0; may_go_on && i < outcomes.count; i++) {
        VEC_PUSH(walk->arena, &walk->steps, (Step){*call, outcomes.items[i]});
        may_go_on = may_be_made(walk, &outcomes.items[i]) && go_on(walk, outcomes.items[i].state);
        walk->steps.count--;
    }
    walk->calls.count--;
    return may_go_on;
}

/* False to stop: at a step that is not playable, or with enough orders. */
static bool go_on(Interleaving *walk, State state)
{
    const Race *race = walk->race;
    const bool is_listing = walk->wanted > 0;
    if (!is_listing && ++walk->steps_tried > MOST_STEPS_TRIED)
        return false;
    if (!is_listing && !is_first_visit(walk, state))
        return true;
    if (walk->calls.count == race->racers.count + race->postamble.count) {
        if (is_listing)
            add_order(walk);
        return !is_listing || walk->orders.count < walk->wanted;
    }
    if (walk->calls.count >= race->racers.count)
        return make_call(walk, state, walk->calls.count);
    for (size_t i = 0; i < race->racers.count; i++)
        if (!is_made(walk, i) && (is_listing || !has_waiting_twin(walk, i)) &&
            !make_call(walk, state, i))
            return false;
    return true;
}

bool race_is_playable(Interpreter *interp, Arena *arena, const Model *model, const Race *race)
{
    for (size_t i = 0; i < race->racers.count + race->postamble.count; i++)
        if (!call_may_race(model, race_prestate(race), race_call(race, i)))
            return false;
    Interleaving walk = {interp, arena_new(arena), model, race};
    const bool is_playable = go_on(&walk, race_prestate(race));
    arena_destroy(walk.arena);
    return is_playable;
}

RaceOrders race_orders(Interpreter *interp, Arena *arena, const Model *model, const Race *race,
                       size_t most)
{
    Interleaving walk = {interp, arena, model, race, .wanted = most};
    go_on(&walk, race_prestate(race));
    return walk.orders;
}

Race race_crowded(Interpreter *interp, Arena *arena, const Model *model, Race race, size_t clients)
{
    const size_t kinds = race.racers.count;
    VEC_DETACH(arena, &race.racers);
    for (size_t i = 0; race.racers.count < clients && i < kinds + clients; i++) {
        const Call copy = race.racers.items[i % kinds];
        VEC_PUSH(arena, &race.racers, copy);
        if (!race_is_playable(interp, arena, model, &race))
            race.racers.count--;
    }
    return race;
}
