/* A beam search for sequences that separate a state from as many of its peers as one can. A peer is
 * lost to a sequence that leads it to the same state without a difference, or that it does not
 * accept. The shortest separators of single peers then fill the gaps. */
#include "testgen/cover/complete/separators.h"

#include "base/intern.h"
#include "base/sort.h"
#include "base/text.h"
#include "base/tunables.h"

#include <string.h>

enum { LONGEST = 16, WIDEST_BEAM = 200, MOST_OF_ONE_LENGTH = 40, FEW_PEERS = 100 };

/* Where a sequence leads. */
typedef struct {
    IndexVec inputs;
    Index *states;      /* by the rank of a peer; NO_INDEX once it is separated or lost */
    BitWord *separated; /* likewise */
    size_t separated_count, lost_count;
    bool gains; /* the last input separated some peer */
} Probe;

typedef VEC(Probe) Probes;

typedef struct {
    Arena *arena, *scratch;
    const Mealy *mealy;
    Separation *own;
    size_t peer_count;
    Interner seen; /* what probes came to */
    Budget *budget;
} PoolSearch;

static Probe extend(const PoolSearch *search, const Probe *before, const MealyEdge *edge)
{
    Arena *scratch = search->scratch;
    Probe probe = *before;
    probe.states = ARENA_COPY(scratch, Index, before->states, search->peer_count);
    probe.separated =
        ARENA_COPY(scratch, BitWord, before->separated, bits_word_count(search->peer_count));
    VEC_DETACH(scratch, &probe.inputs);
    VEC_PUSH(scratch, &probe.inputs, edge->input);
    for (size_t rank = 0; rank < search->peer_count; rank++) {
        if (rank == search->own->rank || probe.states[rank] == NO_INDEX)
            continue;
        const MealyEdge *other = mealy_edge(search->mealy, probe.states[rank], edge->input);
        const bool differs = other && mealy_edges_differ(search->mealy, edge, other);
        const bool is_lost = !differs && (!other || other->target == edge->target);
        probe.states[rank] = differs || is_lost ? NO_INDEX : other->target;
        probe.lost_count += is_lost;
        probe.separated_count += differs;
        if (differs)
            bits_add(probe.separated, rank);
    }
    probe.states[search->own->rank] = edge->target;
    probe.gains = probe.separated_count > before->separated_count;
    return probe;
}

static bool is_new(PoolSearch *search, const Probe *probe)
{
    Text key = text_new(search->scratch);
    text_add_bytes(&key, (const char *)probe->states, search->peer_count * sizeof(Index));
    text_add_bytes(&key, (const char *)probe->separated,
                   bits_word_count(search->peer_count) * sizeof(BitWord));
    return intern_bytes(search->scratch, &search->seen, key.bytes, key.length).is_new;
}

/* Whether a shorter one in the pool separates as much. */
static bool is_dominated(const PoolSearch *search, const IndexVec *inputs, const BitWord *separated)
{
    const size_t words = bits_word_count(search->peer_count);
    for (size_t i = 0; i < search->own->pool.count; i++) {
        const Separator *other = &search->own->pool.items[i];
        bool has_all = other->inputs.count < inputs->count;
        for (size_t k = 0; has_all && k < words; k++)
            has_all = (separated[k] & ~other->separated[k]) == 0;
        if (has_all)
            return true;
    }
    return false;
}

static void keep(PoolSearch *search, IndexVec inputs, const BitWord *separated)
{
    VEC_DETACH(search->arena, &inputs);
    VEC_PUSH(search->arena, &search->own->pool,
             (Separator){inputs, ARENA_COPY(search->arena, BitWord, separated,
                                            bits_word_count(search->peer_count))});
}

static int most_separated_first(const void *a, const void *b, const void *context)
{
    (void)context;
    return COMPARE(((const Probe *)b)->separated_count, ((const Probe *)a)->separated_count);
}

static int fewest_lost_first(const void *a, const void *b, const void *context)
{
    (void)context;
    return COMPARE(((const Probe *)a)->lost_count, ((const Probe *)b)->lost_count);
}

