#include "testgen/conform/situations.h"

#include "frontend/semantics/clock.h"
#include "testgen/walk/roam.h"

enum {
    COUNT_BITS = 18,
    OFTEN_IN_DOUBT = 20, /* a mistake hides best where the system may be in several states */
    OFTEN = 4,
};

Situations situations_new(Runner *runner, const Checker *checker, const BitWord *times)
{
    if (runner->situations.size == 0)
        runner->situations = feature_counts_new(runner->arena, COUNT_BITS);
    return (Situations){&runner->situations, checker, times};
}

/* The order of the states does not count. */
static uint64_t hash_of_step(const Situations *situations, const Call *call)
{
    const Checker *checker = situations->checker;
    uint64_t states = 0;
    for (size_t i = 0; i < checker->states.count; i++)
        states += state_timeless_hash(checker->model, situations->times, checker->now,
                                      checker->states.items[i].state);
    const bool is_wait = call->operation == checker->model->wait;
    return hash_mix(hash_mix(states, call->operation),
                    is_wait ? value_timeless_hash(call->arguments[0], 0) : 0);
}

uint64_t situations_rarity(const Situations *situations, const Call *call)
{
    const uint64_t step = hash_of_step(situations, call);
    return NOVELTY_HIGHEST - feature_counts_get(situations->counts, step) -
           feature_counts_get(situations->counts, hash_mix(situations->last, step));
}

void situations_note(Situations *situations, const Call *call)
{
    const Checker *checker = situations->checker;
    const uint64_t step = hash_of_step(situations, call), whole = hash_mix(situations->last, step);
    const unsigned count = feature_counts_get(situations->counts, whole);
    const bool is_in_doubt = checker->states.count > 1;
    if (is_in_doubt || clock_has_running_timer(checker->model, checker->states.items[0].state)) {
        situations->unknown += count == 0;
        situations->rare += count > 0 && count < (is_in_doubt ? OFTEN_IN_DOUBT : OFTEN);
    }
    feature_counts_add(situations->counts, step);
    feature_counts_add(situations->counts, whole);
    situations->last = step;
}
