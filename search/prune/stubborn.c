/* The set starts with the operators that give one missing goal fact. For a member that does not
 * apply it takes in those that give one of its missing preconditions; for one that does, those that
 * it disables or whose effects clash with its own. The first member in any plan then applies now,
 * and can be moved to the front. Operators are taken in by the fact, so each list is read once a
 * state (Röger, Helmert, Seipp and Sievers). */
#include "search/prune/stubborn.h"

#include "base/lists.h"

enum { FIRST_TRIAL = 256, LEAST_PERCENT_PRUNED = 15 };

/* One of the two ways in which operators are listed by fact. */
typedef struct {
    Lists operators;
    uint32_t *taken_in; /* for each fact, the last round that took in its list */
} Listing;

struct Stubborn {
    const GroundTask *task;
    Listing givers, needers;
    uint32_t round;
    uint32_t *member_in;  /* for each operator, the last round whose set had it */
    uint32_t *clashed_in; /* for each fact, the last round that took in all that it clashes with */
    IndexVec members;
    uint64_t offered, kept;
    bool has_given_up;
};

static bool is_simple(const GroundTask *task)
{
    for (size_t o = 0; o < task->operator_count; o++)
        for (uint32_t i = 0; i < task->operators[o].effect_count; i++)
            if (task->operators[o].effects[i].condition.count > 0)
                return false;
    return task->gate_count == 0;
}

Stubborn *stubborn_new(Arena *arena, const GroundTask *task)
{
    if (!is_simple(task))
        return NULL;
    Arena *scratch = arena_new(arena);
    ListEntries givers = {0}, needers = {0};
    for (Index o = 0; o < task->operator_count; o++) {
        const Operator *op = &task->operators[o];
        for (uint32_t i = 0; i < op->effect_count; i++)
            VEC_PUSH(scratch, &givers, (ListEntry){op->effects[i].fact, o});
        for (uint32_t i = 0; i < op->precondition.count; i++)
            VEC_PUSH(scratch, &needers, (ListEntry){op->precondition.items[i], o});
    }
    const size_t fact_count = task->fact_count;
    Stubborn *stubborn = ARENA_NEW(arena, Stubborn);
    *stubborn = (Stubborn){.task = task,
                           .givers = {lists_group(arena, &givers, fact_count),
                                      ARENA_ARRAY(arena, uint32_t, fact_count)},
                           .needers = {lists_group(arena, &needers, fact_count),
                                       ARENA_ARRAY(arena, uint32_t, fact_count)},
                           .member_in = ARENA_ARRAY(arena, uint32_t, task->operator_count),
                           .clashed_in = ARENA_ARRAY(arena, uint32_t, fact_count)};
    VEC_RESERVE(arena, &stubborn->members, task->operator_count);
    arena_destroy(scratch);
    return stubborn;
}

static void take_in(Stubborn *stubborn, Listing *listing, Fact fact)
{
    if (listing->taken_in[fact] == stubborn->round)
        return;
    listing->taken_in[fact] = stubborn->round;
    FOR_LIST (member, &listing->operators, fact)
        if (stubborn->member_in[*member] != stubborn->round) {
            stubborn->member_in[*member] = stubborn->round;
            stubborn->members.items[stubborn->members.count++] = *member;
        }
}

/* Takes in the givers of one missing fact, unless those of one are in. False if none is missing. */
static bool enable(Stubborn *stubborn, const StateView *state, Signals facts)
{
    Fact missing = NO_INDEX;
    for (uint32_t i = facts.count; i-- > 0;) {
        if (state->truth[facts.items[i]] == TRUTH_TRUE)
            continue;
        missing = facts.items[i];
        if (stubborn->givers.taken_in[missing] == stubborn->round)
            return true;
    }
    if (missing != NO_INDEX)
        take_in(stubborn, &stubborn->givers, missing);
    return missing != NO_INDEX;
}

static void take_in_clashes(Stubborn *stubborn, Fact effect)
{
    if (stubborn->clashed_in[effect] == stubborn->round)
        return;
    stubborn->clashed_in[effect] = stubborn->round;
    const GroundVariable *variable = variable_of_fact(stubborn->task, effect);
    for (Fact other = variable->first_fact; other < variable->first_fact + variable->size; other++)
        if (other != effect) {
            take_in(stubborn, &stubborn->givers, other);
            take_in(stubborn, &stubborn->needers, other);
        }
}

/* Stops early, with a set that is not closed but does no harm, once it has all that apply. */
static void close_set(Stubborn *stubborn, StateView *state, size_t applicable_count)
{
    stubborn->members.count = 0;
    enable(stubborn, state, stubborn->task->goals[0].condition);
    for (size_t next = 0; next < stubborn->members.count && applicable_count > 0; next++) {
        const Operator *op = &stubborn->task->operators[stubborn->members.items[next]];
        if (enable(stubborn, state, op->precondition))
            continue;
        applicable_count--;
        for (uint32_t i = 0; i < op->effect_count; i++)
            take_in_clashes(stubborn, op->effects[i].fact);
    }
    state->work += 2 * stubborn->members.count;
}

void stubborn_prune(Stubborn *stubborn, StateView *state, IndexVec *applicable)
{
    if (stubborn->has_given_up || applicable->count < 2)
        return;
    stubborn->round++;
    close_set(stubborn, state, applicable->count);
    const size_t offered = applicable->count;
    applicable->count = 0;
    for (size_t i = 0; i < offered; i++)
        if (stubborn->member_in[applicable->items[i]] == stubborn->round)
            applicable->items[applicable->count++] = applicable->items[i];
    stubborn->offered += offered;
    stubborn->kept += applicable->count;
    stubborn->has_given_up =
        stubborn->round == UINT32_MAX ||
        (stubborn->round >= FIRST_TRIAL &&
         100 * (stubborn->offered - stubborn->kept) < LEAST_PERCENT_PRUNED * stubborn->offered);
}
