/* LM-cut (Helmert and Domshlak). Each rule is supported by its dearest need under hmax. The goal
 * zone is what leads to the goal through supporters at no cost; every plan uses one of the rules
 * that enter it. The cheapest of them is counted, all their operators get that much cheaper, hmax
 * is brought up to date, and so on until the goal is free.
 *
 * The cut takes all rules that enter the zone, not only those that can be reached without crossing
 * it. That spares a walk over the whole task for each cut, and loses little. The rules of one
 * operator share its cost, which keeps the sum admissible with conditional effects. */
#include "search/heuristic/radix_heap.h"
#include "search/heuristic/relaxation.h"

#include <string.h>

typedef struct {
    uint32_t unmet;
    RelaxedCost cost;      /* what the cuts so far have left */
    Proposition supporter; /* NO_INDEX while the rule is unreached */
} Rule;

typedef struct {
    Heuristic base;
    Relaxation relaxation;
    const Rule *fresh_rules;
    const Index *first_sibling; /* the rules of an operator are consecutive */
    Rule *rules;
    RelaxedCost *costs; /* hmax of each proposition */
    RadixHeap heap;
    IndexVec zone, entering, cut;
    bool *is_in_zone;
    bool *is_in_cut; /* of the first rule of an operator */
    size_t steps;
} LandmarkCut;

static inline void offer(LandmarkCut *lm, Index rule, RelaxedCost cost)
{
    FOR_LIST (gift, &lm->relaxation.gives, rule)
        if (cost < lm->costs[*gift]) {
            lm->costs[*gift] = cost;
            radix_heap_push(&lm->heap, cost, *gift);
        }
}

static void compute_hmax(LandmarkCut *lm, const StateView *state)
{
    const Lists needed_by = lm->relaxation.needed_by;
    Rule *rules = lm->rules;
    memcpy(rules, lm->fresh_rules, lm->relaxation.rule_count * sizeof *rules);
    memset(lm->costs, 0xFF, lm->relaxation.proposition_count * sizeof *lm->costs);
    radix_heap_reset(&lm->heap);
    for (size_t v = 0; v <= state->task->variable_count; v++) {
        const Proposition given =
            v < state->task->variable_count ? state->facts[v] : lm->relaxation.always;
        lm->costs[given] = 0;
        radix_heap_push(&lm->heap, 0, given);
    }
    size_t steps = lm->relaxation.rule_count / 4;
    for (HeapEntry next; radix_heap_pop(&lm->heap, &next);) {
        if (next.key > lm->costs[next.item])
            continue;
        steps += 4 + lists_length(&needed_by, next.item);
        FOR_LIST (r, &needed_by, next.item)
            if (--rules[*r].unmet == 0) {
                rules[*r].supporter = next.item;
                offer(lm, *r, relaxed_add(next.key, rules[*r].cost));
                steps += 2;
            }
    }
    lm->steps += steps;
}

/* Chooses the supporter afresh, and passes on what the rule now costs. */
static inline void support(LandmarkCut *lm, Index r)
{
    Rule *rule = &lm->rules[r];
    Proposition supporter = rule->supporter;
    RelaxedCost dearest = lm->costs[supporter];
    FOR_LIST (need, &lm->relaxation.needs, r) {
        const RelaxedCost cost = lm->costs[*need];
        supporter = cost > dearest ? *need : supporter;
        dearest = MAX(cost, dearest);
    }
    rule->supporter = supporter;
    offer(lm, r, relaxed_add(dearest, rule->cost));
    lm->steps += 3 + lists_length(&lm->relaxation.needs, r);
}

static void update_hmax(LandmarkCut *lm)
{
    const Lists needed_by = lm->relaxation.needed_by;
    for (HeapEntry next; radix_heap_pop(&lm->heap, &next);) {
        if (next.key > lm->costs[next.item])
            continue;
        lm->steps += 4 + lists_length(&needed_by, next.item);
        FOR_LIST (r, &needed_by, next.item)
            if (lm->rules[*r].supporter == next.item)
                support(lm, *r);
    }
}

static void add_to_zone(LandmarkCut *lm, Proposition proposition)
{
    if (lm->is_in_zone[proposition])
        return;
    lm->is_in_zone[proposition] = true;
    lm->zone.items[lm->zone.count++] = proposition;
}

