/* Conditional effects are factored: an operator is one component for its unconditional effects and
 * one for each other effect, which needs its own condition too. Every signal and every component
 * has a row: the facts that are not mutex with it. A conjunction intersects rows and a disjunction
 * unites them. Two facts are companions in the next level if persistence or components that fit
 * each other's rows, of operators that do not interfere, can give both. */
#include "search/graphplan/level.h"

#include <string.h>

typedef struct {
    Signals condition;
    const BitWord *row;
    IndexVec gives;
    BitWord *together; /* the facts that can hold after it */
} Component;

typedef struct {
    Arena *scratch;
    Actions *actions;
    const GroundTask *task;
    const Level *previous;
    Level *next;
    size_t words;              /* of a row */
    const BitWord *present;    /* the row of what is always true */
    const BitWord **gate_rows; /* NULL for a gate that cannot hold */
    VEC(Component) components;
    IndexVec first_component; /* for each operator of the level, and one past the last */
} Expansion;

static BitWord *set_of(Arena *arena, const GroundTask *task, const IndexVec *facts)
{
    BitWord *set = bits_new(arena, task->fact_count);
    for (size_t i = 0; i < facts->count; i++)
        bits_add(set, facts->items[i]);
    return set;
}

Level level_initial(Arena *arena, const GroundTask *task, const Entrants *candidates)
{
    Level level = {.companions = ARENA_ARRAY(arena, BitWord *, task->fact_count)};
    for (size_t i = 0; i < candidates->facts.count; i++) {
        const Fact fact = candidates->facts.items[i];
        if (task->initial[task->facts[fact].variable] == fact)
            VEC_PUSH(arena, &level.facts, fact);
    }
    BitWord *all = set_of(arena, task, &level.facts);
    for (size_t i = 0; i < level.facts.count; i++)
        level.companions[level.facts.items[i]] = all;
    return level;
}

static void unite(const Expansion *expansion, BitWord *row, const BitWord *other)
{
    for (size_t w = 0; w < expansion->words && other; w++)
        row[w] |= other[w];
}

static void intersect(const Expansion *expansion, BitWord *row, const BitWord *other)
{
    for (size_t w = 0; w < expansion->words; w++)
        row[w] &= other[w];
}

static const BitWord *row_of(const Expansion *expansion, Signal signal)
{
    const size_t facts = expansion->task->fact_count;
    return signal < facts ? expansion->previous->companions[signal]
                          : expansion->gate_rows[signal - facts];
}

static bool fits(const Expansion *expansion, Signals conjunction, const BitWord *row)
{
    for (size_t i = 0; i < conjunction.count; i++)
        if (conjunction.items[i] < expansion->task->fact_count
                ? !bits_has(row, conjunction.items[i])
                : !row_of(expansion, conjunction.items[i]))
            return false;
    return true;
}

/* The row of the conjunction within `context`; NULL if it cannot hold there. */
static const BitWord *narrow(const Expansion *expansion, const BitWord *context, Signals signals)
{
    if (!fits(expansion, signals, context) ||
        (signals.count > 1 && !fits(expansion, signals, row_of(expansion, signals.items[0]))))
        return NULL;
    BitWord *row = ARENA_COPY(expansion->scratch, BitWord, context, expansion->words);
    for (size_t i = 0; i < signals.count; i++)
        intersect(expansion, row, row_of(expansion, signals.items[i]));
    return fits(expansion, signals, row) ? row : NULL;
}

/* A cycle, and the negation of one, is taken to be possible with anything. */
static const BitWord *gate_row(const Expansion *expansion, const Gate *gate)
{
    const Signal first = gate->inputs.items[0];
    if (gate->cycle_end != 0 || (gate->kind == GATE_NOT && first >= expansion->task->fact_count))
        return expansion->present;
    if (gate->kind == GATE_AND)
        return narrow(expansion, expansion->present, gate->inputs);
    const GroundVariable *negated =
        gate->kind == GATE_NOT ? variable_of_fact(expansion->task, first) : NULL;
    BitWord *row = NULL;
    for (uint32_t i = 0; i < (negated ? negated->size : gate->inputs.count); i++) {
        const Signal option = negated ? negated->first_fact + i : gate->inputs.items[i];
        if ((negated && option == first) || !row_of(expansion, option))
            continue;
        row = row ? row : ARENA_ARRAY(expansion->scratch, BitWord, expansion->words);
        unite(expansion, row, row_of(expansion, option));
    }
    return row;
}

