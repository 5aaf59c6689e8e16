/* Width-based search (Lipovetzky and Geffner): breadth first, but only through states that show a
 * fact, or on a second pass a pair of facts, that no state before has shown. That leads deep into a
 * model that is far too large to exhaust. It proves nothing.
 *
 * A fact is the value of a variable's cell, or what an object looks like: its class and attributes,
 * then those of its neighbours too, as in colour refinement, and how many look like that. */
#include "testgen/reach/engine.h"

#include "base/bits.h"
#include "base/hash.h"
#include "base/sort.h"
#include "base/tunables.h"
#include "frontend/model/pack.h"

enum { FILTER_BITS = 1 << 25, WORK_PER_FACT = 20, MOST_FACTS_IN_PAIRS = 200 };

typedef VEC(uint64_t) Facts;

typedef struct {
    Index parent;
    Call call;
    const void *cells; /* packed */
} Novel;

typedef struct {
    size_t width;  /* 1 or 2: how many facts at once */
    size_t radius; /* how many links away an object's looks reach */
} Pass;

static const Pass passes[] = {{1, 0}, {1, 1}, {2, 0}, {1, 2}, {2, 1}, {1, 4}, {2, 2}};

typedef struct {
    Round *round;
    const Model *model;
    Pass pass;
    Arena *arena, *scratch;
    Budget *budget;
    BitWord *seen; /* by hash; a collision only loses a state */
    VEC(Novel) states;
    Text packed;
} WidthSearch;

static uint64_t hash_data(WidthSearch *search, uint64_t hash, Value value)
{
    text_truncate(&search->packed, 0);
    pack_values(&search->packed, &value, 1);
    return hash_mix(hash, hash_bytes(search->packed.bytes, search->packed.length));
}

static Value field_value(const Model *model, State state, Index slot, size_t at)
{
    return state.cells[cell_of_slot(model, slot) + 1 + at];
}

static bool is_link(const Model *model, Index slot, size_t at)
{
    return field_is_link(&model->fields.items[slot_class(model, slot)->fields.items[at]]);
}

static uint64_t *first_colours(WidthSearch *search, State state)
{
    const Model *model = search->model;
    uint64_t *colours = ARENA_ARRAY(search->scratch, uint64_t, model->slot_classes.count);
    for (Index slot = 0; slot < model->slot_classes.count; slot++) {
        colours[slot] = model->slot_classes.items[slot];
        if (!slot_is_live(model, state, slot))
            continue;
        for (size_t i = 0; i < slot_class(model, slot)->fields.count; i++)
            if (!is_link(model, slot, i))
                colours[slot] =
                    hash_data(search, colours[slot], field_value(model, state, slot, i));
    }
    return colours;
}

static uint64_t *refine(WidthSearch *search, State state, const uint64_t *colours)
{
    const Model *model = search->model;
    uint64_t *next = ARENA_COPY(search->scratch, uint64_t, colours, model->slot_classes.count);
    for (Index slot = 0; slot < model->slot_classes.count; slot++) {
        for (size_t i = 0; i < slot_class(model, slot)->fields.count; i++) {
            const Value link = field_value(model, state, slot, i);
            const bool is_set = link.kind == VALUE_SEQUENCE && is_link(model, slot, i);
            const size_t count = is_set ? link.sequence->count : link.kind == VALUE_OBJECT;
            for (size_t k = 0; k < count; k++) {
                const int64_t to = is_set ? link.sequence->items[k].integer : link.integer;
                next[slot] += hash_mix(2 * i, colours[to]);
                next[to] += hash_mix(2 * i + 1, colours[slot]);
            }
        }
    }
    return next;
}

/* Whole collections would all be new, so each counts as its length and its first and last items. */
static void add_facts_of_cell(WidthSearch *search, size_t cell, Value value, Facts *facts)
{
    if (value.kind != VALUE_SEQUENCE && value.kind != VALUE_MAP) {
        VEC_PUSH(search->scratch, facts, hash_data(search, cell, value));
        return;
    }
    const Sequence *items = value.sequence;
    VEC_PUSH(search->scratch, facts, hash_mix(cell, items->count));
    for (size_t end = 0; end < 2 && items->count > 0; end++)
        VEC_PUSH(search->scratch, facts,
                 hash_data(search, hash_mix(end, cell), items->items[end * (items->count - 1)]));
    for (size_t i = 0; value.kind == VALUE_MAP && i < items->count; i++)
        add_facts_of_cell(search, hash_data(search, cell, items->items[i]), items->values[i],
                          facts);
}

