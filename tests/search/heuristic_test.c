/* Each heuristic is held against the true distance, in every state of seeded random tasks. */
#include "search/ground/ground.h"
#include "search/heuristic/pattern/cartesian.h"
#include "search/heuristic/pattern/collection.h"
#include "search/state/tree.h"
#include "tests/support/random_adl.h"
#include "tests/support/random_errands.h"

enum { SEEDS = 40, MOST_STATES = 12000 };

typedef struct {
    StateId from, to;
    Cost cost;
} Arc;

typedef struct {
    StateSpace *space;
    SearchTree *tree;
    StateView *state;
    Cost *distances;
} Map;

/* False if the task is too large. */
static bool map_task(Fixture *t, const PddlTask *lifted, Map *map)
{
    const GroundTask *task = ground_task(t->arena, lifted, &lifted->goal, 1, &t->budget);
    StateSpace *space = space_new(t->arena, task);
    *map = (Map){space, tree_new(t->arena, space), space_new_state(t->arena, space),
                 ARENA_ARRAY(t->arena, Cost, MOST_STATES)};
    VEC(Arc) arcs = {0};
    for (StateId id = tree_add_root(map->tree); id < map->tree->count; id++) {
        if (id == MOST_STATES)
            return false;
        state_load(map->state, tree_node(map->tree, id)->words);
        map->distances[id] = state_is_goal(map->state, 0) ? 0 : COST_INFINITE;
        const Successors *next =
            tree_expand(map->tree, map->state, space_applicable(space, map->state), &t->budget);
        for (size_t i = 0; i < next->count; i++)
            VEC_PUSH(t->arena, &arcs,
                     (Arc){id, next->items[i].state, task->operators[next->items[i].via].cost});
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (size_t i = arcs.count; i-- > 0;) {
            const Cost through = cost_add(map->distances[arcs.items[i].to], arcs.items[i].cost);
            if (through < map->distances[arcs.items[i].from]) {
                map->distances[arcs.items[i].from] = through;
                has_changed = true;
            }
        }
    }
    return true;
}

typedef struct {
    Cost estimates, distances;
} Sums;

static void check(const Map *map, Heuristic *heuristic, bool is_admissible, Sums *sums)
{
    for (StateId id = 0; id < map->tree->count; id++) {
        state_load(map->state, tree_node(map->tree, id)->words);
        const Cost estimate = heuristic->estimate(heuristic, map->state);
        if (map->distances[id] == COST_INFINITE)
            continue;
        assert_in_range(estimate, 0, is_admissible ? map->distances[id] : COST_INFINITE - 1);
        sums->estimates += estimate;
        sums->distances += map->distances[id];
    }
}

/* Returns how much of the true distances the estimates make up, in percent. */
static Cost check_random_tasks(Fixture *t, HeuristicMaker *make, bool is_admissible)
{
    Sums sums = {0};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Map map;
        if (map_task(t, seed % 2 ? random_adl_task(t, seed) : random_errands_task(t, seed), &map))
            check(&map, make(t->arena, map.space->task, COSTS_REAL, &t->budget), is_admissible,
                  &sums);
    }
    assert_true(sums.distances > 10000);
    return 100 * sums.estimates / (sums.distances + 1);
}

TEST(hmax_and_lmcut_never_overestimate)
{
    const Cost blind = check_random_tasks(t, heuristic_blind, true);
    const Cost hmax = check_random_tasks(t, heuristic_max, true);
    assert_true(blind < hmax);
    assert_true(hmax < check_random_tasks(t, heuristic_lmcut, true));
}

TEST(the_others_see_only_real_dead_ends)
{
    assert_true(check_random_tasks(t, heuristic_add, false) > 50);
    assert_true(check_random_tasks(t, heuristic_ff, false) > 50);
    assert_true(check_random_tasks(t, heuristic_goal_count, false) > 0);
}

/* So little effort that no pattern covers a whole task. */
static Heuristic *small_databases(Arena *arena, const GroundTask *task, CostModel costs,
                                  Budget *budget)
{
    Collection *collection = collection_new(arena, space_new(arena, task), costs);
    collection_improve(collection, &(Samples){0}, 30000, budget);
    return collection_improve(collection, &(Samples){0}, 100000, budget);
}

TEST(pattern_databases_never_overestimate)
{
    assert_in_range(check_random_tasks(t, small_databases, true), 50, 99);
}

