/* A breadth-first search over pairs of peers, backwards from those that one input separates. */
#include "testgen/cover/complete/separators.h"

#include "base/sort.h"

#include <string.h>

typedef struct {
    Index input, source;
} Arrival;

typedef VEC(Arrival) Arrivals;

typedef struct {
    Index a, b;
} StatePair;

typedef struct {
    Arena *scratch;
    const Mealy *mealy;
    Separation *all;
    VEC(StatePair) queue;
} PairSearch;

size_t separating_length(const Mealy *mealy, Index a, Index b, const IndexVec *inputs)
{
    for (size_t i = 0; i < inputs->count && a != b; i++) {
        const MealyEdge *of_a = mealy_edge(mealy, a, inputs->items[i]);
        const MealyEdge *of_b = mealy_edge(mealy, b, inputs->items[i]);
        if (!of_a || !of_b)
            return 0;
        if (mealy_edges_differ(mealy, of_a, of_b))
            return i + 1;
        a = of_a->target;
        b = of_b->target;
    }
    return 0;
}

static Separation *group_by_look(Arena *arena, const Mealy *mealy, Budget *budget)
{
    size_t look_count = 0;
    for (size_t i = 0; i < mealy->count; i++)
        look_count = mealy->items[i].look < look_count ? look_count : mealy->items[i].look + 1;
    IndexVec *groups = ARENA_ARRAY(arena, IndexVec, look_count);
    Separation *all = ARENA_ARRAY(arena, Separation, mealy->count);
    size_t pair_count = 0;
    for (Index i = 0; i < mealy->count; i++) {
        IndexVec *peers = &groups[mealy->items[i].look];
        all[i] = (Separation){peers, (Index)peers->count};
        pair_count += 2 * peers->count + 1;
        VEC_PUSH(arena, peers, i);
    }
    if (!budget_has_room(budget, pair_count * (sizeof(Index) + sizeof(StatePair))) ||
        !budget_spend(budget, pair_count))
        return NULL;
    for (size_t i = 0; i < mealy->count; i++) {
        all[i].first_inputs = ARENA_ARRAY(arena, Index, all[i].peers->count);
        memset(all[i].first_inputs, 0xFF, all[i].peers->count * sizeof(Index));
    }
    return all;
}

static void settle(PairSearch *search, Index a, Index b, Index input)
{
    Separation *all = search->all;
    if (a == b || are_separable(all, a, b))
        return;
    all[a].first_inputs[all[b].rank] = all[b].first_inputs[all[a].rank] = input;
    VEC_PUSH(search->scratch, &search->queue, (StatePair){a, b});
}

static void settle_at_once(PairSearch *search, Index a, Index b)
{
    const MealyState *state = &search->mealy->items[a];
    for (size_t i = 0; i < state->edges.count && !are_separable(search->all, a, b); i++) {
        const MealyEdge *own = &state->edges.items[i];
        const MealyEdge *other = mealy_edge(search->mealy, b, own->input);
        if (other && mealy_edges_differ(search->mealy, own, other))
            settle(search, a, b, own->input);
    }
}

static int compare_inputs(const void *a, const void *b, const void *context)
{
    (void)context;
    return COMPARE(((const Arrival *)a)->input, ((const Arrival *)b)->input);
}

/* For each state, ascending by input. */
static const Arrivals *find_arrivals(Arena *arena, const Mealy *mealy)
{
    Arrivals *arrivals = ARENA_ARRAY(arena, Arrivals, mealy->count);
    for (Index i = 0; i < mealy->count; i++) {
        for (size_t k = 0; k < mealy->items[i].edges.count; k++) {
            const MealyEdge *edge = &mealy->items[i].edges.items[k];
            VEC_PUSH(arena, &arrivals[edge->target], (Arrival){edge->input, i});
        }
    }
    for (size_t i = 0; i < mealy->count; i++)
        VEC_SORT(arena, &arrivals[i], compare_inputs, NULL);
    return arrivals;
}

/* Returns the work. */
static size_t settle_sources(PairSearch *search, const Arrivals *at_a, const Arrivals *at_b)
{
    size_t work = at_a->count + at_b->count;
    for (size_t i = 0, first = 0; i < at_a->count; i++) {
        const Arrival own = at_a->items[i];
        while (first < at_b->count && at_b->items[first].input < own.input)
            first++;
        for (size_t k = first; k < at_b->count && at_b->items[k].input == own.input; k++, work++)
            settle(search, own.source, at_b->items[k].source, own.input);
    }
    return work;
}

Separation *separations_find(Arena *arena, const Mealy *mealy, Budget *budget)
{
    Separation *all = group_by_look(arena, mealy, budget);
    if (!all)
        return NULL;
    PairSearch search = {arena_new(arena), mealy, all};
    for (Index a = 0;
         a < mealy->count && budget_spend(budget, all[a].rank * mealy->items[a].edges.count); a++)
        for (size_t rank = 0; rank < all[a].rank; rank++)
            settle_at_once(&search, a, all[a].peers->items[rank]);
    const Arrivals *arrivals = find_arrivals(search.scratch, mealy);
    for (size_t i = 0; i < search.queue.count && budget->reached == LIMIT_NONE; i++) {
        const StatePair pair = search.queue.items[i];
        budget_spend(budget, settle_sources(&search, &arrivals[pair.a], &arrivals[pair.b]));
    }
    arena_destroy(search.scratch);
    return budget->reached == LIMIT_NONE ? all : NULL;
}
