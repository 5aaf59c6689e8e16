#include "testgen/conform/trace/checker.h"

#include "frontend/model/json.h"
#include "frontend/semantics/clock.h"
#include "testgen/conform/trace/passage.h"
#include "testgen/conform/trace/unbounded.h"
#include "testgen/cover/criteria.h"

enum { GARBAGE_BYTES = 16 << 20 };

/* Empties the arena that the states are not in, and makes it the first. */
static Arena *next_arena(Checker *checker)
{
    Arena *next = checker->arenas[1];
    checker->arenas[1] = checker->arenas[0];
    checker->arenas[0] = next;
    arena_clear(next);
    return next;
}

static void move_states(Checker *checker, const Model *to)
{
    const Model *from = checker->model;
    Arena *arena = next_arena(checker);
    Hypotheses moved = {0};
    for (size_t i = 0; i < checker->states.count; i++) {
        const Hypothesis old = hypothesis_copy(arena, from, checker->states.items[i]);
        Pairing *names = pairings_new(arena, to, NULL).items;
        for (Index slot = 0; slot < from->slot_classes.count; slot++)
            if (slot_is_live(from, old.state, slot))
                names[slot_moved(from, to, slot)] = old.names[slot];
        const BitWord *met = checker->states.items[i].met;
        const size_t words = bits_word_count(checker->targets.list.count);
        VEC_PUSH(arena, &moved,
                 (Hypothesis){state_moved(arena, from, to, old.state), names,
                              met ? ARENA_COPY(arena, BitWord, met, words) : NULL});
    }
    checker->states = moved;
}

static void adopt(Checker *checker, Arena *arena, const Model *model)
{
    move_states(checker, model);
    if (checker->model_arena)
        arena_destroy(checker->model_arena);
    checker->model_arena = arena;
    checker->model = model;
    checker->interp = interp_new(arena, model);
    Budget *unlimited = ARENA_NEW(arena, Budget); /* each model must have the same targets */
    *unlimited = budget_unlimited(arena_runtime(arena));
    checker->targets = targets_new(arena, model, 0, NULL, unlimited);
    cover_operations(&checker->targets);
    cover_transitions(&checker->targets);
    cover_goals(&checker->targets);
    checker->memory_left = budget_memory_left(checker->budget);
}

static bool rebuild(Checker *checker, unsigned doublings)
{
    Arena *arena = arena_new(checker->arena);
    const Model *model = model_unbounded(arena, checker->declared, doublings);
    if (!model) {
        arena_destroy(arena);
        return false;
    }
    adopt(checker, arena, model);
    checker->doublings = doublings;
    return true;
}

static Checker *checker_without_model(Arena *arena, const Model *declared, Budget *budget)
{
    Checker *checker = ARENA_NEW(arena, Checker);
    *checker = (Checker){arena,
                         declared,
                         budget,
                         {arena},
                         .arenas = {arena_new(arena), arena_new(arena)},
                         .names_arena = arena_new(arena),
                         .doubt = text_new(arena),
                         .subject = NO_INDEX};
    return checker;
}

Checker *checker_beside(Arena *arena, const Model *declared, const Targets *targets, Budget *budget)
{
    Checker *checker = checker_without_model(arena, declared, budget);
    checker->model = model_with_bounds_lifted(arena, declared);
    checker->interp = interp_new(arena, checker->model);
    checker->targets = *targets;
    checker->is_covered = ARENA_ARRAY(arena, bool, targets->list.count);
    checker->is_full_grown = true;
    return checker;
}

Checker *checker_of_script(Arena *arena, const Model *declared, Hypothesis start, Budget *budget)
{
    Checker *checker = checker_without_model(arena, declared, budget);
    checker->model = declared;
    VEC_PUSH(arena, &checker->states, start);
    return checker;
}

Checker *checker_new(Arena *arena, const Model *declared, Budget *budget)
{
    Checker *checker = checker_without_model(arena, declared, budget);
    if (!rebuild(checker, 0))
        adopt(checker, arena_new(arena), declared);
    checker->is_covered = ARENA_ARRAY(arena, bool, checker->targets.list.count);
    return checker;
}