static void add_operator(Arena *arena, Expansion *expansion, Index index)
{
    Arena *scratch = expansion->scratch;
    const Operator *op = &expansion->task->operators[index];
    const BitWord *row = narrow(expansion, expansion->present, op->precondition);
    if (!row)
        return;
    const size_t base = expansion->components.count;
    VEC_PUSH(scratch, &expansion->components, (Component){op->precondition, row});
    for (Index e = 0; e < op->effect_count; e++) {
        const GroundEffect *effect = &op->effects[e];
        Component *component = &expansion->components.items[base];
        if (effect->condition.count > 0) {
            const BitWord *own_row = narrow(expansion, row, effect->condition);
            if (!own_row)
                continue;
            VEC_PUSH(scratch, &expansion->components, (Component){effect->condition, own_row});
            component = &VEC_LAST(&expansion->components);
        }
        VEC_PUSH(scratch, &component->gives, effect->fact);
        bits_add(expansion->next->effects, expansion->actions->first_effect[index] + e);
    }
    VEC_PUSH(arena, &expansion->next->operators, index);
    VEC_PUSH(scratch, &expansion->first_component, (Index)expansion->components.count);
}

/* What persists beside each component of an operator. */
static void start_components(Expansion *expansion, Component *first, const Component *end)
{
    for (Component *component = first; component < end; component++) {
        component->together =
            ARENA_COPY(expansion->scratch, BitWord, component->row, expansion->words);
        if (component != first)
            intersect(expansion, component->together, first->together);
        for (size_t i = 0; i < component->gives.count; i++)
            facts_remove_variable(expansion->task, component->together, component->gives.items[i]);
    }
}

static bool fit_each_other(const Expansion *expansion, const Component *a, const Component *b)
{
    return fits(expansion, a->condition, b->row) && fits(expansion, b->condition, a->row);
}

/* For two operators of the level, or one twice. Returns the work done. */
static uint64_t pair_operators(Expansion *expansion, size_t a, size_t b)
{
    Component *components = expansion->components.items;
    const Index *first = expansion->first_component.items;
    const Index *operators = expansion->next->operators.items;
    if (!fit_each_other(expansion, &components[first[a]], &components[first[b]]) ||
        actions_interfere(expansion->actions, operators[a], operators[b]))
        return 1;
    for (Index i = first[a]; i < first[a + 1]; i++)
        for (Index j = first[b]; j < first[b + 1]; j++) {
            if (!fit_each_other(expansion, &components[i], &components[j]))
                continue;
            for (size_t g = 0; g < components[j].gives.count; g++)
                bits_add(components[i].together, components[j].gives.items[g]);
        }
    return UINT64_C(4) * (first[a + 1] - first[a]) * (first[b + 1] - first[b]);
}

static bool pair_components(Expansion *expansion, Budget *budget)
{
    Component *components = expansion->components.items;
    const Index *first = expansion->first_component.items;
    for (size_t a = 0; a < expansion->next->operators.count; a++) {
        start_components(expansion, components + first[a], components + first[a + 1]);
        uint64_t work = expansion->words * (first[a + 1] - first[a]);
        for (size_t b = 0; b <= a; b++)
            work += pair_operators(expansion, a, b);
        if (!budget_spend(budget, work))
            return false;
    }
    return true;
}

static void add_support(Arena *arena, Expansion *expansion, Fact fact, const BitWord *together)
{
    Level *next = expansion->next;
    if (!next->companions[fact]) {
        next->companions[fact] = ARENA_ARRAY(arena, BitWord, expansion->words);
        VEC_PUSH(arena, &next->facts, fact);
    }
    unite(expansion, next->companions[fact], together);
}

