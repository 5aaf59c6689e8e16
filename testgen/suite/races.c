/* The tests of `--cover races`. Calls are tried in pairs in the states nearest to the reset, and
 * where the engines lead for each case, transition, refusal and goal: the last call of such a
 * preamble is what enables the call under test, so the two conflict, however deep that is. Each
 * kind of conflict that turns up is a target. */
#include "testgen/suite/phases.h"

#include "base/sort.h"
#include "base/tunables.h"
#include "testgen/suite/race/conflict.h"
#include "testgen/suite/race/entrants.h"
#include "testgen/suite/race/postamble.h"

enum {
    MOST_RACES = 500,
    DETOUR = 2, /* the calls by which a preamble may grow, for a race that exposes more */
    NAME_LENGTH = 90,
    CALLS_PER_PAIR = 3,
    DRAWS = 100, /* for a random pair that is playable */
};

typedef struct {
    Conflict conflict;
    size_t oddness;
    size_t least_depth; /* at which its kind was seen */
    Race race;
    size_t repeats; /* the more promising finds of the same two operations */
} Find;

typedef struct {
    TestTree *tree;
    Arena *scratch;
    Referee *referee;
    Interner kinds;
    VEC(Find) finds;
} Scout;

/* A state, and the way there: a node of the tree, or else a state of the explorer's. */
typedef struct {
    State state;
    Index node, explored;
} Site;

static Index node_of(const Scout *scout, Site *site)
{
    if (site->node == NO_INDEX) {
        Explorer *explorer = reach_graph_explorer(reach_graph(scout->tree->reach));
        const Calls calls = explorer_path(explorer, scout->scratch, site->explored);
        site->node = tree_play(scout->tree, 0, &calls);
    }
    return site->node;
}

static Race race_at(const TestTree *tree, Index node, const Call *first, const Call *second)
{
    bool *checked;
    const Test way = test_of_candidate(tree, &(Candidate){node, NO_INDEX}, &checked);
    Race race = {way.start, way.steps};
    const Call racers[] = {call_without_picks(first), call_without_picks(second)};
    for (size_t i = 0; i < COUNT_OF(racers); i++)
        VEC_PUSH(tree->arena, &race.racers, call_copy(tree->arena, tree->model, &racers[i]));
    return race;
}

static bool is_better(const Find *found, size_t depth, const Find *known)
{
    if (depth > known->least_depth + DETOUR)
        return false;
    if (found->conflict.exposure != known->conflict.exposure)
        return found->conflict.exposure > known->conflict.exposure;
    return depth != known->race.preamble.count ? depth < known->race.preamble.count
                                               : found->oddness < known->oddness;
}

static void try_pair(Scout *scout, Site *site, const Step *a, const Step *b)
{
    TestTree *tree = scout->tree;
    const Step *pair[] = {a, b};
    Find found = {conflict_between(scout->referee, site->state, pair)};
    const ConflictKind *kind = &found.conflict.kind;
    if (kind->contact == CONTACT_NONE)
        return;
    const Index place = intern_find_bytes(&scout->kinds, kind, sizeof *kind);
    Find *known = place == NO_INDEX ? NULL : &scout->finds.items[place];
    if (known && found.conflict.exposure < known->conflict.exposure)
        return;
    const Index node = node_of(scout, site);
    const size_t depth = tree->nodes.items[node].depth;
    found.oddness = call_oddness(scout->scratch, tree->model, &a->call) +
                    call_oddness(scout->scratch, tree->model, &b->call);
    found.least_depth = known && known->least_depth < depth ? known->least_depth : depth;
    if (known && !is_better(&found, depth, known))
        return;
    /* The first leads in the first round, and a read can only see half of what has begun. */
    const bool swaps = states_are_identical(tree->model, site->state, pair[0]->outcome.state);
    found.race = race_at(tree, node, &pair[swaps]->call, &pair[!swaps]->call);
    if (!race_is_playable(tree->interp, scout->scratch, tree->model, &found.race))
        return;
    if (known) {
        *known = found;
    } else {
        intern_bytes(tree->arena, &scout->kinds, kind, sizeof *kind);
        VEC_PUSH(tree->arena, &scout->finds, found);
    }
}

