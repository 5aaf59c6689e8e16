/* Patterns are refined at random, again and again, with slowly growing room. A goal that resists
 * and has a disjunction is split into cases: "some list is committed and not empty" needs every
 * list and every element in one pattern, but each case of it needs only one of each. */
#include "search/heuristic/pattern/refute.h"

#include "base/sort.h"
#include "search/heuristic/pattern/refine.h"

enum {
    ATTEMPTS_BEFORE_SPLITTING = 3,
    MOST_BRANCHES = 256, /* of a disjunction that is split */
    FIRST_ROOM = 400,    /* transitions */
    ROOM_MARGIN = 4,     /* times what the last success took */
    ROOM_GROWTH = 8,     /* by one part in so many, after each failure */
};

struct Refuter {
    Arena *arena;
    const GroundTask *task;
    Distances distances;
    Random random;
    Refinement how;
    VEC(Signals) cases; /* conjunctions still to be refuted; the last is in hand */
    uint32_t attempts;  /* at that one */
    size_t room;
    IndexVec last_success; /* a pattern, which may well do for the next case too */
};

/* The conjunction with its AND gates replaced by their inputs. */
static Signals flatten(Refuter *r, IndexVec *signals)
{
    IndexVec flat = {0};
    while (signals->count > 0) {
        const Signal signal = VEC_POP(signals);
        const Gate *gate = task_gate(r->task, signal);
        if (!gate || gate->kind != GATE_AND || gate->cycle_end > 0)
            VEC_PUSH(r->arena, &flat, signal);
        else
            for (uint32_t i = 0; i < gate->inputs.count; i++)
                VEC_PUSH(r->arena, signals, gate->inputs.items[i]);
    }
    return (Signals){flat.items, (uint32_t)sort_unique_indices(flat.items, flat.count)};
}

/* Replaces the case in hand by one for each branch of its last disjunction, if it has any. */
static void split_case(Refuter *r)
{
    const Signals whole = VEC_LAST(&r->cases);
    for (uint32_t at = whole.count; at-- > 0;) {
        const Gate *gate = task_gate(r->task, whole.items[at]);
        if (!gate || gate->kind != GATE_OR || gate->cycle_end > 0 ||
            gate->inputs.count > MOST_BRANCHES)
            continue;
        IndexVec signals = {0};
        r->cases.count--;
        for (uint32_t branch = 0; branch < gate->inputs.count; branch++) {
            for (uint32_t i = 0; i < whole.count; i++)
                VEC_PUSH(r->arena, &signals, i == at ? gate->inputs.items[branch] : whole.items[i]);
            VEC_PUSH(r->arena, &r->cases, flatten(r, &signals));
        }
        r->attempts = 0;
        return;
    }
}

Refuter *refuter_new(Arena *arena, StateSpace *space)
{
    Refuter *r = ARENA_NEW(arena, Refuter);
    *r =
        (Refuter){.arena = arena,
                  .task = space->task,
                  .distances = {arena, {arena}},
                  .random = random_new(0, 0),
                  .how = {space, projector_new(arena, space->task),
                          relaxed_costs(arena, space->task, COSTS_UNIT), &r->distances, &r->random},
                  .room = FIRST_ROOM};
    if (!space->task->goals[0].is_impossible)
        VEC_PUSH(arena, &r->cases, space->task->goals[0].condition);
    return r;
}

static Abstraction *next_abstraction(Refuter *r, Budget *budget)
{
    static const FlawChoice choices[] = {FLAW_FIRST, FLAW_COUPLED, FLAW_LAST, FLAW_COUPLED};
    Refinement *how = &r->how;
    how->goal = VEC_LAST(&r->cases);
    if (r->attempts == 0 && r->last_success.count > 0) {
        Abstraction *again =
            abstraction_new(r->arena, how->projector, &r->last_success, how->goal, r->room, budget);
        if (again)
            abstraction_measure(again, how->operator_costs, NO_INDEX, &r->distances);
        return again;
    }
    how->first_goal = random_below(&r->random, how->goal.count);
    how->choice = choices[r->attempts % COUNT_OF(choices)];
    how->most_transitions = random_chance(&r->random, 50) ? r->room : r->room / 4;
    return refine_abstraction(r->arena, how, budget);
}

static bool attempt(Refuter *r, Budget *budget)
{
    Abstraction *abstraction = next_abstraction(r, budget);
    budget_spend(budget, r->distances.work);
    r->distances.work = 0;
    if (!abstraction)
        return false;
    const bool refutes = r->distances.distances.items[0] == RELAXED_UNREACHED;
    if (refutes) {
        r->last_success.count = 0;
        VEC_APPEND(r->arena, &r->last_success, &abstraction->pattern);
        r->room =
            refine_affordable(FIRST_ROOM + ROOM_MARGIN * abstraction->transition_count, budget);
    }
    arena_destroy(abstraction->arena);
    return refutes;
}

bool refuter_run(Refuter *r, uint64_t work, Budget *budget)
{
    const uint64_t enough = budget->work_done + work;
    while (r->cases.count > 0 && VEC_LAST(&r->cases).count > 0 && budget->work_done < enough &&
           budget_check(budget)) {
        if (attempt(r, budget)) {
            r->cases.count--;
            r->attempts = 0;
            continue;
        }
        r->room = refine_affordable(r->room + r->room / ROOM_GROWTH, budget);
        if (++r->attempts == ATTEMPTS_BEFORE_SPLITTING)
            split_case(r);
    }
    return r->cases.count == 0;
}