static Probes next_beam(PoolSearch *search, const Probes *beam, size_t width)
{
    Probes all = {0};
    for (const Probe *probe = beam->items; probe != beam->items + beam->count; probe++) {
        const MealyState *state = &search->mealy->items[probe->states[search->own->rank]];
        for (size_t i = 0;
             i < state->edges.count && budget_spend(search->budget, search->peer_count); i++) {
            const Probe longer = extend(search, probe, &state->edges.items[i]);
            if (longer.inputs.count == 1 || is_new(search, &longer))
                VEC_PUSH(search->scratch, &all, longer);
        }
    }
    VEC_SORT(search->scratch, &all, most_separated_first, NULL);
    Probes open = {0};
    for (size_t i = 0, kept = 0; i < all.count; i++) {
        const Probe *probe = &all.items[i];
        if (probe->gains && kept < MOST_OF_ONE_LENGTH &&
            !is_dominated(search, &probe->inputs, probe->separated)) {
            keep(search, probe->inputs, probe->separated);
            kept++;
        }
        if (probe->separated_count + probe->lost_count + 1 < search->peer_count)
            VEC_PUSH(search->scratch, &open, *probe);
    }
    VEC_SORT(search->scratch, &open, fewest_lost_first, NULL);
    open.count = MIN(open.count, width);
    return open;
}

static void search_beam(PoolSearch *search, size_t width)
{
    Probes beam = {0};
    VEC_PUSH(search->scratch, &beam,
             (Probe){.states = search->own->peers->items,
                     .separated = bits_new(search->scratch, search->peer_count)});
    for (size_t length = 1; length <= LONGEST && beam.count > 0; length++)
        beam = next_beam(search, &beam, width);
}

static IndexVec shortest_separator(const PoolSearch *search, const Separation *all, Index a,
                                   Index b)
{
    IndexVec inputs = {0};
    for (;;) {
        const Index input = all[a].first_inputs[all[b].rank];
        const MealyEdge *of_a = mealy_edge(search->mealy, a, input);
        const MealyEdge *of_b = mealy_edge(search->mealy, b, input);
        VEC_PUSH(search->scratch, &inputs, input);
        if (mealy_edges_differ(search->mealy, of_a, of_b))
            return inputs;
        a = of_a->target;
        b = of_b->target;
    }
}

static bool has_separator(const Separation *own, size_t rank, size_t longest)
{
    for (size_t i = 0; i < own->pool.count; i++)
        if (bits_has(own->pool.items[i].separated, rank) &&
            own->pool.items[i].inputs.count <= longest)
            return true;
    return false;
}

static void fill_gaps(PoolSearch *search, const Separation *all, Index state)
{
    const IndexVec *peers = search->own->peers;
    for (size_t rank = peers->count;
         rank-- > 0 && budget_spend(search->budget, search->own->pool.count);) {
        if (search->own->first_inputs[rank] == NO_INDEX ||
            (peers->count > FEW_PEERS && has_separator(search->own, rank, SIZE_MAX)))
            continue;
        const IndexVec inputs = shortest_separator(search, all, state, peers->items[rank]);
        if (has_separator(search->own, rank, inputs.count))
            continue;
        BitWord *separated = bits_new(search->scratch, peers->count);
        for (size_t other = 0; other < peers->count && budget_spend(search->budget, inputs.count);
             other++)
            if (separating_length(search->mealy, state, peers->items[other], &inputs) > 0)
                bits_add(separated, other);
        keep(search, inputs, separated);
    }
}

bool separations_fill_pools(Arena *arena, const Mealy *mealy, Separation *all, Budget *budget)
{
    uint64_t work_of_one_probe = 1;
    for (size_t i = 0; i < mealy->count; i++)
        work_of_one_probe += LONGEST * mealy->items[i].edges.count * all[i].peers->count;
    const uint64_t affordable = 1 + WORK_SEPARATOR_POOLS / work_of_one_probe;
    Arena *scratch = arena_new(arena);
    for (Index i = 0; i < mealy->count && budget_check(budget); i++, arena_clear(scratch)) {
        PoolSearch search = {arena, scratch, mealy, &all[i], all[i].peers->count, .budget = budget};
        if (search.peer_count == 1)
            continue;
        search_beam(&search, MIN(affordable, WIDEST_BEAM));
        fill_gaps(&search, all, i);
    }
    arena_destroy(scratch);
    return budget_check(budget);
}
