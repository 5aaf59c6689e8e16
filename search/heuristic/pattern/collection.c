/* A round first adds patterns: each goal variable alone and with each variable that its operators
 * read, as long as there are any left, and then patterns found by refinement, of a size that suits
 * the work allowed. Cartesian abstractions follow in tasks where they are seen to pay. It then
 * makes partitions for sample states, keeps the few that together serve the samples best, and drops
 * the databases that none of those has a use for. */
#include "search/heuristic/pattern/collection.h"

#include "base/sort.h"
#include "base/tunables.h"
#include "search/heuristic/pattern/cartesian.h"
#include "search/heuristic/pattern/lookup.h"
#include "search/heuristic/pattern/refine.h"

enum {
    WORK_PER_TRANSITION = 200, /* allowed in a round, for each transition of its largest pattern */
    FEWEST_TRANSITIONS = 2000,
    MOST_REPEATS = 20, /* refinements in a row that find nothing new */
    MOST_CANDIDATES = 64,
    CARTESIAN_STARTS = 10, /* samples that they are refined for */
};

struct Collection {
    Arena *arena, *lookup_arena;
    StateSpace *space;
    Projector *projector;
    Distances distances;
    Pricing pricing;
    Cost grain;
    Random random;

    Interner tried; /* patterns */
    VEC(IndexVec) small_patterns;
    size_t small_patterns_tried, small_patterns_ordered;
    uint32_t next_goal, next_cartesian_goal;
    bool cartesian_pays;
    uint64_t cartesian_retrial; /* else the work of a round in which they are tried again */
    Databases databases;
    Partitions partitions;
    bool is_unsolvable;
};

static void list_small_patterns(Collection *c)
{
    const GroundTask *task = c->space->task;
    const Signals goal = task->goals[0].condition;
    Index *paired_with = ARENA_ARRAY(c->arena, Index, task->variable_count); /* a goal plus one */
    VEC(IndexVec) pairs = {0};
    for (uint32_t g = 0; g < goal.count && goal.items[g] < task->fact_count; g++) {
        const Index variable = task->facts[goal.items[g]].variable;
        VEC_PUSH(c->arena, &c->small_patterns,
                 (IndexVec){ARENA_COPY(c->arena, Index, &variable, 1), 1});
        paired_with[variable] = g + 1;
        FOR_LIST (writer, projector_writers(c->projector), variable) {
            const Signals needs = task->operators[*writer].precondition;
            for (uint32_t i = 0; i < needs.count && needs.items[i] < task->fact_count; i++) {
                Index pair[] = {variable, task->facts[needs.items[i]].variable};
                if (paired_with[pair[1]] == g + 1)
                    continue;
                paired_with[pair[1]] = g + 1;
                sort_unique_indices(pair, 2);
                VEC_PUSH(c->arena, &pairs, (IndexVec){ARENA_COPY(c->arena, Index, pair, 2), 2});
            }
        }
    }
    VEC_APPEND(c->arena, &c->small_patterns, &pairs);
}

Collection *collection_new(Arena *arena, StateSpace *space, CostModel costs)
{
    const GroundTask *task = space->task;
    Collection *c = ARENA_NEW(arena, Collection);
    *c = (Collection){
        .arena = arena,
        .lookup_arena = arena_new(arena),
        .space = space,
        .projector = projector_new(arena, task),
        .distances = {arena, {arena}},
        .pricing = {relaxed_costs(arena, task, costs), task->operator_count, &c->distances},
        .cartesian_retrial = WORK_FIRST_CARTESIAN,
        .grain = relaxed_grain(task, costs),
        .random = random_new(0, 0)};
    list_small_patterns(c);
    return c;
}

static bool charge(Collection *c, Budget *budget)
{
    const uint64_t work = c->distances.work;
    c->distances.work = 0;
    return budget_spend(budget, work) && !c->is_unsolvable;
}

/* Most of the memory is left to the tables and the search. */
static bool may_add(Collection *c, uint64_t enough, Budget *budget)
{
    return charge(c, budget) && budget->work_done < enough &&
           budget->runtime->memory_used < budget->runtime->memory_limit / 3;
}

/* Takes the abstraction over. False if its pattern is not new. */
static bool adopt(Collection *c, Abstraction *abstraction)
{
    if (!abstraction)
        return false;
    const IndexVec *pattern = &abstraction->pattern;
    if (!abstraction->splits &&
        !intern_bytes(c->arena, &c->tried, pattern->items, pattern->count * sizeof(Index)).is_new) {
        arena_destroy(abstraction->arena);
        return false;
    }
    Database *database = database_new(abstraction, &c->pricing);
    VEC_PUSH(c->arena, &c->databases, database);
    c->is_unsolvable |= database->distances[0] == RELAXED_UNREACHED;
    return true;
}