/* Also lists the rules that give something in it at a cost, some of them more than once. */
static void mark_goal_zone(LandmarkCut *lm)
{
    lm->entering.count = 0;
    add_to_zone(lm, lm->relaxation.goal);
    for (size_t i = 0; i < lm->zone.count; i++) {
        const Proposition member = lm->zone.items[i];
        lm->steps += 4 + 2 * (size_t)lists_length(&lm->relaxation.given_by, member);
        FOR_LIST (r, &lm->relaxation.given_by, member) {
            const Rule *rule = &lm->rules[*r];
            if (rule->supporter == NO_INDEX)
                continue;
            if (rule->cost == 0)
                add_to_zone(lm, rule->supporter);
            else
                lm->entering.items[lm->entering.count++] = *r;
        }
    }
}

/* The cut names each operator by its first rule. Returns the least of their costs. */
static RelaxedCost find_cut(LandmarkCut *lm)
{
    mark_goal_zone(lm);
    RelaxedCost least = RELAXED_MOST;
    for (size_t i = 0; i < lm->entering.count; i++) {
        const Rule *rule = &lm->rules[lm->entering.items[i]];
        const Index first = lm->first_sibling[lm->entering.items[i]];
        if (lm->is_in_zone[rule->supporter] || lm->is_in_cut[first])
            continue;
        lm->is_in_cut[first] = true;
        lm->cut.items[lm->cut.count++] = first;
        least = MIN(rule->cost, least);
    }
    while (lm->zone.count > 0)
        lm->is_in_zone[VEC_POP(&lm->zone)] = false;
    return least;
}

static void discount_cut(LandmarkCut *lm, RelaxedCost discount)
{
    radix_heap_reset(&lm->heap);
    while (lm->cut.count > 0) {
        const Index first = VEC_POP(&lm->cut);
        lm->is_in_cut[first] = false;
        for (Index r = first; lm->first_sibling[r] == first; r++) {
            lm->rules[r].cost -= discount;
            if (lm->rules[r].supporter != NO_INDEX)
                support(lm, r);
        }
    }
}

static Cost estimate(Heuristic *self, StateView *state)
{
    LandmarkCut *lm = (LandmarkCut *)self;
    const RelaxedCost *goal_cost = &lm->costs[lm->relaxation.goal];
    lm->steps = 0;
    compute_hmax(lm, state);
    const Cost hmax = *goal_cost == RELAXED_UNREACHED ? COST_INFINITE : *goal_cost;
    Cost sum = 0;
    while (hmax != COST_INFINITE && *goal_cost > 0) {
        const RelaxedCost least = find_cut(lm);
        sum += least;
        discount_cut(lm, least);
        update_hmax(lm);
    }
    state->work += lm->steps / 6;
    /* Shared costs can bring the sum below hmax. */
    return relaxed_to_real(MAX(sum, hmax), lm->relaxation.grain);
}

Heuristic *heuristic_lmcut(Arena *arena, const GroundTask *task, CostModel costs, Budget *budget)
{
    const Relaxation *relaxation = relaxation_new(arena, task, costs, budget);
    const size_t rule_count = relaxation->rule_count;
    Rule *fresh = ARENA_ARRAY(arena, Rule, rule_count);
    Index *first_sibling = ARENA_ARRAY(arena, Index, rule_count + 1);
    for (Index r = 0; r < rule_count; r++) {
        fresh[r] = (Rule){lists_length(&relaxation->needs, r), relaxation->costs[r], NO_INDEX};
        const bool follows = r > 0 && relaxation->owners[r - 1] == relaxation->owners[r];
        first_sibling[r] = follows ? first_sibling[r - 1] : r;
    }
    first_sibling[rule_count] = NO_INDEX;
    LandmarkCut *lm = ARENA_NEW(arena, LandmarkCut);
    *lm = (LandmarkCut){.base = {estimate},
                        .relaxation = *relaxation,
                        .fresh_rules = fresh,
                        .first_sibling = first_sibling,
                        .rules = ARENA_ARRAY(arena, Rule, rule_count),
                        .costs = ARENA_ARRAY(arena, RelaxedCost, relaxation->proposition_count),
                        .heap = {arena},
                        .is_in_zone = ARENA_ARRAY(arena, bool, relaxation->proposition_count),
                        .is_in_cut = ARENA_ARRAY(arena, bool, rule_count)};
    VEC_RESERVE(arena, &lm->zone, relaxation->proposition_count);
    VEC_RESERVE(arena, &lm->entering, relaxation->gives.starts[rule_count]);
    VEC_RESERVE(arena, &lm->cut, rule_count);
    return &lm->base;
}
