/* Backward from the goals. A signal is wanted true, false, or both, as the conditions of effects
 * are. An operator matters if it can set a fact that is wanted true, or take a variable away from
 * one that is wanted false. Leaving any other operator out of a plan only makes wanted things
 * truer. Facts that a permutation within pools maps to each other are treated alike. */
#include "search/ground/relevance.h"

#include "base/intern.h"

typedef enum { WANT_TRUE, WANT_FALSE } Want;

typedef struct {
    Signal signal;
    Want want;
} Wish;

typedef struct {
    Index op, effect;
} Setter;

typedef struct {
    Arena *arena;
    const GroundTask *task;
    Relevance found;
    Index *first_setter; /* for each fact, and one past the last */
    Setter *setters;
    Fact *next_alike; /* rings of facts; NULL without pools */
    BitWord *wished[2];
    BitWord *useful; /* facts whose setters matter */
    BitWord *opened; /* variables of which all facts are useful */
    VEC(Wish) pending;
} Finder;

static void index_setters(Finder *finder)
{
    const GroundTask *task = finder->task;
    Index *first = finder->first_setter = ARENA_ARRAY(finder->arena, Index, task->fact_count + 1);
    for (size_t o = 0; o < task->operator_count; o++)
        for (size_t e = 0; e < task->operators[o].effect_count; e++)
            first[task->operators[o].effects[e].fact]++;
    for (size_t f = 0; f < task->fact_count; f++)
        first[f + 1] += first[f];
    finder->setters = ARENA_ARRAY(finder->arena, Setter, first[task->fact_count]);
    for (Index o = 0; o < task->operator_count; o++)
        for (Index e = 0; e < task->operators[o].effect_count; e++)
            finder->setters[--first[task->operators[o].effects[e].fact]] = (Setter){o, e};
}

/* The fact with each object of a pool replaced by `stand_ins`; for "none", its variable so. */
static void describe(Arena *arena, const GroundTask *task, const Index *stand_ins, Fact fact,
                     IndexVec *key)
{
    const bool is_none = task->facts[fact].atom.symbol == NO_INDEX;
    const PddlFact atom = task->facts[fact + is_none].atom;
    const PddlPredicate *predicate = &task->lifted->predicates.items[atom.symbol];
    const size_t omitted = is_none && predicate->is_functional;
    key->count = 0;
    VEC_PUSH(arena, key, 2 * atom.symbol + is_none);
    for (size_t i = 0; i + omitted < predicate->parameters.count; i++)
        VEC_PUSH(arena, key, stand_ins[atom.objects[i]]);
}

static void link_alike_facts(Finder *finder)
{
    Arena *arena = finder->arena;
    const GroundTask *task = finder->task;
    Index *stand_ins = ARENA_ARRAY(arena, Index, task->lifted->objects.count);
    for (Index object = 0; object < task->lifted->objects.count; object++)
        stand_ins[object] = object;
    for (size_t p = 0; p < task->pool_count; p++)
        for (size_t i = 0; i < task->pools[p].count; i++)
            stand_ins[task->pools[p].items[i]] = task->pools[p].items[0];
    Fact *next = finder->next_alike = ARENA_ARRAY(arena, Fact, task->fact_count);
    Interner orbits = {0};
    Fact *firsts = ARENA_ARRAY(arena, Fact, task->fact_count);
    IndexVec key = {0};
    for (Fact fact = 0; fact < task->fact_count; fact++) {
        describe(arena, task, stand_ins, fact, &key);
        const Interned orbit = intern_bytes(arena, &orbits, key.items, key.count * sizeof(Index));
        if (orbit.is_new)
            firsts[orbit.index] = fact;
        next[fact] = next[firsts[orbit.index]];
        next[firsts[orbit.index]] = fact;
    }
}

static void wish(Finder *finder, Signal signal, Want want)
{
    if (bits_has(finder->wished[want], signal))
        return;
    bits_add(finder->wished[want], signal);
    bits_add(finder->found.observed, signal);
    VEC_PUSH(finder->arena, &finder->pending, (Wish){signal, want});
}