/* Each of the steps from `first` on, with itself and all before it. */
static void try_pairs(Scout *scout, Site *site, const Steps *steps, size_t first, Budget *budget)
{
    const TestTree *tree = scout->tree;
    for (size_t i = first; i < steps->count && budget_check(budget); i++) {
        for (size_t k = 0; k <= i; k++)
            try_pair(scout, site, &steps->items[k], &steps->items[i]);
        budget_spend(budget, (i + 1) * CALLS_PER_PAIR * work_of_call(tree->model) +
                                 interp_take_work(tree->interp));
    }
}

static void scout_near_the_reset(Scout *scout)
{
    TestTree *tree = scout->tree;
    Budget budget = budget_part(tree->budget, WORK_RACES_EXPLORING);
    GraphCursor cursor = graph_cursor(tree->arena, reach_graph(tree->reach));
    for (Visit visit; cursor_next(&cursor, &budget, &visit); arena_clear(scout->scratch)) {
        const Steps steps = entrants_in(tree, scout->scratch, visit.state, &budget);
        try_pairs(scout, &(Site){visit.state, NO_INDEX, visit.id}, &steps, 0, &budget);
    }
    budget_settle(tree->budget, &budget);
}

/* The engines' own calls may have arguments that are not among the entrants'. */
static void scout_with(Scout *scout, Index node, const Call *calls, size_t count, Budget *budget)
{
    const TestTree *tree = scout->tree;
    Site site = {node_state(tree, node), node};
    arena_clear(scout->scratch);
    Steps steps = entrants_in(tree, scout->scratch, site.state, budget);
    const size_t first = steps.count;
    for (size_t i = 0; i < count; i++) {
        const Call call = call_without_picks(&calls[i]);
        if (!call_may_race(tree->model, site.state, &call))
            continue;
        const Step step = {call, interp_call(tree->interp, scout->scratch, site.state, &call)};
        if (step_is_playable(tree->model, &step))
            VEC_PUSH(scout->scratch, &steps, step);
    }
    try_pairs(scout, &site, &steps, first, budget);
}

static void scout_along(Scout *scout, const Preamble *preamble, Budget *budget)
{
    TestTree *tree = scout->tree;
    const Steps steps = path_steps(tree->arena, preamble->path);
    Index before = 0, end = 0;
    for (size_t i = 0; i < steps.count; i++)
        end = tree_step(tree, before = end, &steps.items[i].call);
    if (preamble->has_call)
        scout_with(scout, end, &preamble->call.call, 1, budget);
    if (steps.count > 0)
        scout_with(scout, before, (Call[]){VEC_LAST(&steps).call, preamble->call.call},
                   1 + (size_t)preamble->has_call, budget);
}

static void scout_where_engines_lead(Scout *scout)
{
    TestTree *tree = scout->tree;
    Arena *arena = arena_new(tree->arena);
    Budget budget = budget_part(tree->budget, WORK_RACES_PLANNING);
    const Criteria criteria =
        criteria_named(arena, "operations,transitions,refusals,goals", false, tree->diag);
    const Targets targets = criteria_derive(arena, tree->model, criteria, tree->options->seed,
                                            reach_graph(tree->reach), &budget);
    Goals goals = {0};
    for (size_t i = 0; i < targets.list.count; i++)
        VEC_APPEND(arena, &goals, &targets.list.items[i].goals);
    const Preamble *preambles = reach_find_aside(tree->reach, arena, &goals, &budget);
    budget_settle(tree->budget, &budget);

    budget = budget_part(tree->budget, WORK_RACES_ALONG_PLANS);
    for (size_t i = 0; preambles && i < goals.count && budget_check(&budget); i++)
        if (preambles[i].status == PREAMBLE_FOUND)
            scout_along(scout, &preambles[i], &budget);
    budget_settle(tree->budget, &budget);
    arena_destroy(arena);
}

static Test test_of_race(const TestTree *tree, Race race, const char *title, Interner *names)
{
    Budget budget = budget_part(tree->budget, WORK_RACE_POSTAMBLE);
    race_add_postamble(tree, &race, &budget);
    budget_settle(tree->budget, &budget);
    Test test = race_orders(tree->interp, tree->arena, tree->model, &race, 1).items[0].test;
    bool *checked = ARENA_ARRAY(tree->arena, bool, test.steps.count);
    checked[test.steps.count - 1] = true;
    test.checked = checked;
    const char *slug = string_slug(tree->arena, title, '_');
    test.name = intern_fresh_name(tree->arena, names,
                                  string_format(tree->arena, "%.*s", NAME_LENGTH, slug), "_");
    return test;
}

