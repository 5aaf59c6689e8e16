/* The h2 test, forward and backward in turn (after Alcázar and Torralba, 2015).
 *
 * A pair of facts is alive while it may hold in a state on the way from the initial state to the
 * goal. Each pass finds the living pairs that it can reach, from the initial state or back from the
 * goal, and the rest die. An operator dies with a pair that it needs. Gates and the conditions of
 * effects are taken to go whichever way lets more pairs live. */
#include "base/bits.h"
#include "search/ground/ground.h"

#include <string.h>

enum { PRUNE_MAX_FACTS = 12000, PRUNE_MAX_PASSES = 12 };

typedef enum { FORWARD, BACKWARD } Direction;

/* An operator as one pass reads it. */
typedef struct {
    Index op;
    IndexVec needs, gives;
    BitWord *spared; /* facts that may hold on both sides of it, and were not yet carried over */
    bool has_fired;
    uint32_t tried_in; /* the last sweep that looked at it; 0 for none */
} Move;

typedef struct {
    Arena *scratch; /* of a pass */
    const GroundTask *task;
    Budget *budget;
    size_t words;
    BitWord *alive, *reached; /* a row for each fact; the diagonal is the facts themselves */
    BitWord *living_facts, *reached_facts;
    BitWord *dead_operators;
    BitWord *before, *after; /* rows to work in */
    IndexVec known[2];       /* facts before and after the operator at hand */
    uint32_t *writers;
    VEC(Move) moves;
    uint32_t sweep;    /* through the moves, counted from 1 in each pass */
    uint32_t *grew_in; /* for each fact, the last sweep that added to its reached pairs */
    bool changed;
} Pruner;

static BitWord *row_of(const Pruner *pruner, BitWord *matrix, Fact fact)
{
    return matrix + fact * pruner->words;
}

/* Narrows `row` to the facts that go with all the given ones; false if those are not among them. */
static bool narrow(const Pruner *pruner, BitWord *row, BitWord *matrix, const IndexVec *facts)
{
    for (size_t i = 0; i < facts->count; i++) {
        if (!bits_has(row, facts->items[i]))
            return false;
        const BitWord *other = row_of(pruner, matrix, facts->items[i]);
        for (size_t w = 0; w < pruner->words; w++)
            row[w] &= other[w];
        budget_spend(pruner->budget, 1 + pruner->words / 4);
    }
    return true;
}

static bool narrow_living(const Pruner *pruner, BitWord *row, const IndexVec *facts)
{
    memcpy(row, pruner->living_facts, pruner->words * sizeof *row);
    return narrow(pruner, row, pruner->alive, facts);
}

static void list_facts(Pruner *pruner, Signals signals, IndexVec *facts)
{
    facts->count = 0;
    for (size_t i = 0; i < signals.count && signals.items[i] < pruner->task->fact_count; i++)
        VEC_PUSH(pruner->scratch, facts, signals.items[i]);
}

/* How many effects of the operator at hand are on the fact's variable. */
static uint32_t *writers_of(const Pruner *pruner, Fact fact)
{
    return &pruner->writers[pruner->task->facts[fact].variable];
}

static void find_known_facts(Pruner *pruner, const Operator *op)
{
    IndexVec *before = &pruner->known[FORWARD], *after = &pruner->known[BACKWARD];
    memset(pruner->writers, 0, pruner->task->variable_count * sizeof *pruner->writers);
    for (size_t e = 0; e < op->effect_count; e++)
        ++*writers_of(pruner, op->effects[e].fact);
    list_facts(pruner, op->precondition, before);
    after->count = 0;
    for (size_t i = 0; i < before->count; i++)
        if (*writers_of(pruner, before->items[i]) == 0)
            VEC_PUSH(pruner->scratch, after, before->items[i]);
    for (size_t e = 0; e < op->effect_count; e++)
        if (op->effects[e].condition.count == 0 && *writers_of(pruner, op->effects[e].fact) == 1)
            VEC_PUSH(pruner->scratch, after, op->effects[e].fact);
    budget_spend(pruner->budget, op->effect_count + before->count);
}

static void add_gifts(const Pruner *pruner, const Operator *op, Direction direction, Move *move)
{
    for (size_t e = 0; e < op->effect_count; e++) {
        const Fact fact = op->effects[e].fact;
        const GroundVariable *variable = variable_of_fact(pruner->task, fact);
        if (direction == FORWARD && bits_has(pruner->after, fact))
            VEC_PUSH(pruner->scratch, &move->gives, fact);
        for (uint32_t value = 0; direction == BACKWARD && value < variable->size; value++)
            if (bits_has(pruner->before, variable->first_fact + value))
                VEC_PUSH(pruner->scratch, &move->gives, variable->first_fact + value);
        if (op->effects[e].condition.count == 0)
            facts_remove_variable(pruner->task, move->spared, fact);
    }
}