static Facts facts_of(WidthSearch *search, State state)
{
    const Model *model = search->model;
    const uint64_t *colours = first_colours(search, state);
    for (size_t i = 0; i < search->pass.radius; i++)
        colours = refine(search, state, colours);
    Facts facts = {0};
    for (Index slot = 0; slot < model->slot_classes.count; slot++)
        if (slot_is_live(model, state, slot))
            VEC_PUSH(search->scratch, &facts, colours[slot]);
    VEC_SORT(search->scratch, &facts, sort_compare_uint64, NULL);
    for (size_t i = 0, first = 0; i < facts.count; i++) {
        if (facts.items[i] != facts.items[first])
            first = i;
        else if (i > first)
            facts.items[i] = hash_mix(facts.items[i], i - first);
    }
    const size_t slots =
        model->slot_classes.count > 0 ? cell_of_slot(model, 0) : model->machine_cell;
    for (size_t cell = 0; cell < model->cell_count; cell++)
        if (cell < slots)
            add_facts_of_cell(search, cell, state.cells[cell], &facts);
        else if (cell >= model->machine_cell)
            VEC_PUSH(search->scratch, &facts, hash_data(search, cell, state.cells[cell]));
    return facts;
}

static bool is_new(WidthSearch *search, uint64_t fact, uint64_t other)
{
    const size_t bit = hash_mix(fact ^ other, fact + other) % FILTER_BITS;
    const bool was_seen = bits_has(search->seen, bit);
    bits_add(search->seen, bit);
    return !was_seen;
}

static void keep_if_novel(WidthSearch *search, Index parent, const Call *call, State state)
{
    const Facts facts = facts_of(search, state);
    const bool in_pairs = search->pass.width == 2 && facts.count <= MOST_FACTS_IN_PAIRS;
    bool is_novel = !call;
    for (size_t i = 0; i < facts.count; i++)
        for (size_t k = in_pairs ? 0 : i; k <= i; k++)
            is_novel |= is_new(search, facts.items[i], facts.items[k]);
    budget_spend(search->budget, facts.count * (WORK_PER_FACT + (in_pairs ? facts.count : 0)));
    if (!is_novel)
        return;
    Text *packed = &search->packed;
    text_truncate(packed, 0);
    pack_values(packed, state.cells, search->model->cell_count);
    VEC_PUSH(search->arena, &search->states,
             (Novel){parent, call ? call_copy(search->arena, search->model, call) : (Call){0},
                     arena_copy(search->arena, packed->bytes, packed->length, 1)});
}

static Calls path_to(const WidthSearch *search, Index at)
{
    size_t length = 0;
    for (Index i = at; i != 0; i = search->states.items[i].parent)
        length++;
    const Calls path = {ARENA_ARRAY(search->scratch, Call, length), length, length};
    for (; at != 0; at = search->states.items[at].parent)
        path.items[--length] = search->states.items[at].call;
    return path;
}

static bool try_goals(WidthSearch *search, Index at, State state, const Steps *steps)
{
    Round *round = search->round;
    Interpreter *interp = round->reach->interp;
    size_t left = 0;
    for (size_t i = 0; i < round->open.count; i++) {
        Query *query = round->open.items[i];
        Step step;
        if (!interp_meets_among(interp, search->scratch, state, steps, query->goal, &step)) {
            round->open.items[left++] = query;
            continue;
        }
        const Calls path = path_to(search, at);
        if (query_offer(round, query, &path, &step.call) == OFFER_FAILED)
            return false;
    }
    round->open.count = left;
    budget_spend(search->budget, left + interp_take_work(interp));
    return true;
}

static bool expand(WidthSearch *search, Index at)
{
    const Model *model = search->model;
    const State state = {ARENA_ARRAY(search->scratch, Value, model->cell_count)};
    unpack_values(model->store, search->states.items[at].cells, state.cells, model->cell_count);
    Steps steps = {0};
    if (!interp_enabled_steps(search->round->reach->interp, search->scratch, state, search->budget,
                              &steps))
        return true;
    for (const Step *step = steps.items; step != steps.items + steps.count; step++)
        if (step->outcome.kind == OUTCOME_TAKEN && step->outcome.state.cells != state.cells)
            keep_if_novel(search, at, &step->call, step->outcome.state);
    return try_goals(search, at, state, &steps);
}

static bool run_pass(Round *round, Pass pass, Budget *budget)
{
    Arena *arena = arena_new(round->arena);
    WidthSearch search = {round,
                          round->reach->model,
                          pass,
                          arena,
                          arena_new(arena),
                          budget,
                          bits_new(arena, FILTER_BITS),
                          .packed = text_new(arena)};
    keep_if_novel(&search, 0, NULL, round->reach->start);
    bool ok = true;
    for (Index at = 0;
         ok && at < search.states.count && round->open.count > 0 && budget_spend(budget, 1);
         at++, arena_clear(search.scratch))
        ok = expand(&search, at);
    arena_destroy(arena);
    return ok;
}

bool explore_by_novelty(Round *round)
{
    const Reach *reach = round->reach;
    if (reach->has_small_pools)
        return true;
    for (size_t i = 0; i < round->open.count; i++)
        round->open.items[i]->was_searched_by_novelty = true;
    Budget part = round_budget(round, WORK_NOVELTY);
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(passes) && round->open.count > 0 && budget_check(&part);
         i++)
        if (passes[i].radius == 0 || reach->model->classes.count > 0)
            ok = run_pass(round, passes[i], &part);
    budget_settle(round->budget, &part);
    return ok;
}
