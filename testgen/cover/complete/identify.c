/* Identifying a node is a weighted set cover: its state's separators cover the peers that it is not
 * yet apart from. The first separator may continue a test that ends at the node, and so is much
 * cheaper than the others. Each is tried in that place, and the rest is chosen greedily. */
#include "testgen/cover/complete/identify.h"

#include <math.h>
#include <string.h>

#define WHIM_WEIGHT 0.5 /* in inputs */

typedef struct {
    const Separator *separator;
    EvidencePrice price;
} Offer;

typedef struct {
    const Identifier *identifier;
    const Separation *own;
    Index state;
    size_t words;
    BitWord *rivals, *open;
    VEC(Offer) offers;
    double least_later;
    IndexVec tried, best; /* of offers */
    double best_price;
} Cover;

static size_t common_count(const Cover *cover, const BitWord *a, const BitWord *b)
{
    size_t count = 0;
    for (size_t i = 0; i < cover->words; i++)
        count += (size_t)__builtin_popcountll(a[i] & b[i]);
    return count;
}

static double whim_for(const Identifier *identifier, const Separator *separator)
{
    uint64_t hash = identifier->whim;
    for (size_t i = 0; i < separator->inputs.count; i++)
        hash = hash_mix(hash, separator->inputs.items[i]);
    return WHIM_WEIGHT * (double)(hash % UINT16_MAX) / UINT16_MAX;
}

static void gather_offers(Cover *cover, const EvidenceNode *node)
{
    for (size_t i = 0; i < cover->own->pool.count; i++) {
        const Separator *separator = &cover->own->pool.items[i];
        if (common_count(cover, separator->separated, cover->rivals) == 0)
            continue;
        EvidencePrice price = evidence_price(cover->identifier->evidence, node,
                                             separator->inputs.items, separator->inputs.count);
        const double whim = whim_for(cover->identifier, separator);
        price = (EvidencePrice){price.first + whim, price.later + whim};
        VEC_PUSH(cover->identifier->scratch, &cover->offers, (Offer){separator, price});
        cover->least_later = fmin(cover->least_later, price.later);
    }
}

/* False if no rival is left open. */
static bool take(Cover *cover, Index offer)
{
    VEC_PUSH(cover->identifier->scratch, &cover->tried, offer);
    for (size_t i = 0; i < cover->words; i++)
        cover->open[i] &= ~cover->offers.items[offer].separator->separated[i];
    return common_count(cover, cover->open, cover->open) > 0;
}

static Index best_bargain(const Cover *cover)
{
    Index best = NO_INDEX;
    double least = INFINITY;
    for (Index i = 0; i < cover->offers.count; i++) {
        const Offer *offer = &cover->offers.items[i];
        const size_t gain = common_count(cover, offer->separator->separated, cover->open);
        if (gain > 0 && offer->price.later / (double)gain < least) {
            least = offer->price.later / (double)gain;
            best = i;
        }
    }
    budget_spend(cover->identifier->evidence->budget, 2 * cover->offers.count * cover->words);
    return best;
}

/* What the basis lacks for the separators that are being tried to work against one rival. */
static double price_at_basis(const Cover *cover, size_t rank)
{
    const Evidence *evidence = cover->identifier->evidence;
    const Index rival = cover->own->peers->items[rank];
    double least = INFINITY;
    for (size_t i = 0; i < cover->tried.count && least > 0; i++) {
        const Separator *separator = cover->offers.items[cover->tried.items[i]].separator;
        if (!bits_has(separator->separated, rank))
            continue;
        const size_t length =
            separating_length(evidence->mealy, cover->state, rival, &separator->inputs);
        least = fmin(least, evidence_price(evidence, &evidence->basis[rival].node,
                                           separator->inputs.items, length)
                                .first);
    }
    return least;
}