/* A variable that the operator leaves alone must have a value that it spares, and if there is only
 * one, that is needed. False if there is none. */
static bool add_implied_needs(const Pruner *pruner, Move *move)
{
    const GroundTask *task = pruner->task;
    budget_spend(pruner->budget, task->variable_count);
    for (const GroundVariable *v = task->variables; v < task->variables + task->variable_count;
         v++) {
        size_t count = 0;
        Fact only = v->first_fact;
        for (Fact f = v->first_fact; f < v->first_fact + v->size && count < 2; f++)
            if (bits_has(move->spared, f)) {
                count++;
                only = f;
            }
        if (count > 1 || *writers_of(pruner, only) > 0)
            continue;
        if (count == 0)
            return false;
        index_vec_add_once(pruner->scratch, &move->needs, only);
    }
    return true;
}

static bool make_move(Pruner *pruner, Index index, Direction direction, Move *move)
{
    const Operator *op = &pruner->task->operators[index];
    find_known_facts(pruner, op);
    if (!narrow_living(pruner, pruner->before, &pruner->known[FORWARD]) ||
        !narrow_living(pruner, pruner->after, &pruner->known[BACKWARD]))
        return false;
    *move = (Move){index, .spared = ARENA_ARRAY(pruner->scratch, BitWord, pruner->words)};
    for (size_t w = 0; w < pruner->words; w++)
        move->spared[w] = pruner->before[w] & pruner->after[w];
    VEC_APPEND(pruner->scratch, &move->needs, &pruner->known[direction]);
    add_gifts(pruner, op, direction, move);
    return add_implied_needs(pruner, move);
}

/* Pairs the fact with those of `others` that it may live with; true if anything is new. */
static bool reach_pairs(Pruner *pruner, Fact fact, const BitWord *others)
{
    BitWord *row = row_of(pruner, pruner->reached, fact);
    const BitWord *alive = row_of(pruner, pruner->alive, fact);
    bool grew = false;
    for (size_t w = 0; w < pruner->words; w++) {
        BitWord news = others[w] & alive[w] & ~row[w];
        row[w] |= news;
        grew |= news != 0;
        for (; news != 0; news &= news - 1) {
            const Fact other = (Fact)(w * WORD_BITS) + (Fact)__builtin_ctzll(news);
            bits_add(row_of(pruner, pruner->reached, other), fact);
            pruner->grew_in[other] = pruner->grew_in[fact] = pruner->sweep;
        }
    }
    bits_add(pruner->reached_facts, fact);
    budget_spend(pruner->budget, 1 + pruner->words / 2);
    return grew;
}

/* Whether the move could do more than when it was last tried. */
static bool is_due(const Pruner *pruner, const Move *move)
{
    for (size_t i = 0; i < move->needs.count; i++)
        if (!bits_has(pruner->reached_facts, move->needs.items[i]))
            return false;
    for (size_t i = 0; i < move->needs.count; i++)
        if (pruner->grew_in[move->needs.items[i]] >= move->tried_in)
            return true;
    return move->needs.count == 0;
}

static bool fire(Pruner *pruner, Move *move)
{
    if (!is_due(pruner, move))
        return false;
    move->tried_in = pruner->sweep;
    BitWord *row = pruner->before;
    memcpy(row, pruner->reached_facts, pruner->words * sizeof *row);
    if (!narrow(pruner, row, pruner->reached, &move->needs))
        return false;
    BitWord any = !move->has_fired;
    for (size_t w = 0; w < pruner->words; w++) {
        any |= row[w] &= move->spared[w];
        move->spared[w] &= ~row[w];
    }
    move->has_fired = true;
    for (size_t i = 0; i < move->gives.count; i++)
        bits_add(row, move->gives.items[i]);
    bool grew = false;
    for (size_t i = 0; i < move->gives.count && any; i++)
        grew |= reach_pairs(pruner, move->gives.items[i], row);
    return grew;
}

