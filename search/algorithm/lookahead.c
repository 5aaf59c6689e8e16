/* Of the plan's operators that apply, the one that gets least in the way of the others goes first.
 * If none applies, any operator will do that gives a fact for which one of them is in the plan. */
#include "search/algorithm/lookahead.h"

#include <string.h>

struct Lookahead {
    Arena *arena;
    StateSpace *space;
    IndexVec rest;  /* of the plan */
    IndexVec ready; /* the places in it of those that apply */

    /* Scratch, zero between calls. */
    uint32_t *readers; /* for each variable, how many of the ready operators ask for its value */
    bool *is_needed;   /* for each fact, whether the goal or the rest of the plan asks for it */
    Index *giver;      /* for each needed fact, the last place that gives it, plus one */
};

Lookahead *lookahead_new(Arena *arena, StateSpace *space)
{
    const GroundTask *task = space->task;
    Lookahead *lookahead = ARENA_NEW(arena, Lookahead);
    *lookahead =
        (Lookahead){arena, space, .readers = ARENA_ARRAY(arena, uint32_t, task->variable_count),
                    .is_needed = ARENA_ARRAY(arena, bool, task->fact_count),
                    .giver = ARENA_ARRAY(arena, Index, task->fact_count)};
    return lookahead;
}

void lookahead_start(Lookahead *lookahead, const IndexVec *relaxed_plan)
{
    lookahead->rest.count = 0;
    VEC_APPEND(lookahead->arena, &lookahead->rest, relaxed_plan);
}

static const Operator *operator_at(const Lookahead *lookahead, Index place)
{
    return &lookahead->space->task->operators[lookahead->rest.items[place]];
}

static Index take(Lookahead *lookahead, Index place)
{
    Index *at = &lookahead->rest.items[place];
    const Index taken = *at;
    memmove(at, at + 1, (--lookahead->rest.count - place) * sizeof *at);
    return taken;
}

static void count_as_reader(Lookahead *lookahead, Index place, bool counts)
{
    const GroundTask *task = lookahead->space->task;
    const Signals needs = operator_at(lookahead, place)->precondition;
    for (uint32_t i = 0; i < needs.count && needs.items[i] < task->fact_count; i++) {
        uint32_t *readers = &lookahead->readers[task->facts[needs.items[i]].variable];
        *readers = counts ? *readers + 1 : *readers - 1;
    }
}

/* How often it changes a variable that another ready operator asks for. */
static size_t harm_of(Lookahead *lookahead, Index place)
{
    const Operator *op = operator_at(lookahead, place);
    const GroundFact *facts = lookahead->space->task->facts;
    size_t harm = 0;
    count_as_reader(lookahead, place, false);
    for (uint32_t i = 0; i < op->effect_count; i++)
        harm += lookahead->readers[facts[op->effects[i].fact].variable];
    count_as_reader(lookahead, place, true);
    return harm;
}

static Index take_least_harmful(Lookahead *lookahead, StateView *state)
{
    const IndexVec *ready = &lookahead->ready;
    for (size_t i = 0; i < ready->count; i++)
        count_as_reader(lookahead, ready->items[i], true);
    Index best = NO_INDEX;
    size_t least = SIZE_MAX;
    for (size_t i = ready->count; i-- > 0 && least > 0;) {
        const size_t harm = harm_of(lookahead, ready->items[i]);
        best = harm < least ? ready->items[i] : best;
        least = MIN(harm, least);
        state->work += 3 + operator_at(lookahead, ready->items[i])->effect_count / 4;
    }
    for (size_t i = 0; i < ready->count; i++)
        count_as_reader(lookahead, ready->items[i], false);
    return take(lookahead, best);
}

static void mark_needs(Lookahead *lookahead, Signals needs, bool mark)
{
    const size_t fact_count = lookahead->space->task->fact_count;
    for (uint32_t i = 0; i < needs.count && needs.items[i] < fact_count; i++) {
        lookahead->is_needed[needs.items[i]] = mark;
        lookahead->giver[needs.items[i]] = 0;
    }
}

static void mark_all_needs(Lookahead *lookahead, bool mark)
{
    mark_needs(lookahead, lookahead->space->task->goals[0].condition, mark);
    for (Index place = 0; place < lookahead->rest.count; place++)
        mark_needs(lookahead, operator_at(lookahead, place)->precondition, mark);
}

static void find_givers(Lookahead *lookahead, StateView *state)
{
    for (Index place = 0; place < lookahead->rest.count; place++) {
        const Operator *op = operator_at(lookahead, place);
        for (uint32_t i = 0; i < op->effect_count; i++) {
            const Fact fact = op->effects[i].fact;
            if (lookahead->is_needed[fact] && !state_holds(state, fact))
                lookahead->giver[fact] = place + 1;
        }
        state->work += 2 + op->effect_count / 4;
    }
}

static Index find_substitute(Lookahead *lookahead, StateView *state)
{
    mark_all_needs(lookahead, true);
    find_givers(lookahead, state);
    const IndexVec *applicable = space_applicable(lookahead->space, state);
    Index substitute = NO_INDEX, giver = 0;
    for (size_t a = 0; a < applicable->count; a++) {
        const Operator *op = &state->task->operators[applicable->items[a]];
        for (uint32_t i = 0; i < op->effect_count; i++)
            if (op->effects[i].condition.count == 0 &&
                lookahead->giver[op->effects[i].fact] > giver) {
                giver = lookahead->giver[op->effects[i].fact];
                substitute = applicable->items[a];
            }
        state->work += 1 + op->effect_count / 4;
    }
    mark_all_needs(lookahead, false);
    if (substitute != NO_INDEX)
        take(lookahead, giver - 1);
    return substitute;
}

Index lookahead_next(Lookahead *lookahead, StateView *state)
{
    lookahead->ready.count = 0;
    for (Index place = 0; place < lookahead->rest.count; place++)
        if (state_satisfies(state, operator_at(lookahead, place)->precondition))
            VEC_PUSH(lookahead->arena, &lookahead->ready, place);
    state->work += lookahead->rest.count;
    return lookahead->ready.count > 0 ? take_least_harmful(lookahead, state)
                                      : find_substitute(lookahead, state);
}