bool checker_make_room(Checker *checker)
{
    checker->is_full_grown = checker->is_full_grown || !rebuild(checker, checker->doublings + 1);
    return !checker->is_full_grown;
}

void checker_collect_garbage(Checker *checker)
{
    const size_t left = budget_memory_left(checker->budget);
    if (left + GARBAGE_BYTES < checker->memory_left || left < checker->memory_left / 2)
        rebuild(checker, checker->doublings);
}

Follower checker_follower(Checker *checker, Arena *arena)
{
    return (Follower){arena,
                      checker->model,
                      checker->interp,
                      &checker->omissions,
                      checker->budget,
                      .hindsight = checker->hindsight,
                      &checker->used_names};
}

void checker_note_doubt(Checker *checker, size_t line, const char *why)
{
    if (!why || checker->doubt.length > 0)
        return;
    text_add(&checker->doubt, why);
    checker->doubt_line = line;
}

static void note_coverage(Checker *checker, const Follower *follower)
{
    for (size_t target = 0; target < checker->targets.list.count; target++) {
        if (checker->is_covered[target])
            continue;
        size_t ways = 0;
        while (ways < follower->successors.count &&
               successor_covers(checker->interp, &follower->successors.items[ways],
                                &checker->targets.list.items[target], !checker->skips_goals))
            ways++;
        checker->is_covered[target] = ways == follower->successors.count;
    }
}

static Follower follow_all(Checker *checker, const TraceLine *line, Arena *arena)
{
    Follower follower = checker_follower(checker, arena);
    follower.explains = true;
    if (trace_line_is_reset(line))
        follow_reset(&follower, line);
    for (size_t i = 0; !trace_line_is_reset(line) && i < checker->states.count; i++)
        follow_call(&follower, checker->states.items[i], line);
    return follower;
}

static Hypotheses distinct_states(const Follower *follower)
{
    Arena *arena = follower->arena;
    Hypotheses states = {0};
    Interner seen = {0};
    for (size_t i = 0; i < follower->successors.count; i++) {
        const Hypothesis after = follower->successors.items[i].after;
        if (follower->successors.count > 1) {
            const InternKey key = hypothesis_key(arena, follower->model, after);
            if (!intern_bytes(arena, &seen, key.bytes, key.size).is_new)
                continue;
        }
        VEC_PUSH(arena, &states, hypothesis_copy(arena, follower->model, after));
    }
    return states;
}

static int64_t time_told(const TraceLine *line)
{
    return !line->doc ? TIME_UNSAID : line->now != TIME_UNSAID ? line->now : line->at;
}

int64_t checker_time_after(const Checker *checker, const TraceLine *line)
{
    const Model *model = checker->model;
    Value duration = value_integer(0);
    if (time_told(line) != TIME_UNSAID)
        return time_told(line) > checker->now ? time_told(line) : checker->now;
    if (model_has_time(model) && line->operation == model->wait && checker->now < TIME_LONGEST)
        value_from_json(model, &type_any_integer, doc_get(line->args, "ms"), &duration, NULL);
    return checker->now + duration.integer;
}

bool checker_has_deadlines(const Checker *checker)
{
    for (size_t i = 0; i < checker->states.count; i++)
        if (clock_steady_time(checker->interp, checker->states.items[i].state) != TIME_NEVER)
            return true;
    return false;
}

/* Sets the clock to the end of the line, and returns its start. A call took effect at some time
 * between the reply before and its own, so the longer it took, the less is known. */
static int64_t keep_time(Checker *checker, const TraceLine *line)
{
    if (trace_line_is_reset(line))
        checker->now = checker->slack = 0;
    const int64_t start = checker->now;
    checker->now = checker_time_after(checker, line);
    if (time_told(line) == TIME_UNSAID)
        return start;
    const bool is_call = line->now != TIME_UNSAID && line->operation != checker->model->wait;
    const int64_t slack = checker->allowed_slack + (is_call ? checker->now - start : 0);
    checker->slack = MAX(slack, checker->slack);
    return start;
}