static void start_pass(Pruner *pruner, Direction direction)
{
    const GroundTask *task = pruner->task;
    arena_clear(pruner->scratch);
    memset(&pruner->moves, 0, sizeof pruner->moves);
    memset(pruner->known, 0, sizeof pruner->known);
    pruner->reached = ARENA_ARRAY(pruner->scratch, BitWord, task->fact_count * pruner->words);
    pruner->reached_facts = bits_new(pruner->scratch, task->fact_count);
    pruner->grew_in = ARENA_ARRAY(pruner->scratch, uint32_t, task->fact_count);
    pruner->sweep = 1;
    IndexVec *start = &pruner->known[direction];
    list_facts(pruner,
               direction == FORWARD ? (Signals){task->initial, (uint32_t)task->variable_count}
                                    : task->goals[0].condition,
               start);
    const bool is_possible = narrow_living(pruner, pruner->before, start);
    for (Fact fact = 0; fact < task->fact_count && is_possible; fact++)
        if (bits_has(pruner->before, fact))
            reach_pairs(pruner, fact, pruner->before);
}

static void kill_operator(Pruner *pruner, Index op)
{
    bits_add(pruner->dead_operators, op);
    pruner->changed = true;
}

/* False if the budget ran out, and so the pass proved nothing. */
static bool run_pass(Pruner *pruner, Direction direction)
{
    const GroundTask *task = pruner->task;
    start_pass(pruner, direction);
    for (Index o = 0; o < task->operator_count && !pruner->budget->reached; o++) {
        Move move;
        if (bits_has(pruner->dead_operators, o))
            continue;
        if (make_move(pruner, o, direction, &move))
            VEC_PUSH(pruner->scratch, &pruner->moves, move);
        else
            kill_operator(pruner, o);
    }
    for (bool grew = true; grew; pruner->sweep++) {
        grew = false;
        for (size_t m = 0; m < pruner->moves.count && budget_spend(pruner->budget, 2); m++)
            grew |= fire(pruner, &pruner->moves.items[m]);
    }
    if (pruner->budget->reached)
        return false;
    for (size_t m = 0; m < pruner->moves.count; m++)
        if (!pruner->moves.items[m].has_fired)
            kill_operator(pruner, pruner->moves.items[m].op);
    const size_t size = task->fact_count * pruner->words * sizeof(BitWord);
    pruner->changed |= memcmp(pruner->alive, pruner->reached, size) != 0;
    memcpy(pruner->alive, pruner->reached, size);
    memcpy(pruner->living_facts, pruner->reached_facts, pruner->words * sizeof(BitWord));
    return true;
}

static Pruner pruner_new(Arena *arena, const GroundTask *task, Budget *budget)
{
    const size_t words = bits_word_count(task->fact_count);
    const Pruner pruner = {
        .scratch = arena_new(arena),
        .task = task,
        .budget = budget,
        .words = words,
        .alive = ARENA_ARRAY(arena, BitWord, task->fact_count * words),
        .living_facts = bits_new(arena, task->fact_count),
        .dead_operators = bits_new(arena, task->operator_count),
        .writers = ARENA_ARRAY(arena, uint32_t, task->variable_count),
        .before = bits_new(arena, task->fact_count),
        .after = bits_new(arena, task->fact_count),
    };
    for (Fact fact = 0; fact < task->fact_count; fact++)
        bits_add(pruner.living_facts, fact);
    for (Fact fact = 0; fact < task->fact_count; fact++) {
        BitWord *row = row_of(&pruner, pruner.alive, fact);
        memcpy(row, pruner.living_facts, words * sizeof *row);
        facts_remove_variable(pruner.task, row, fact);
        bits_add(row, fact);
    }
    return pruner;
}

const GroundTask *ground_task_pruned(Arena *arena, const GroundTask *task, Budget *budget)
{
    if (task->lifted->pools.count > 0 || task->fact_count == 0 ||
        task->fact_count > PRUNE_MAX_FACTS)
        return task;
    Arena *scratch = arena_new(arena);
    Pruner pruner = pruner_new(scratch, task, budget);
    for (size_t pass = 0; pass < PRUNE_MAX_PASSES && (pass < 2 || pruner.changed); pass++) {
        pruner.changed = false;
        if (!run_pass(&pruner, pass % 2 == 0 ? FORWARD : BACKWARD))
            break;
    }
    GroundTask rest = *task;
    Operator *operators = ARENA_ARRAY(scratch, Operator, task->operator_count);
    rest.operators = operators;
    rest.operator_count = 0;
    for (size_t o = 0; o < task->operator_count; o++)
        if (!bits_has(pruner.dead_operators, o))
            operators[rest.operator_count++] = task->operators[o];
    if (rest.operator_count < task->operator_count)
        task = ground_task_relevant(arena, &rest, &(Index){0}, 1);
    arena_destroy(scratch);
    return task;
}
