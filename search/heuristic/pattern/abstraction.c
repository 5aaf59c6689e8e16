/* The projection is explored breadth first; then its transitions are sorted by target, for
 * Dijkstra's algorithm to run backwards from the goals. */
#include "search/heuristic/pattern/abstraction.h"

#include "search/state/matcher.h"

enum { RANKS_PER_TRANSITION = 4, FEW_RANKS = 1 << 12, WORK_PER_STATE = 8, WORK_TO_START = 500 };

typedef struct {
    Index target, label;
} Outgoing;

typedef struct {
    Arena *arena; /* scratch */
    Abstraction *abstraction;
    const Projection *projection;
    StateView *state;
    StateWord *words;
    VEC(uint64_t) ranks; /* of each state */
    VEC(Outgoing) outgoing;
    IndexVec outgoing_ends; /* for each state */
    size_t most;

    VEC(uint64_t) targets; /* the ranks that one label may lead to */
    IndexVec outcomes;     /* the values that one variable may get */
    bool *is_outcome;
} Builder;

/* The number of ranks; 0 if that is too large a number. */
static uint64_t assign_digits(Abstraction *abstraction, const GroundTask *task)
{
    Digit *digits = ARENA_ARRAY(abstraction->arena, Digit, abstraction->pattern.count);
    uint64_t weight = 1;
    for (size_t i = 0; i < abstraction->pattern.count; i++) {
        const GroundVariable *variable = &task->variables[abstraction->pattern.items[i]];
        digits[i] = (Digit){abstraction->pattern.items[i], variable->first_fact, weight};
        if (__builtin_mul_overflow(weight, variable->size, &weight))
            return 0;
    }
    abstraction->digits = digits;
    return weight;
}

static Index number_of(Builder *builder, uint64_t rank)
{
    Abstraction *abstraction = builder->abstraction;
    Index number;
    if (!abstraction->number_plus_one) {
        number = intern_bytes(abstraction->arena, &abstraction->ranks, &rank, sizeof rank).index;
        builder->state->work += 2;
    } else {
        if (abstraction->number_plus_one[rank] == 0)
            abstraction->number_plus_one[rank] = (Index)builder->ranks.count + 1;
        number = abstraction->number_plus_one[rank] - 1;
    }
    if (number == builder->ranks.count)
        VEC_PUSH(builder->arena, &builder->ranks, rank);
    return number;
}

static void load_rank(Builder *builder, uint64_t rank)
{
    const GroundTask *circuit = &builder->projection->circuit;
    for (size_t v = 0; v < circuit->variable_count; v++) {
        const GroundVariable *variable = &circuit->variables[v];
        packing_set(builder->state->packing, builder->words,
                    variable->first_fact + (Fact)(rank % variable->size));
        rank /= variable->size;
    }
    state_load(builder->state, builder->words);
}

static void add_outcome(Builder *builder, Fact fact)
{
    if (!builder->is_outcome[fact])
        builder->outcomes.items[builder->outcomes.count++] = fact;
    builder->is_outcome[fact] = true;
}

/* The values that the effects from `effect` on may leave in its variable. The last to happen wins,
 * so they are read backwards, as far as one that must. Returns where the next variable's start. */
static const LabelEffect *find_outcomes(Builder *builder, const LabelEffect *effect,
                                        const LabelEffect *end)
{
    const GroundFact *facts = builder->projection->circuit.facts;
    const Index variable = facts[effect->fact].variable;
    const LabelEffect *next = effect;
    while (next != end && facts[next->fact].variable == variable)
        next++;
    IndexVec *outcomes = &builder->outcomes;
    bool is_certain = false;
    outcomes->count = 0;
    for (const LabelEffect *after = next; after != effect && !is_certain; after--)
        if (projection_holds(builder->state, after[-1].condition.may)) {
            add_outcome(builder, after[-1].fact);
            is_certain = projection_holds(builder->state, after[-1].condition.must);
        }
    if (!is_certain)
        add_outcome(builder, builder->state->facts[variable]);
    for (size_t i = 0; i < outcomes->count; i++)
        builder->is_outcome[outcomes->items[i]] = false;
    return next;
}

/* What setting the fact adds to the rank of the loaded state, modulo 2^64. */
static uint64_t rank_change(const Builder *builder, Fact fact)
{
    const Index variable = builder->projection->circuit.facts[fact].variable;
    return ((uint64_t)fact - builder->state->facts[variable]) *
           builder->abstraction->digits[variable].weight;
}

/* Every combination of outcomes. False if there are too many. */
static bool find_targets(Builder *builder, const TransitionLabel *label, uint64_t rank)
{
    builder->targets.count = 0;
    VEC_PUSH(builder->arena, &builder->targets, rank);
    const LabelEffect *effect = label->effects, *end = effect + label->effect_count;
    while (effect != end) {
        effect = find_outcomes(builder, effect, end);
        const size_t before = builder->targets.count, after = before * builder->outcomes.count;
        if (after > builder->most)
            return false;
        VEC_RESERVE(builder->arena, &builder->targets, after);
        for (size_t i = builder->outcomes.count; i-- > 0;) {
            const uint64_t change = rank_change(builder, builder->outcomes.items[i]);
            for (size_t t = 0; t < before; t++)
                builder->targets.items[i * before + t] = builder->targets.items[t] + change;
        }
        builder->targets.count = after;
    }
    builder->state->work += builder->targets.count + label->effect_count / 2;
    return true;
}