static void add_small_patterns(Collection *c, size_t most, uint64_t work, Budget *budget)
{
    const Signals goal = c->space->task->goals[0].condition;
    const uint64_t enough = budget->work_done + work;
    while (c->small_patterns_tried < c->small_patterns.count && may_add(c, enough, budget)) {
        const IndexVec *pattern = &c->small_patterns.items[c->small_patterns_tried++];
        adopt(c, abstraction_new(c->arena, c->projector, pattern, goal, most, budget));
    }
}

static void add_refined_patterns(Collection *c, size_t most, uint64_t work, Budget *budget)
{
    const uint32_t goal_count = c->space->task->goals[0].condition.count;
    const uint64_t enough = budget->work_done + work;
    Refinement how = {c->space, c->projector, c->pricing.operator_costs, &c->distances, &c->random};
    how.goal = c->space->task->goals[0].condition;
    for (size_t made = 0, repeats = 0;
         goal_count > 0 && repeats < MOST_REPEATS && may_add(c, enough, budget); made++) {
        how.first_goal = c->next_goal++ % goal_count;
        how.most_transitions = most >> (made % 3 * 2);
        how.barred_percent = repeats > 0 || made >= goal_count ? random_below(&c->random, 60) : 0;
        repeats = adopt(c, refine_abstraction(c->arena, &how, budget)) ? 0 : repeats + 1;
    }
}

/* One for each goal fact in turn. They are of most use all together, so the work is shared out. */
static void add_cartesian(Collection *c, const Samples *samples, uint64_t work, Budget *budget)
{
    const GroundTask *task = c->space->task;
    const Signals goal = task->goals[0].condition;
    const uint64_t enough = budget->work_done + work;
    Arena *scratch = arena_new(c->arena);
    Samples starts = {0};
    VEC_PUSH(scratch, &starts, task->initial);
    for (size_t i = 0; i < samples->count && i < CARTESIAN_STARTS; i++)
        VEC_PUSH(scratch, &starts, samples->items[i]);
    CartesianRefinement how = {c->projector, c->pricing.operator_costs, &c->distances,
                               .starts = starts.items, .start_count = starts.count};
    for (uint32_t left = goal.count; left > 0 && may_add(c, enough, budget); left--) {
        how.goal = goal.items[c->next_cartesian_goal++ % goal.count];
        how.work = (enough - budget->work_done) / left;
        if (how.goal < task->fact_count)
            adopt(c, cartesian_abstraction(c->arena, &how, budget));
    }
    arena_destroy(scratch);
}

static Cost initial_estimate(Collection *c, bool with_cartesian, Budget *budget)
{
    Arena *scratch = arena_new(c->arena);
    Databases chosen = {0};
    for (size_t d = 0; d < c->databases.count; d++)
        if (with_cartesian || !c->databases.items[d]->abstraction->splits)
            VEC_PUSH(scratch, &chosen, c->databases.items[d]);
    const Fact *initial = c->space->task->initial;
    databases_compare(scratch, &chosen, &c->pricing);
    const Cost estimate = partition_estimate(
        partition_new(scratch, &chosen, &c->pricing, initial, ORDER_BY_MERIT, budget), initial);
    arena_destroy(scratch);
    return estimate;
}

/* They are slow to look up, so the new ones stay only if they clearly beat the patterns alone. */
static void try_cartesian(Collection *c, const Samples *samples, uint64_t work, Budget *budget)
{
    const size_t known = c->databases.count;
    add_cartesian(c, samples, c->cartesian_pays ? work / 2 : work / 6, budget);
    const Cost without = initial_estimate(c, false, budget);
    c->cartesian_pays = c->is_unsolvable || 100 * initial_estimate(c, true, budget) >
                                                (100 + PERCENT_CARTESIAN_GAIN) * without;
    c->cartesian_retrial = CARTESIAN_RETRIAL_GROWTH * work;
    while (!c->cartesian_pays && c->databases.count > known)
        arena_destroy(VEC_POP(&c->databases)->abstraction->arena);
}

/* A partition, and its estimate for each sample. */
typedef struct {
    Partition *partition;
    Cost *estimates;
} Candidate;

typedef VEC(Candidate) Candidates;

static Candidate assess(Arena *arena, Partition *partition, const Samples *samples, Budget *budget)
{
    Candidate candidate = {partition, ARENA_ARRAY(arena, Cost, samples->count)};
    for (size_t s = 0; s < samples->count; s++)
        candidate.estimates[s] = partition_estimate(partition, samples->items[s]);
    budget_spend(budget, samples->count * partition->shares.count);
    return candidate;
}

/* Takes out the candidate that adds most to the best estimates so far; NULL if
 * none adds anything. */
