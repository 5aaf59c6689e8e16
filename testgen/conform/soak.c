#include "testgen/conform/soak.h"

#include "base/random.h"
#include "base/tunables.h"
#include "testgen/suite/regressions.h"
#include "testgen/walk/growth.h"
#include "testgen/walk/roam.h"
#include "testgen/walk/walker.h"

#include <assert.h>

enum {
    COUNT_BITS = 20,
    BYTES_OF_A_STORE = 16 << 20,
    FIRST_SIZE = 8,
    CALLS_TO_DOUBLE = 500, /* the sizes; each further doubling takes as many more */
    SHORTEST_WALK = 30,
    CALLS_PER_ITEM = 6,
    WALKS_PER_CALM_ONE = 5,
    THOROUGH_CALLS = 5000,
    WALKS_PER_THOROUGH_ONE = 6,
    STEPS_PER_LOOK = 8,
    MOST_WAYS = 256,
    LONGEST_WAY = 1000,
    CALLS_AFTER_A_WAY = 12,
    PERCENT_FROM_A_WAY = 85,
    PERCENT_NEWEST_WAY = 60,
    FUTILE_USES = 200, /* of a way, after which it is seldom taken */
};

/* To a fingerprint that was new. In words, which outlast the model's store. */
typedef struct {
    Arena *arena;
    StringVec calls;
    uint64_t fingerprint;
    size_t uses;
} Way;

struct Soak {
    Arena *arena;
    const Model *original;
    bool may_grow;
    Random random;
    FeatureCounts features, fingerprints;
    Way ways[MOST_WAYS]; /* a ring */
    size_t way_count;
    SoakCounts counts;

    /* These go when the model is built afresh. */
    Arena *model_arena, *walk_arena;
    const Model *model;
    unsigned doublings;
    Interpreter *interp;
    State initial;
    Walker *walker;
    size_t memory_at_first;
};

Soak *soak_new(Arena *arena, const Model *model, uint64_t seed, bool may_grow)
{
    Soak *soak = ARENA_NEW(arena, Soak);
    *soak = (Soak){arena,
                   model,
                   may_grow,
                   random_new(seed, 0),
                   feature_counts_new(arena, COUNT_BITS),
                   feature_counts_new(arena, COUNT_BITS)};
    return soak;
}

SoakCounts soak_counts(const Soak *soak)
{
    return soak->counts;
}

void soak_keep(Soak *soak)
{
    soak->model_arena = NULL;
}

/* Small sizes come first, since their failures are cheap to find and to shrink. */
static size_t size_by_now(const Soak *soak)
{
    size_t size = FIRST_SIZE;
    for (size_t calls = CALLS_TO_DOUBLE; calls <= soak->counts.calls; calls *= 2)
        size *= 2;
    return size;
}

static unsigned doublings_by_now(const Soak *soak)
{
    const size_t capacity = model_capacity(soak->original) + 1;
    unsigned doublings = 0;
    while (soak->may_grow && doublings < MOST_DOUBLINGS &&
           capacity << doublings < size_by_now(soak))
        doublings++;
    return doublings;
}

static size_t memory_used(const Soak *soak)
{
    return arena_runtime(soak->arena)->memory_used;
}

static void build_model(Soak *soak, unsigned doublings)
{
    if (soak->model_arena)
        arena_destroy(soak->model_arena);
    Arena *arena = soak->model_arena = arena_new(soak->arena);
    soak->doublings = doublings;
    soak->model = NULL;
    for (unsigned fewer = 0; !soak->model && fewer <= doublings; fewer++)
        soak->model = model_grown(arena, soak->original, doublings - fewer, &(StringVec){0});
    assert(soak->model); /* without doublings it is the original */
    soak->interp = interp_new(arena, soak->model);
    soak->initial = interp_reset(soak->interp, arena).state;
    soak->walker = walker_new(arena, soak->model, soak->initial);
    soak->walk_arena = arena_new(arena);
    soak->memory_at_first = memory_used(soak);
}

/* The newest, which may be the deepest; or else the least used. NULL for a walk from the start. */
static Way *choose_way(Soak *soak)
{
    Way *chosen = NULL;
    const size_t oldest = random_chance(&soak->random, PERCENT_NEWEST_WAY) ? 1 : MOST_WAYS;
    for (size_t age = 0; age < soak->way_count && age < oldest; age++) {
        Way *way = &soak->ways[(soak->way_count - 1 - age) % MOST_WAYS];
        chosen = !chosen || way->uses < chosen->uses ? way : chosen;
    }
    if (!chosen)
        return NULL;
    const size_t percent = (size_t)PERCENT_FROM_A_WAY * FUTILE_USES / (FUTILE_USES + chosen->uses);
    return random_chance(&soak->random, (unsigned)percent) ? chosen : NULL;
}

static void keep_way(Soak *soak, const Steps *steps, const Fingerprint *reached)
{
    Way *way = &soak->ways[soak->way_count++ % MOST_WAYS];
    if (way->arena)
        arena_destroy(way->arena);
    *way = (Way){arena_new(soak->arena), .fingerprint = reached->hash};
    for (size_t i = 0; i < reached->step; i++)
        VEC_PUSH(way->arena, &way->calls,
                 describe_call_with_names(way->arena, soak->model, &steps->items[i].call));
}