static void add_transition(Builder *builder, uint64_t from, Index label, uint64_t to)
{
    if (to == from)
        return;
    const Index target = number_of(builder, to);
    VEC_PUSH(builder->arena, &builder->outgoing, (Outgoing){target, label});
}

static bool follow_label(Builder *builder, uint64_t rank, Index index)
{
    const TransitionLabel *label = &builder->projection->labels.items[index];
    if (label->is_plain) {
        uint64_t target = rank;
        for (uint32_t i = 0; i < label->effect_count; i++)
            target += rank_change(builder, label->effects[i].fact);
        add_transition(builder, rank, index, target);
        return true;
    }
    if (!find_targets(builder, label, rank))
        return false;
    for (size_t t = 0; t < builder->targets.count; t++)
        add_transition(builder, rank, index, builder->targets.items[t]);
    return builder->outgoing.count <= builder->most;
}

static bool explore(Builder *builder, Budget *budget)
{
    Abstraction *abstraction = builder->abstraction;
    const Projection *projection = builder->projection;
    const GroundTask *circuit = &projection->circuit;
    Matcher *matcher = matcher_new(builder->arena, circuit, projection->preconditions.items,
                                   projection->labels.count);
    uint64_t initial = 0;
    for (size_t v = 0; v < circuit->variable_count; v++)
        initial += (circuit->initial[v] - circuit->variables[v].first_fact) *
                   abstraction->digits[v].weight;
    number_of(builder, initial);
    for (Index source = 0; source < builder->ranks.count; source++) {
        const uint64_t rank = builder->ranks.items[source];
        load_rank(builder, rank);
        if (projection_holds(builder->state, projection->goal))
            VEC_PUSH(abstraction->arena, &abstraction->goals, source);
        const IndexVec *labels = matcher_find(matcher, builder->state);
        for (size_t i = 0; i < labels->count; i++)
            if (!follow_label(builder, rank, labels->items[i]))
                return false;
        VEC_PUSH(builder->arena, &builder->outgoing_ends, (Index)builder->outgoing.count);
        const uint64_t work = state_take_work(builder->state) + WORK_PER_STATE + 2 * labels->count;
        if (!budget_spend(budget, work) || builder->outgoing.count > builder->most)
            return false;
    }
    return true;
}

static void sort_by_target(Builder *builder)
{
    Abstraction *abstraction = builder->abstraction;
    const size_t state_count = builder->ranks.count, count = builder->outgoing.count;
    Index *first_into = ARENA_ARRAY(abstraction->arena, Index, state_count + 1);
    AbstractTransition *transitions = ARENA_ARRAY(abstraction->arena, AbstractTransition, count);
    for (size_t i = 0; i < count; i++)
        first_into[builder->outgoing.items[i].target]++;
    for (size_t state = 0; state < state_count; state++)
        first_into[state + 1] += first_into[state];
    for (Index source = 0, i = 0; source < state_count; source++)
        for (; i < builder->outgoing_ends.items[source]; i++) {
            const Outgoing out = builder->outgoing.items[i];
            transitions[--first_into[out.target]] = (AbstractTransition){source, out.label};
        }
    abstraction->state_count = state_count;
    abstraction->transition_count = count;
    abstraction->first_into = first_into;
    abstraction->transitions = transitions;
}

static bool build(Abstraction *abstraction, Arena *scratch, Projector *projector, Signals goal,
                  size_t most, Budget *budget)
{
    uint64_t work = WORK_TO_START;
    const Projection *projection =
        projector_project(projector, scratch, &abstraction->pattern, goal, &work);
    const GroundTask *circuit = &projection->circuit;
    const Packing *packing = packing_new(scratch, circuit);
    Builder builder = {.arena = scratch,
                       .abstraction = abstraction,
                       .projection = projection,
                       .state = state_new(scratch, circuit, packing),
                       .words = ARENA_ARRAY(scratch, StateWord, packing->word_count),
                       .most = most,
                       .is_outcome = ARENA_ARRAY(scratch, bool, circuit->fact_count)};
    VEC_RESERVE(scratch, &builder.outcomes, circuit->fact_count);
    work += 20 * (projection->labels.count + circuit->gate_count);
    if (!budget_spend(budget, work) || !explore(&builder, budget))
        return false;
    sort_by_target(&builder);
    abstraction->label_count = projection->labels.count;
    abstraction->operators =
        lists_group(abstraction->arena, &projection->members, projection->labels.count);
    return true;
}

Abstraction *abstraction_new(Arena *parent, Projector *projector, const IndexVec *pattern,
                             Signals goal, size_t most, Budget *budget)
{
    Arena *arena = arena_new(parent), *scratch = arena_new(arena);
    Abstraction *abstraction = ARENA_NEW(arena, Abstraction);
    abstraction->arena = arena;
    VEC_APPEND(arena, &abstraction->pattern, pattern);
    const uint64_t rank_count = assign_digits(abstraction, projector_task(projector));
    if (rank_count <= FEW_RANKS + most * RANKS_PER_TRANSITION)
        abstraction->number_plus_one = ARENA_ARRAY(arena, Index, rank_count);
    if (rank_count == 0 || !build(abstraction, scratch, projector, goal, most, budget)) {
        arena_destroy(arena);
        return NULL;
    }
    arena_destroy(scratch);
    return abstraction;
}
