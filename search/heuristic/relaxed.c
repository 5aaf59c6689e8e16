/* hmax, hadd and FF. All three reach the propositions of the relaxed task cheapest first; a rule
 * costs the dearest of its needs for hmax and their sum for hadd. FF then walks back from the goal
 * along the rules that hadd found best, and counts each operator once. */
#include "base/random.h"
#include "search/heuristic/radix_heap.h"
#include "search/heuristic/relaxation.h"

#include <string.h>

typedef struct {
    uint32_t unmet;
    RelaxedCost cost; /* its own, and for hadd that of the needs met so far */
} RuleProgress;

typedef struct {
    Heuristic base;
    const Relaxation *relaxation;
    const RuleProgress *fresh_rules;
    RuleProgress *rules;
    RelaxedCost *costs; /* of each proposition */
    Index *best_rule;
    RadixHeap heap;
    Index *variables; /* in the order in which their facts are given, which settles ties */
    Random random;

    IndexVec wanted; /* the propositions of the relaxed plan */
    bool *is_wanted;
    uint64_t *counted_in; /* for each operator, the last relaxed plan that had it */
    uint64_t plan_count;
} Exploration;

static void reach(Exploration *e, Proposition proposition, RelaxedCost cost, Index rule)
{
    if (cost >= e->costs[proposition])
        return;
    e->costs[proposition] = cost;
    e->best_rule[proposition] = rule;
    radix_heap_push(&e->heap, cost, proposition);
}

static void start_from(Exploration *e, const StateView *state)
{
    const Relaxation *relaxation = e->relaxation;
    memcpy(e->rules, e->fresh_rules, relaxation->rule_count * sizeof *e->rules);
    memset(e->costs, 0xFF, relaxation->proposition_count * sizeof *e->costs);
    radix_heap_reset(&e->heap);
    reach(e, relaxation->always, 0, NO_INDEX);
    for (size_t v = 0; v < state->task->variable_count; v++)
        reach(e, state->facts[e->variables[v]], 0, NO_INDEX);
}

static inline Cost explore(Exploration *e, StateView *state, bool sums)
{
    const Relaxation relaxation = *e->relaxation;
    RuleProgress *rules = e->rules;
    size_t steps = relaxation.rule_count / 8;
    start_from(e, state);
    for (HeapEntry next; radix_heap_pop(&e->heap, &next) && next.item != relaxation.goal;) {
        if (next.key > e->costs[next.item])
            continue;
        steps += 4 + lists_length(&relaxation.needed_by, next.item);
        FOR_LIST (rule, &relaxation.needed_by, next.item) {
            RuleProgress *progress = &rules[*rule];
            if (sums)
                progress->cost = relaxed_add(progress->cost, next.key);
            if (--progress->unmet > 0)
                continue;
            const RelaxedCost cost = sums ? progress->cost : relaxed_add(progress->cost, next.key);
            FOR_LIST (gift, &relaxation.gives, *rule)
                reach(e, *gift, cost, *rule);
            steps += 2;
        }
    }
    state->work += steps / 4;
    const RelaxedCost cost = e->costs[relaxation.goal];
    return cost == RELAXED_UNREACHED ? COST_INFINITE : relaxed_to_real(cost, relaxation.grain);
}

static void want(Exploration *e, Proposition proposition)
{
    if (e->is_wanted[proposition] || e->best_rule[proposition] == NO_INDEX)
        return;
    e->is_wanted[proposition] = true;
    e->wanted.items[e->wanted.count++] = proposition;
}

/* Makes its operators the preferred ones, and returns its cost. */
static Cost extract_relaxed_plan(Exploration *e, StateView *state)
{
    const Relaxation *relaxation = e->relaxation;
    Cost cost = 0;
    e->plan_count++;
    want(e, relaxation->goal);
    for (size_t i = 0; i < e->wanted.count; i++) {
        const Index rule = e->best_rule[e->wanted.items[i]], owner = relaxation->owners[rule];
        FOR_LIST (need, &relaxation->needs, rule)
            want(e, *need);
        if (owner == NO_INDEX || e->counted_in[owner] == e->plan_count)
            continue;
        e->counted_in[owner] = e->plan_count;
        e->base.preferred.items[e->base.preferred.count++] = owner;
        cost += relaxation->costs[rule];
    }
    state->work += 2 * e->wanted.count;
    while (e->wanted.count > 0)
        e->is_wanted[VEC_POP(&e->wanted)] = false;
    return relaxed_to_real(cost, relaxation->grain);
}