/* Only the last new one of a walk is kept, since the way to it passes the others. */
static void note_fingerprints(Soak *soak, const SoakWalk *walk)
{
    const Fingerprint *last = NULL;
    for (size_t i = 0; i < walk->verdict.fingerprints.count; i++) {
        const Fingerprint *seen = &walk->verdict.fingerprints.items[i];
        if (feature_counts_add(&soak->fingerprints, seen->hash)) {
            soak->counts.fingerprints++;
            last = seen->step <= LONGEST_WAY ? seen : last;
        }
    }
    if (last && walk->verdict.trouble.kind == TROUBLE_NONE)
        keep_way(soak, &walk->test->steps, last);
}

/* Each halving is half as likely as the next, so that every scale gets a like share of the calls.
 */
static size_t draw_size(Soak *soak)
{
    const size_t capacity = model_capacity(soak->model);
    const size_t size = size_by_now(soak);
    soak->counts.size = MIN(size, capacity);
    size_t drawn = soak->counts.size;
    while (drawn >= 2 * (size_t)FIRST_SIZE && random_chance(&soak->random, 50))
        drawn /= 2;
    return drawn;
}

static WalkStyle style_of(size_t number)
{
    return number == 0 ? WALK_OPENING : number % WALKS_PER_CALM_ONE == 0 ? WALK_CALM : WALK_SWARM;
}

/* The first walks, and a few of the later ones, weigh their calls as a scenario does and look at
 * the state after each. The others are for speed. */
static bool is_thorough(const Soak *soak)
{
    return soak->counts.calls <= THOROUGH_CALLS || soak->counts.walks % WALKS_PER_THOROUGH_ONE == 0;
}

static Steps next_steps(Soak *soak, Budget *whole)
{
    const size_t size = draw_size(soak);
    WalkOptions options = {random_next(&soak->random), SHORTEST_WALK + CALLS_PER_ITEM * size, size,
                           style_of(soak->counts.walks), .is_hasty = !is_thorough(soak)};
    if (model_is_open(soak->model)) {
        Budget budget = budget_part(whole, WORK_PER_SOAK_WALK);
        Roamer roamer = {soak->walk_arena,           soak->model,  soak->interp, &budget,
                         random_new(options.key, 0), soak->initial};
        if (soak->counts.walks % 2 == 1) {
            roamer.model = model_with_awkward_arguments(roamer.arena, soak->model, options.key);
            roamer.interp = interp_new(roamer.arena, roamer.model);
        }
        roamer_wander(&roamer, options.length, &soak->features);
        roamer_hear_out(&roamer);
        budget_settle(whole, &budget);
        return roamer.steps;
    }
    Steps steps = {0};
    Way *way = choose_way(soak);
    if (way) {
        way->uses++;
        options.fingerprint = way->fingerprint;
        options.length = 1 + random_below(&soak->random, CALLS_AFTER_A_WAY + way->calls.count / 2);
        steps = steps_from_words(soak->walk_arena, soak->model, soak->interp, soak->initial,
                                 &way->calls);
    }
    Budget budget = budget_part(whole, WORK_PER_SOAK_WALK);
    walker_extend(soak->walker, soak->walk_arena, &options, &soak->features, &budget, &steps);
    budget_settle(whole, &budget);
    return steps;
}

/* A wrong state mostly stays wrong, so once the early failures are found, most walks look at it
 * only now and then. Not where each look is needed, to learn objects' names or fingerprints. A
 * failure is played again with every look, to find its first wrong step. */
static TestVerdict play(const Soak *soak, Runner *runner, const Test *test)
{
    const Model *model = soak->model;
    const bool is_sparse = !is_thorough(soak) && model->classes.count == 0 &&
                           soak->counts.fingerprints == 0 && !model_is_open(model);
    const TestVerdict verdict =
        runner_play_sparsely(runner, soak->walk_arena, model, test, is_sparse ? STEPS_PER_LOOK : 1);
    if (!is_sparse || verdict.trouble.kind != TROUBLE_MISMATCH)
        return verdict;
    const TestVerdict again = runner_play(runner, soak->walk_arena, model, test);
    return again.trouble.kind == TROUBLE_NONE ? verdict : again;
}

SoakWalk soak_walk(Soak *soak, Runner *runner)
{
    if (soak->model_arena)
        arena_clear(soak->walk_arena);
    const unsigned doublings = doublings_by_now(soak);
    if (!soak->model_arena || doublings != soak->doublings ||
        memory_used(soak) > soak->memory_at_first + BYTES_OF_A_STORE)
        build_model(soak, doublings);
    Arena *arena = soak->walk_arena;
    Test *test = ARENA_NEW(arena, Test);
    const Steps steps = next_steps(soak, runner->budget);
    const char *name = string_format(arena, "walk_%zu", soak->counts.walks + 1);
    *test = test_of_steps(arena, name, soak->initial, steps);
    const SoakWalk walk = {soak->model, test, play(soak, runner, test)};
    soak->counts.walks++;
    soak->counts.calls += walk.verdict.step;
    note_fingerprints(soak, &walk);
    return walk;
}