static void add_find(const TestTree *tree, Suite *suite, const Find *find, Interner *names)
{
    const ConflictKind *kind = &find->conflict.kind;
    const Target target = {conflict_name(tree->arena, tree->model, kind),
                           "races",
                           tree->model->operations.items[kind->sides[0].operation].position,
                           .operation = kind->sides[0].operation,
                           .transition = NO_INDEX,
                           .state = NO_INDEX,
                           .status = TARGET_COVERED,
                           .test = (Index)suite->tests.count};
    Test test = test_of_race(tree, find->race, target.name, names);
    test.purpose = (Index)suite->targets.count;
    VEC_PUSH(tree->arena, &test.targets, test.purpose);
    VEC_PUSH(tree->arena, &suite->targets, target);
    VEC_PUSH(tree->arena, &suite->tests, test);
}

static void add_random_race(Scout *scout, Suite *suite, size_t number, Interner *names)
{
    TestTree *tree = scout->tree;
    Random random = random_new(tree->options->seed, number);
    const size_t length = random_below(&random, tree->options->walk_length + 1);
    const Index node = tree_walk(tree, 0, length, &random);
    for (int draw = 0; draw < DRAWS; draw++) {
        const Index first = tree_walk(tree, node, 1, &random);
        const Index second = tree_walk(tree, node, 1, &random);
        if (first == node || second == node)
            return;
        const Race race = race_at(tree, node, &tree->nodes.items[first].step.call,
                                  &tree->nodes.items[second].step.call);
        if (race_is_playable(tree->interp, tree->arena, tree->model, &race)) {
            const char *title = string_format(tree->arena, "random race %zu", number);
            const Test test = test_of_race(tree, race, title, names);
            VEC_PUSH(tree->arena, &suite->tests, test);
            return;
        }
    }
}

/* Two writers are the likeliest to trip over each other. */
static int promise_of(const Model *model, const Find *find)
{
    int promise = 0;
    for (size_t i = 0; i < 2; i++) {
        const Contender *side = &find->conflict.kind.sides[i];
        const Operation *operation = &model->operations.items[side->operation];
        promise += side->early.fired != NO_INDEX ||
                   (side->early.taken != NO_INDEX &&
                    case_has_effects(&operation->cases.items[side->early.taken]));
    }
    return promise;
}

static int compare_finds(const void *a, const void *b, const void *model)
{
    const int by_repeats = COMPARE(((const Find *)a)->repeats, ((const Find *)b)->repeats);
    return by_repeats ? by_repeats : COMPARE(promise_of(model, b), promise_of(model, a));
}

/* Each pair of operations comes once before any comes again. */
static void sort_finds(Scout *scout)
{
    Arena *scratch = scout->scratch;
    Interner pairs = {0};
    size_t *counts = ARENA_ARRAY(scratch, size_t, scout->finds.count);
    VEC_SORT(scratch, &scout->finds, compare_finds, scout->tree->model);
    for (size_t i = 0; i < scout->finds.count; i++) {
        const Contender *sides = scout->finds.items[i].conflict.kind.sides;
        const Index pair[] = {sides[0].operation, sides[1].operation};
        scout->finds.items[i].repeats =
            counts[intern_bytes(scratch, &pairs, pair, sizeof pair).index]++;
    }
    VEC_SORT(scratch, &scout->finds, compare_finds, scout->tree->model);
}

void suite_add_races(TestTree *tree, Suite *suite)
{
    Arena *arena = arena_new(tree->arena);
    Scout scout = {tree, arena_new(arena), referee_new(arena, tree->model, tree->interp)};
    scout_near_the_reset(&scout);
    scout_where_engines_lead(&scout);
    sort_finds(&scout);
    if (scout.finds.count > MOST_RACES)
        diag_warning(tree->diag, NOWHERE, "there are %zu kinds of race; these are the first %d",
                     scout.finds.count, MOST_RACES);
    if (scout.finds.count == 0)
        diag_warning(tree->diag, NOWHERE, "no two calls of '%s' were found to conflict",
                     tree->model->name);

    Interner *names = ARENA_NEW(tree->arena, Interner);
    for (size_t i = 0; i < suite->tests.count; i++)
        intern_string(tree->arena, names, suite->tests.items[i].name);
    for (size_t i = 0; i < scout.finds.count && i < MOST_RACES; i++)
        add_find(tree, suite, &scout.finds.items[i], names);
    for (size_t i = 1; i <= tree->options->walk_count && budget_check(tree->budget); i++)
        add_random_race(&scout, suite, i, names);
    arena_destroy(arena);
}
