#include "testgen/conform/trace/checker.h"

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
        Pairing *names = ARENA_ARRAY(arena, Pairing, to->slot_classes.count);
        for (Index slot = 0; slot < from->slot_classes.count; slot++)
            if (slot_is_live(from, old.state, slot))
                names[slot_moved(from, to, slot)] = old.names[slot];
        VEC_PUSH(arena, &moved, (Hypothesis){state_moved(arena, from, to, old.state), names});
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

Checker *checker_new(Arena *arena, const Model *declared, Budget *budget)
{
    Checker *checker = ARENA_NEW(arena, Checker);
    *checker = (Checker){arena,
                         declared,
                         budget,
                         {arena},
                         .arenas = {arena_new(arena), arena_new(arena)},
                         .doubt = text_new(arena)};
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
    return (Follower){arena, checker->model, checker->interp, &checker->omissions, checker->budget};
}

void checker_note_doubt(Checker *checker, size_t line, const char *why)
{
    if (!why || checker->doubt.length > 0)
        return;
    text_add(&checker->doubt, why);
    checker->doubt_line = line;
}

static bool covers(Checker *checker, const Successor *successor, const Target *target)
{
    for (size_t i = 0; i < target->goals.count; i++) {
        const Goal *goal = &target->goals.items[i];
        const bool applies = goal_is_about_call(goal) ? successor->step.call.operation != NO_INDEX
                                                      : !checker->skips_goals;
        if (applies &&
            interp_step_meets(checker->interp, successor->before, &successor->step, goal))
            return true;
    }
    return false;
}

static void note_coverage(Checker *checker, const Follower *follower)
{
    for (size_t target = 0; target < checker->targets.list.count; target++) {
        if (checker->is_covered[target])
            continue;
        size_t ways = 0;
        while (ways < follower->successors.count &&
               covers(checker, &follower->successors.items[ways],
                      &checker->targets.list.items[target]))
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

TraceVerdict checker_advance(Checker *checker, const TraceLine *line)
{
    if (trace_line_is_reset(line))
        checker->doubt.length = 0;
    arena_clear(checker->arenas[1]);
    Follower follower = follow_all(checker, line, checker->arenas[1]);
    while (follower.wants_room && checker_make_room(checker))
        follower = follow_all(checker, line, checker->arenas[1]);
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