static void keep_states(Checker *checker, Arena *arena, const Hypotheses *states)
{
    const size_t count = checker->targets.list.count;
    for (size_t target = 0; target < count && states->count > 0; target++) {
        size_t ways = 0;
        while (ways < states->count && bits_has(states->items[ways].met, target))
            ways++;
        checker->is_covered[target] |= ways == states->count;
    }
    checker->states = (Hypotheses){0};
    for (size_t i = 0; i < states->count; i++) {
        Hypothesis kept = hypothesis_copy(arena, checker->model, states->items[i]);
        kept.met = ARENA_COPY(arena, BitWord, states->items[i].met, bits_word_count(count));
        VEC_PUSH(arena, &checker->states, kept);
    }
}

static void note_new_names(Checker *checker, const Follower *follower)
{
    for (size_t i = 0; i < follower->new_names.count; i++)
        intern_string(checker->names_arena, &checker->used_names, follower->new_names.items[i]);
}

static TraceVerdict advance_openly(Checker *checker, const TraceLine *given)
{
    const TraceLine whole = passage_line_for(checker->model, given), *line = &whole;
    const int64_t start = keep_time(checker, given);
    Follower follower;
    Passage passage;
    do {
        arena_clear(checker->arenas[1]);
        follower = checker_follower(checker, checker->arenas[1]);
        follower.explains = true;
        passage =
            (Passage){&follower, line, start, checker->now, checker->slack, &checker->targets};
        passage_follow(&passage, &checker->states);
    } while (follower.wants_room && checker_make_room(checker));
    note_new_names(checker, &follower);
    keep_states(checker, follower.arena, &passage.after);
    checker->arenas[1] = checker->arenas[0];
    checker->arenas[0] = follower.arena;
    checker->differences = follower.differences;
    checker->culprit = passage.culprit == line ? given : passage.culprit;
    checker->message = passage.message;
    checker->subject = passage.subject;
    if (passage.is_too_wide) {
        checker->doubt.length = 0;
        checker_note_doubt(checker, line->number,
                           checker->budget->reached == LIMIT_NONE ? TOO_MANY_STATES
                                                                  : "a limit was reached");
        return TRACE_UNKNOWN;
    }
    checker_note_doubt(checker, line->number, follower.doubt);
    return checker->states.count > 0   ? TRACE_CONFORMS
           : checker->doubt.length > 0 ? TRACE_UNKNOWN
                                       : TRACE_VIOLATES;
}

/* There is one way on, whose states the script holds, so nothing need be copied. */
static TraceVerdict advance_as_expected(Checker *checker, const TraceLine *line)
{
    const Follower follower = follow_all(checker, line, checker->arena);
    note_new_names(checker, &follower);
    checker->differences = follower.differences;
    if (follower.successors.count == 0)
        return TRACE_VIOLATES;
    checker->states.items[0] = follower.successors.items[0].after;
    return TRACE_CONFORMS;
}

TraceVerdict checker_advance(Checker *checker, const TraceLine *line)
{
    if (trace_line_is_reset(line)) {
        checker->doubt.length = 0;
        checker->used_names = (Interner){0};
        arena_clear(checker->names_arena);
    }
    if (line->expected)
        return advance_as_expected(checker, line);
    if (model_is_open(checker->model))
        return advance_openly(checker, line);
    arena_clear(checker->arenas[1]);
    Follower follower = follow_all(checker, line, checker->arenas[1]);
    while (follower.wants_room && checker_make_room(checker))
        follower = follow_all(checker, line, checker->arenas[1]);
    note_new_names(checker, &follower);
    checker->states = distinct_states(&follower);
    checker->differences = follower.differences;
    checker->arenas[1] = checker->arenas[0];
    checker->arenas[0] = follower.arena;

    checker_note_doubt(checker, line->number, follower.doubt);
    if (follower.ways > TRACE_MAX_STATES)
        return TRACE_UNKNOWN;
    if (checker->states.count == 0)
        return checker->doubt.length > 0 ? TRACE_UNKNOWN : TRACE_VIOLATES;
    note_coverage(checker, &follower);
    return TRACE_CONFORMS;
}