static void try_first(Cover *cover, Index first)
{
    memcpy(cover->open, cover->rivals, cover->words * sizeof(BitWord));
    cover->tried.count = 0;
    double price = cover->offers.items[first].price.first;
    for (Index next = first; take(cover, next); price += cover->offers.items[next].price.later) {
        if (price + cover->least_later >= cover->best_price)
            return;
        next = best_bargain(cover);
    }
    for (size_t rank = 0; rank < cover->own->peers->count && price < cover->best_price; rank++)
        if (bits_has(cover->rivals, rank))
            price += cover->identifier->basis_share * price_at_basis(cover, rank);
    if (price < cover->best_price) {
        const IndexVec beaten = cover->best;
        cover->best = cover->tried;
        cover->tried = beaten;
        cover->best_price = price;
    }
}

static bool is_apart_from_basis(const Cover *cover, const EvidenceNode *node, size_t rank)
{
    const Evidence *evidence = cover->identifier->evidence;
    return evidence_apart(evidence, node, &evidence->basis[cover->own->peers->items[rank]].node);
}

/* Those that do it alone go first: they set a price that few others need be held against. */
static void choose(Cover *cover, size_t rival_count)
{
    for (int alone = 1; alone >= 0; alone--)
        for (Index i = 0; i < cover->offers.count; i++)
            if ((common_count(cover, cover->offers.items[i].separator->separated, cover->rivals) ==
                 rival_count) == alone)
                try_first(cover, i);
}

static void apply(const Cover *cover, EvidenceNode *node)
{
    Evidence *evidence = cover->identifier->evidence;
    for (size_t i = 0; i < cover->best.count; i++) {
        const IndexVec *inputs = &cover->offers.items[cover->best.items[i]].separator->inputs;
        evidence_add(evidence, node, inputs->items, inputs->count);
    }
    for (size_t rank = 0; rank < cover->own->peers->count; rank++)
        if (bits_has(cover->rivals, rank))
            set_apart(cover->identifier, node,
                      &evidence->basis[cover->own->peers->items[rank]].node);
}

void identify(const Identifier *identifier, EvidenceNode *node)
{
    const Separation *own = &identifier->evidence->separations[node->state];
    const size_t peer_count = own->peers->count;
    if (!node->is_identified && peer_count > 1) {
        arena_clear(identifier->scratch);
        Cover cover = {identifier,
                       own,
                       node->state,
                       bits_word_count(peer_count),
                       bits_new(identifier->scratch, peer_count),
                       bits_new(identifier->scratch, peer_count),
                       .least_later = INFINITY,
                       .best_price = INFINITY};
        for (size_t rank = 0; rank < peer_count; rank++)
            if (own->first_inputs[rank] != NO_INDEX && !is_apart_from_basis(&cover, node, rank))
                bits_add(cover.rivals, rank);
        gather_offers(&cover, node);
        choose(&cover, common_count(&cover, cover.rivals, cover.rivals));
        apply(&cover, node);
    }
    node->is_identified = true;
}

void set_apart(const Identifier *identifier, EvidenceNode *node, EvidenceNode *shared)
{
    Evidence *evidence = identifier->evidence;
    const Separation *all = evidence->separations;
    if (!are_separable(all, node->state, shared->state) || evidence_apart(evidence, node, shared))
        return;
    const Index states[] = {node->state, shared->state};
    IndexVec best = {0};
    double least = INFINITY;
    for (size_t side = 0; side < COUNT_OF(states); side++) {
        const Separation *own = &all[states[side]];
        for (const Separator *it = own->pool.items; it != own->pool.items + own->pool.count; it++) {
            if (!bits_has(it->separated, all[states[1 - side]].rank))
                continue;
            const size_t length =
                separating_length(evidence->mealy, states[0], states[1], &it->inputs);
            const double price =
                evidence_price(evidence, node, it->inputs.items, length).first +
                identifier->basis_share *
                    evidence_price(evidence, shared, it->inputs.items, length).first;
            if (price < least) {
                least = price;
                best = (IndexVec){it->inputs.items, length};
            }
        }
    }
    evidence_add(evidence, node, best.items, best.count);
    evidence_add(evidence, shared, best.items, best.count);
}