static void wish_all(Finder *finder, Signals signals, Want want)
{
    for (size_t i = 0; i < signals.count; i++)
        wish(finder, signals.items[i], want);
}

static void watch_effect(Finder *finder, const GroundEffect *effect)
{
    wish_all(finder, effect->condition, WANT_TRUE);
    wish_all(finder, effect->condition, WANT_FALSE);
}

static void keep_operator(Finder *finder, Index index)
{
    if (bits_has(finder->found.operators, index))
        return;
    bits_add(finder->found.operators, index);
    const Operator *op = &finder->task->operators[index];
    wish_all(finder, op->precondition, WANT_TRUE);
    for (size_t e = 0; e < op->effect_count; e++)
        if (bits_has(finder->found.variables, finder->task->facts[op->effects[e].fact].variable))
            watch_effect(finder, &op->effects[e]);
}

static void keep_variable(Finder *finder, Index index)
{
    if (bits_has(finder->found.variables, index))
        return;
    bits_add(finder->found.variables, index);
    const GroundVariable *variable = &finder->task->variables[index];
    const Index *first = &finder->first_setter[variable->first_fact];
    for (Index s = first[0]; s < first[variable->size]; s++) {
        const Setter setter = finder->setters[s];
        if (bits_has(finder->found.operators, setter.op))
            watch_effect(finder, &finder->task->operators[setter.op].effects[setter.effect]);
    }
}

static void keep_setters(Finder *finder, Fact fact)
{
    if (bits_has(finder->useful, fact))
        return;
    bits_add(finder->useful, fact);
    for (Index s = finder->first_setter[fact]; s < finder->first_setter[fact + 1]; s++)
        keep_operator(finder, finder->setters[s].op);
}

static void follow_fact(Finder *finder, Fact fact, Want want)
{
    const Index index = finder->task->facts[fact].variable;
    const GroundVariable *variable = &finder->task->variables[index];
    keep_variable(finder, index);
    if (finder->next_alike)
        wish(finder, finder->next_alike[fact], want);
    if (want == WANT_TRUE) {
        keep_setters(finder, fact);
    } else if (!bits_has(finder->opened, index)) {
        bits_add(finder->opened, index);
        for (uint32_t value = 0; value < variable->size; value++)
            keep_setters(finder, variable->first_fact + value);
    }
}

static void follow(Finder *finder, Wish next)
{
    const GroundTask *task = finder->task;
    if (next.signal < task->fact_count) {
        follow_fact(finder, next.signal, next.want);
        return;
    }
    const Gate *gate = &task->gates[next.signal - task->fact_count];
    const Want opposite = next.want == WANT_TRUE ? WANT_FALSE : WANT_TRUE;
    wish_all(finder, gate->inputs, gate->kind == GATE_NOT ? opposite : next.want);
}

Relevance relevance_find(Arena *arena, const GroundTask *task, const Index *goals,
                         size_t goal_count)
{
    const size_t signals = task->fact_count + task->gate_count;
    Arena *scratch = arena_new(arena);
    Finder finder = {
        .arena = scratch,
        .task = task,
        .found = {bits_new(arena, signals), bits_new(arena, task->variable_count),
                  bits_new(arena, task->operator_count)},
        .wished = {bits_new(scratch, signals), bits_new(scratch, signals)},
        .useful = bits_new(scratch, task->fact_count),
        .opened = bits_new(scratch, task->variable_count),
    };
    index_setters(&finder);
    if (task->pool_count > 0)
        link_alike_facts(&finder);
    for (size_t g = 0; g < goal_count; g++)
        wish_all(&finder, task->goals[goals[g]].condition, WANT_TRUE);
    while (finder.pending.count > 0)
        follow(&finder, VEC_POP(&finder.pending));
    arena_destroy(scratch);
    return finder.found;
}