static Cost estimate_max(Heuristic *self, StateView *state)
{
    return explore((Exploration *)self, state, false);
}

static Cost estimate_ff(Heuristic *self, StateView *state)
{
    Exploration *e = (Exploration *)self;
    self->preferred.count = 0;
    return explore(e, state, true) == COST_INFINITE ? COST_INFINITE
                                                    : extract_relaxed_plan(e, state);
}

static Cost estimate_ff_afresh(Heuristic *self, StateView *state)
{
    Exploration *e = (Exploration *)self;
    random_shuffle(&e->random, e->variables, state->task->variable_count);
    state->work += state->task->variable_count / 2;
    return estimate_ff(self, state);
}

static Cost estimate_add(Heuristic *self, StateView *state)
{
    const Exploration *e = (Exploration *)self;
    return estimate_ff(self, state) == COST_INFINITE
               ? COST_INFINITE
               : relaxed_to_real(e->costs[e->relaxation->goal], e->relaxation->grain);
}

static Heuristic *exploration_new(Arena *arena, const GroundTask *task,
                                  const Relaxation *relaxation, Heuristic base)
{
    RuleProgress *fresh = ARENA_ARRAY(arena, RuleProgress, relaxation->rule_count);
    for (size_t rule = 0; rule < relaxation->rule_count; rule++)
        fresh[rule] =
            (RuleProgress){lists_length(&relaxation->needs, rule), relaxation->costs[rule]};
    Exploration *e = ARENA_NEW(arena, Exploration);
    *e = (Exploration){.base = base,
                       .relaxation = relaxation,
                       .fresh_rules = fresh,
                       .rules = ARENA_ARRAY(arena, RuleProgress, relaxation->rule_count),
                       .costs = ARENA_ARRAY(arena, RelaxedCost, relaxation->proposition_count),
                       .best_rule = ARENA_ARRAY(arena, Index, relaxation->proposition_count),
                       .heap = {arena},
                       .variables = ARENA_ARRAY(arena, Index, task->variable_count),
                       .random = random_new(0, 0),
                       .is_wanted = ARENA_ARRAY(arena, bool, relaxation->proposition_count),
                       .counted_in = ARENA_ARRAY(arena, uint64_t, task->operator_count)};
    for (Index v = 0; v < task->variable_count; v++)
        e->variables[v] = v;
    VEC_RESERVE(arena, &e->wanted, relaxation->proposition_count);
    VEC_RESERVE(arena, &e->base.preferred, task->operator_count);
    return &e->base;
}

Heuristic *heuristic_max(Arena *arena, const GroundTask *task, CostModel costs, Budget *budget)
{
    return exploration_new(arena, task, relaxation_new(arena, task, costs, budget),
                           (Heuristic){estimate_max});
}

Heuristic *heuristic_add(Arena *arena, const GroundTask *task, CostModel costs, Budget *budget)
{
    return exploration_new(arena, task, relaxation_new(arena, task, costs, budget),
                           (Heuristic){estimate_add});
}

Heuristic *heuristic_ff(Arena *arena, const GroundTask *task, CostModel costs, Budget *budget)
{
    return heuristic_ff_over(arena, task, relaxation_new(arena, task, costs, budget), TIES_FIXED);
}

Heuristic *heuristic_ff_over(Arena *arena, const GroundTask *task, const Relaxation *relaxation,
                             TieBreaking ties)
{
    return exploration_new(arena, task, relaxation,
                           (Heuristic){ties == TIES_VARIED ? estimate_ff_afresh : estimate_ff});
}
