#include "base/tunables.h"
#include "mtcore/hunt/edits.h"
#include "mtcore/hunt/grammar.h"
#include "mtcore/hunt/supply.h"
#include "mtcore/hunt/traps.h"
#include "mtcore/mutants/best_first.h"
#include "tests/support/fixture.h"

#define ALL_FEATURES (FEATURE_BIT(FEATURE_COUNT) - 1)

static Repertoire accepting(FeatureSet features)
{
    Repertoire repertoire = {0};
    for (size_t i = 0; i < 100; i++)
        repertoire_accept(&repertoire, features);
    return repertoire;
}

static const Specimen *random_specimen(Arena *arena, const Repertoire *repertoire, uint64_t seed)
{
    Random random = random_new(seed, 0);
    const TaskTexts texts = grammar_task(arena, repertoire_draw(repertoire, &random), &random);
    return specimen_of_texts(arena, texts.domain, texts.problem, WORK_HUNT_ORACLE);
}

TEST(the_grammar_has_every_feature_and_the_oracle_agrees_with_the_planner)
{
    const Repertoire repertoire = accepting(ALL_FEATURES);
    FeatureSet seen = 0;
    size_t fit = 0;
    Arena *arena = arena_new(t->arena);
    for (uint64_t seed = 0; seed < 600; seed++, arena_clear(arena)) {
        const Specimen *specimen = random_specimen(arena, &repertoire, seed);
        if (!specimen)
            continue;
        fit++;
        seen |= specimen->features;
        const PlanResult ours =
            planner_solve(arena, specimen->input.task, &(PlannerOptions){0}, &t->budget);
        assert_int_equal(ours.status, specimen->truth.status);
        assert_int_equal(ours.plan.cost, specimen->truth.plan.cost);
    }
    const StringVec missing = feature_names(t->arena, ALL_FEATURES & ~seen);
    assert_string_equal(string_join(t->arena, &missing, " "), "");
    assert_true(fit > 550);
}

TEST(a_feature_is_dropped_only_if_it_is_mostly_refused)
{
    const FeatureSet known = FEATURE_BIT(FEATURE_PARAMETERS) | FEATURE_BIT(FEATURE_FORALL);
    Repertoire repertoire = accepting(known);
    for (size_t i = 0; i < 4; i++) {
        repertoire_suspect(&repertoire, known | FEATURE_BIT(FEATURE_WHEN))->refused++;
        repertoire_suspect(&repertoire, known)->refused++;
    }
    assert_int_equal(repertoire_dropped(&repertoire), FEATURE_BIT(FEATURE_WHEN));
    assert_false(repertoire_admits(&repertoire, FEATURE_BIT(FEATURE_WHEN)));
    assert_true(repertoire_admits(&repertoire, known | FEATURE_BIT(FEATURE_OR)));
    assert_false(
        repertoire_admits(&repertoire, FEATURE_BIT(FEATURE_OR) | FEATURE_BIT(FEATURE_COSTS)));
}

/* Or else reducing would never end. */
TEST(simplifying_comes_to_an_end)
{
    const Repertoire repertoire = accepting(ALL_FEATURES);
    for (uint64_t seed = 0; seed < 5; seed++) {
        Arena *arena = arena_new(t->arena);
        Random random = random_new(seed, 1);
        const Specimen *specimen = NULL;
        while (!specimen)
            specimen = random_specimen(arena, &repertoire, random_next(&random));
        Sexpr files = specimen->files;
        size_t steps = 0;
        for (Sexprs edits; (edits = edits_simplifying(arena, &files)).count > 0; steps++) {
            assert_true(steps < 200);
            files = edits.items[random_below(&random, edits.count)];
            specimen_new(arena, files, WORK_HUNT_ORACLE);
        }
        assert_true(steps > 0);
        arena_destroy(arena);
    }
}

typedef struct {
    BestFirst search;
    Heuristic *lmcut;
} Astar;

static Cost rank_by_lmcut(BestFirst *search, StateId state, Cost cost)
{
    Heuristic *lmcut = ((Astar *)search)->lmcut;
    state_load(search->graph->state, tree_node(search->graph->tree, state)->words);
    return cost_add(cost, lmcut->estimate(lmcut, search->graph->state));
}

static Cost cost_without_reopening(Fixture *t, const PddlTask *task)
{
    MutantGraph *graph = graph_of_task(t->arena, task, &t->budget);
    Astar astar = {best_first_new(t->arena, graph, rank_by_lmcut),
                   heuristic_lmcut(t->arena, graph->task, COSTS_REAL, &t->budget)};
    best_first_start(&astar.search, GRAPH_ROOT);
    StateId state;
    while (!graph->nodes.items[state = best_first_next(&astar.search)].is_goal)
        best_first_expand(&astar.search, state, &t->budget);
    return astar.search.visits.items[state].cost;
}

TEST(traps_catch_a_search_that_does_not_reopen)
{
    size_t made = 0, caught = 0;
    for (uint64_t seed = 0; seed < 12; seed++) {
        Random random = random_new(seed, 0);
        const Specimen *trap = trap_for_closed_states(t->arena, &random);
        made += trap != NULL;
        caught += trap && cost_without_reopening(t, trap->input.task) > trap->truth.plan.cost;
    }
    assert_true(caught > 0 && 2 * caught > made);
}

/* Many faults need two of them in one task. */
TEST(corners_often_meet)
{
    const Supply supply = {accepting(ALL_FEATURES)};
    const uint64_t tasks = 200;
    size_t pairs = 0;
    for (uint64_t seed = 0; seed < tasks; seed++) {
        Random random = random_new(seed, 0);
        Arena *scratch = arena_new(t->arena);
        const Specimen *task = supply_next(scratch, &supply, &random, &(Origin){0});
        const size_t corners = task ? __builtin_popcountll(task->features & CORNER_FEATURES) : 0;
        pairs += corners * (corners - 1) / 2;
        arena_destroy(scratch);
    }
    assert_true(pairs > 6 * tasks);
}

RUN_TESTS(CASE(corners_often_meet),
          CASE(the_grammar_has_every_feature_and_the_oracle_agrees_with_the_planner),
          CASE(a_feature_is_dropped_only_if_it_is_mostly_refused),
          CASE(simplifying_comes_to_an_end), CASE(traps_catch_a_search_that_does_not_reopen))