/* Refined for every state, so that all kinds of split occur. */
static void check_cartesian(Fixture *t, const Map *map, Fact goal, Sums *sums)
{
    const GroundTask *task = map->space->task;
    Samples starts = {0};
    for (StateId id = 0; id < map->tree->count; id++) {
        state_load(map->state, tree_node(map->tree, id)->words);
        VEC_PUSH(t->arena, &starts,
                 ARENA_COPY(t->arena, Fact, map->state->facts, task->variable_count));
    }
    Distances measured = {t->arena, {t->arena}};
    const CartesianRefinement how = {projector_new(t->arena, task),
                                     relaxed_costs(t->arena, task, COSTS_REAL),
                                     &measured,
                                     goal,
                                     starts.items,
                                     starts.count,
                                     200000};
    const Abstraction *abstraction = cartesian_abstraction(t->arena, &how, &t->budget);
    for (StateId id = 0; abstraction && id < starts.count; id++) {
        if (map->distances[id] == COST_INFINITE)
            continue;
        const Cost estimate =
            measured.distances.items[abstraction_find(abstraction, starts.items[id])];
        assert_in_range(estimate, 0, map->distances[id]);
        sums->estimates += estimate;
        sums->distances += map->distances[id];
    }
}

TEST(cartesian_abstractions_never_overestimate)
{
    Sums sums = {0};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Map map;
        if (!map_task(t, seed % 2 ? random_adl_task(t, seed) : random_errands_task(t, seed), &map))
            continue;
        const Signals goal = map.space->task->goals[0].condition;
        for (uint32_t i = 0; i < goal.count && goal.items[i] < map.space->task->fact_count; i++)
            check_cartesian(t, &map, goal.items[i], &sums);
    }
    assert_true(sums.distances > 10000 && 4 * sums.estimates > sums.distances);
}

static Cost initial_estimate(Fixture *t, const char *name, const char *domain, const char *problem)
{
    const PddlTask *lifted = task_from_text(t, domain, problem);
    const GroundTask *task = ground_task(t->arena, lifted, &lifted->goal, 1, &t->budget);
    Heuristic *heuristic = heuristic_named(name)->make(t->arena, task, COSTS_REAL, &t->budget);
    return heuristic->estimate(heuristic, space_new_state(t->arena, space_new(t->arena, task)));
}

TEST(negation_is_pushed_through_derived_atoms)
{
    const char *domain = "(define (domain d) (:predicates (dirty ?x) (untidy))"
                         " (:derived (untidy) (exists (?x) (dirty ?x)))"
                         " (:action wash :parameters (?x) :effect (not (dirty ?x))))";
    const char *problem = "(define (problem p) (:domain d) (:objects a b c)"
                          " (:init (dirty a) (dirty b) (dirty c)) (:goal (not (untidy))))";
    assert_int_equal(initial_estimate(t, "hmax", domain, problem), 1);
    assert_int_equal(initial_estimate(t, "lmcut", domain, problem), 3);
    assert_int_equal(initial_estimate(t, "hadd", domain, problem), 3);
    assert_int_equal(initial_estimate(t, "ff", domain, problem), 3);
}

TEST(conditional_effects_of_one_action_are_paid_for_once)
{
    const char *domain = "(define (domain d) (:predicates (wet ?x) (grown ?x))"
                         " (:action dry :parameters (?x) :effect (not (wet ?x)))"
                         " (:action wait :effect (forall (?x) (when (wet ?x) (grown ?x)))))";
    const char *problem = "(define (problem p) (:domain d) (:objects a b) (:init (wet a) (wet b))"
                          " (:goal (and (grown a) (grown b))))";
    assert_int_equal(initial_estimate(t, "lmcut", domain, problem), 1);
    assert_int_equal(initial_estimate(t, "pdb", domain, problem), 1);
    assert_int_equal(initial_estimate(t, "ff", domain, problem), 1);
}

TEST(huge_costs_are_rounded_down_by_little)
{
    const char *domain =
        "(define (domain d) (:predicates (done ?x)) (:functions (total-cost) (fee ?x))"
        " (:action do :parameters (?x)"
        "  :effect (and (done ?x) (increase (total-cost) (fee ?x)))))";
    const char *problem =
        "(define (problem p) (:domain d) (:objects a b c)"
        " (:init (= (fee a) 0) (= (fee b) 5000000007) (= (fee c) 9000000001))"
        " (:goal (and (done a) (done b) (done c))) (:metric minimize (total-cost)))";
    assert_in_range(initial_estimate(t, "hmax", domain, problem), 8990000000, 9000000001);
    assert_in_range(initial_estimate(t, "lmcut", domain, problem), 13985000000, 14000000008);
    assert_in_range(initial_estimate(t, "pdb", domain, problem), 13985000000, 14000000008);
}

RUN_TESTS(CASE(huge_costs_are_rounded_down_by_little), CASE(hmax_and_lmcut_never_overestimate),
          CASE(the_others_see_only_real_dead_ends), CASE(pattern_databases_never_overestimate),
          CASE(cartesian_abstractions_never_overestimate),
          CASE(negation_is_pushed_through_derived_atoms),
          CASE(conditional_effects_of_one_action_are_paid_for_once))