static Partition *choose_next(Candidates *candidates, Cost *best, size_t sample_count)
{
    size_t chosen = 0;
    Cost greatest_gain = 0;
    for (size_t i = 0; i < candidates->count; i++) {
        const Cost *estimates = candidates->items[i].estimates;
        Cost gain = 0;
        for (size_t s = 0; s < sample_count; s++)
            gain += estimates[s] > best[s] ? estimates[s] - best[s] : 0;
        chosen = gain > greatest_gain ? i : chosen;
        greatest_gain = MAX(gain, greatest_gain);
    }
    if (greatest_gain == 0)
        return NULL;
    const Candidate winner = candidates->items[chosen];
    candidates->items[chosen] = VEC_POP(candidates);
    for (size_t s = 0; s < sample_count; s++)
        best[s] = MAX(winner.estimates[s], best[s]);
    return winner.partition;
}

static void choose_partitions(Collection *c, const Samples *given, uint64_t work, Budget *budget)
{
    Arena *scratch = arena_new(c->arena);
    const uint64_t enough = budget->work_done + work;
    Samples samples = {0};
    VEC_PUSH(scratch, &samples, c->space->task->initial);
    VEC_APPEND(scratch, &samples, given);
    Candidates candidates = {0};
    for (size_t i = 0; i < c->partitions.count; i++)
        VEC_PUSH(scratch, &candidates, assess(scratch, c->partitions.items[i], &samples, budget));
    if (c->small_patterns_tried > c->small_patterns_ordered) {
        Partition *partition = partition_new(c->arena, &c->databases, &c->pricing, samples.items[0],
                                             ORDER_BY_SIZE, budget);
        VEC_PUSH(scratch, &candidates, assess(scratch, partition, &samples, budget));
        c->small_patterns_ordered = c->small_patterns_tried;
    }
    databases_compare(scratch, &c->databases, &c->pricing);
    for (size_t s = 0; s < samples.count && s < MOST_CANDIDATES && charge(c, budget) &&
                       (s == 0 || budget->work_done < enough);
         s++) {
        const Fact *aim = samples.items[(s + 1) % samples.count];
        Partition *partition =
            partition_new(c->arena, &c->databases, &c->pricing, aim, ORDER_BY_MERIT, budget);
        VEC_PUSH(scratch, &candidates, assess(scratch, partition, &samples, budget));
    }
    Cost *best = ARENA_ARRAY(scratch, Cost, samples.count);
    c->partitions.count = 0;
    for (Partition *next; c->partitions.count < LOOKUP_MOST_PARTITIONS &&
                          (next = choose_next(&candidates, best, samples.count)) != NULL;)
        VEC_PUSH(c->arena, &c->partitions, next);
    while (candidates.count > 0)
        arena_destroy(VEC_POP(&candidates).partition->arena);
    arena_destroy(scratch);
}

static bool finds_dead_end(const Database *database, const Fact *facts)
{
    const Index state = abstraction_find(database->abstraction, facts);
    return state != NO_INDEX && database->distances[state] == RELAXED_UNREACHED;
}

/* Marks the databases that some partition has a share for, or that are the first to see that a
 * sample is a dead end. */
static void mark_used_databases(Collection *c, const Samples *samples)
{
    const Databases *databases = &c->databases;
    for (size_t d = 0; d < databases->count; d++)
        databases->items[d]->is_used = databases->items[d]->distances[0] == RELAXED_UNREACHED;
    for (size_t p = 0; p < c->partitions.count; p++)
        for (size_t i = 0; i < c->partitions.items[p]->shares.count; i++)
            c->partitions.items[p]->shares.items[i].database->is_used = true;
    for (size_t s = 0; s < samples->count; s++)
        for (size_t d = 0; d < databases->count; d++)
            if (databases->items[d]->has_dead_ends &&
                finds_dead_end(databases->items[d], samples->items[s])) {
                databases->items[d]->is_used = true;
                break;
            }
}

static void drop_unused_databases(Collection *c)
{
    const size_t count = c->databases.count;
    c->databases.count = 0;
    for (size_t d = 0; d < count; d++) {
        Database *database = c->databases.items[d];
        if (database->is_used || database->abstraction->pattern.count == 1)
            c->databases.items[c->databases.count++] = database;
        else
            arena_destroy(database->abstraction->arena);
    }
}

Heuristic *collection_improve(Collection *c, const Samples *samples, uint64_t work, Budget *budget)
{
    const size_t most = refine_affordable(work / WORK_PER_TRANSITION + FEWEST_TRANSITIONS, budget);
    arena_clear(c->lookup_arena);
    add_small_patterns(c, most, work / 6, budget);
    add_refined_patterns(c, most, c->cartesian_pays ? work / 5 : work / 2, budget);
    if (c->cartesian_pays || work >= c->cartesian_retrial)
        try_cartesian(c, samples, work, budget);
    choose_partitions(c, samples, work / 3, budget);
    mark_used_databases(c, samples);
    drop_unused_databases(c);
    return lookup_new(c->lookup_arena, &c->databases, &c->partitions, c->grain);
}