/* Each pair was noted on at least one side. */
static void finish_rows(Expansion *expansion, const BitWord *allowed)
{
    const Level *next = expansion->next;
    for (size_t i = 0; i < next->facts.count; i++) {
        const Fact fact = next->facts.items[i];
        BitWord *row = next->companions[fact];
        const BitWord *old = expansion->previous->companions[fact];
        intersect(expansion, row, allowed);
        facts_remove_variable(expansion->task, row, fact);
        bits_add(row, fact);
        for (size_t w = 0; w < expansion->words; w++)
            for (BitWord news = row[w] & ~(old ? old[w] : 0); news != 0; news &= news - 1)
                bits_add(next->companions[w * WORD_BITS + (size_t)__builtin_ctzll(news)], fact);
    }
}

static void add_facts(Arena *arena, Expansion *expansion, const BitWord *allowed)
{
    const Level *previous = expansion->previous;
    for (size_t i = 0; i < previous->facts.count; i++) {
        const Fact fact = previous->facts.items[i];
        if (bits_has(allowed, fact))
            add_support(arena, expansion, fact, previous->companions[fact]);
    }
    for (size_t c = 0; c < expansion->components.count; c++) {
        const Component *component = &expansion->components.items[c];
        for (size_t i = 0; i < component->gives.count; i++)
            if (bits_has(allowed, component->gives.items[i]))
                add_support(arena, expansion, component->gives.items[i], component->together);
    }
    finish_rows(expansion, allowed);
}

static bool expand(Arena *arena, Expansion *expansion, const Entrants *candidates, Budget *budget)
{
    const GroundTask *task = expansion->task;
    const size_t row_work = 2 * expansion->words;
    for (size_t g = 0; g < task->gate_count; g++) {
        expansion->gate_rows[g] = gate_row(expansion, &task->gates[g]);
        if (!budget_spend(budget, row_work * task->gates[g].inputs.count))
            return false;
    }
    VEC_PUSH(expansion->scratch, &expansion->first_component, 0);
    for (size_t i = 0; i < candidates->operators.count; i++) {
        const size_t before = expansion->components.count;
        add_operator(arena, expansion, candidates->operators.items[i]);
        if (!budget_spend(budget, 1 + row_work * (expansion->components.count - before)))
            return false;
    }
    const size_t rows = expansion->previous->facts.count + expansion->components.count;
    if (!pair_components(expansion, budget) || !budget_spend(budget, rows * row_work) ||
        !budget_has_room(budget, rows * expansion->words * sizeof(BitWord)))
        return false;
    add_facts(arena, expansion, set_of(expansion->scratch, task, &candidates->facts));
    return true;
}

bool level_expand(Arena *arena, Actions *actions, const Level *previous, const Entrants *candidates,
                  Budget *budget, Level *next)
{
    const GroundTask *task = actions->task;
    *next = (Level){.effects = bits_new(arena, actions->first_effect[task->operator_count]),
                    .companions = ARENA_ARRAY(arena, BitWord *, task->fact_count)};
    Arena *scratch = arena_new(arena);
    Expansion expansion = {
        .scratch = scratch,
        .actions = actions,
        .task = task,
        .previous = previous,
        .next = next,
        .words = bits_word_count(task->fact_count),
        .present = set_of(scratch, task, &previous->facts),
        .gate_rows = ARENA_ARRAY(scratch, const BitWord *, task->gate_count),
    };
    const bool is_whole = expand(arena, &expansion, candidates, budget);
    arena_destroy(scratch);
    return is_whole;
}

bool level_equal(const GroundTask *task, const Level *a, const Level *b)
{
    if (a->facts.count != b->facts.count)
        return false;
    const size_t size = bits_word_count(task->fact_count) * sizeof(BitWord);
    for (size_t i = 0; i < a->facts.count; i++) {
        const Fact fact = a->facts.items[i];
        if (!b->companions[fact] || memcmp(a->companions[fact], b->companions[fact], size) != 0)
            return false;
    }
    return true;
}
