#include "testgen/conform/race/finding.h"

#include "base/minimize.h"

enum { LEAST_ROUNDS = 50, ROUNDS_FACTOR = 10, MOST_ROUNDS = 2000, MOST_TRIES = 100 };

typedef struct {
    Track *track;
    RaceFinding finding;
    size_t rounds, tries;
} Shrinking;

static bool fails_alike(Shrinking *shrinking, const Race *race, Pace pace, size_t rounds)
{
    Arena *arena = arena_new(shrinking->track->runner->arena);
    for (size_t number = 0; number < rounds; number++, arena_clear(arena)) {
        const Round round = round_play(shrinking->track, arena, race, pace, number);
        if (round.end == ROUND_FAILED &&
            round.trouble.kind == shrinking->finding.round.trouble.kind) {
            shrinking->finding = (RaceFinding){*race, pace, round};
            return true;
        }
        if (round.end == ROUND_FAILED || round.end == ROUND_UNKNOWN)
            break;
    }
    arena_destroy(arena);
    return false;
}

/* The preamble is played anew, so its objects may get other slots. */
typedef struct {
    const Track *track;
    Arena *arena;
    Index *slots; /* by the old one; NO_INDEX for an object that is no longer made */
    Race race;
} Replay;

static bool translate(const Replay *replay, const Call *old, Call *call)
{
    const Model *model = replay->track->model;
    const size_t arity = call_params(model, old)->count;
    Value *arguments = ARENA_COPY(replay->arena, Value, old->arguments, arity);
    *call = *old;
    call->arguments = arguments;
    for (size_t i = 0; i < arity; i++) {
        const State state = race_prestate(&replay->race);
        if (arguments[i].kind == VALUE_STALE &&
            !value_is_true(state.cells[cell_of_stale(model, (Index)arguments[i].integer)]))
            return false;
        if (arguments[i].kind != VALUE_OBJECT)
            continue;
        const Index slot = replay->slots[arguments[i].integer];
        if (slot == NO_INDEX || !slot_is_live(model, state, slot))
            return false;
        arguments[i] = value_object(slot);
    }
    return true;
}

static bool replay_step(Replay *replay, const Step *old, bool is_kept)
{
    Step step = {0};
    if (is_kept) {
        if (!translate(replay, &old->call, &step.call))
            return false;
        step.outcome = interp_call(replay->track->interp, replay->arena,
                                   race_prestate(&replay->race), &step.call);
        if (!outcome_is_foreseen(&step.outcome))
            return false;
        VEC_PUSH(replay->arena, &replay->race.preamble, step);
    }
    const IndexVec *created = &step.outcome.created;
    for (size_t i = 0; i < old->outcome.created.count; i++)
        replay->slots[old->outcome.created.items[i]] =
            created->count == old->outcome.created.count && step.outcome.taken == old->outcome.taken
                ? created->items[i]
                : NO_INDEX;
    return true;
}

static size_t length_of(const Race *race)
{
    return race->preamble.count + race->racers.count + race->postamble.count;
}

static bool race_without(const Track *track, const Race *old, size_t first, size_t end, Race *race)
{
    Arena *arena = track->runner->arena;
    const Model *model = track->model;
    Replay replay = {
        track, arena, ARENA_ARRAY(arena, Index, model->slot_classes.count), {old->start}};
    for (Index slot = 0; slot < model->slot_classes.count; slot++)
        replay.slots[slot] = slot;
    size_t at = 0;
    for (; at < old->preamble.count; at++)
        if (!replay_step(&replay, &old->preamble.items[at], at < first || at >= end))
            return false;
    for (size_t number = 0; at < length_of(old); at++, number++) {
        Call call;
        if (at >= first && at < end)
            continue;
        if (!translate(&replay, race_call(old, number), &call))
            return false;
        VEC_PUSH(arena, number < old->racers.count ? &replay.race.racers : &replay.race.postamble,
                 call);
    }
    *race = replay.race;
    return race->racers.count >= 2 && race_is_playable(track->interp, arena, model, race);
}

static size_t try_without(void *context, size_t first, size_t end)
{
    Shrinking *shrinking = context;
    const Pace pace = shrinking->finding.pace;
    Race race;
    if (race_without(shrinking->track, &shrinking->finding.race, first, end, &race)) {
        if (++shrinking->tries > MOST_TRIES || !budget_check(shrinking->track->runner->budget))
            return 0;
        fails_alike(shrinking, &race, pace,
                    pace == PACE_IN_TURN ? race.racers.count : shrinking->rounds);
    }
    return length_of(&shrinking->finding.race);
}

RaceFinding race_finding_shrink(Track *track, RaceFinding finding, size_t rounds_taken)
{
    const size_t rounds = LEAST_ROUNDS + ROUNDS_FACTOR * rounds_taken;
    Shrinking shrinking = {track, finding, rounds < MOST_ROUNDS ? rounds : MOST_ROUNDS};
    fails_alike(&shrinking, &finding.race, PACE_IN_TURN, finding.race.racers.count);
    minimize(length_of(&finding.race), 2, try_without, &shrinking);
    const bool is_done = shrinking.tries <= MOST_TRIES && budget_check(track->runner->budget);
    shrinking.finding.shrunk = is_done ? SHRUNK_FULLY : SHRUNK_PARTLY;
    return shrinking.finding;
}
