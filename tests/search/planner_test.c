/* Every way to plan is held against blind search on seeded random tasks. The planner has each plan
 * validated itself, and would answer PLAN_BROKEN. */
#include "search/algorithm/astar.h"
#include "search/ground/ground.h"
#include "search/planner.h"
#include "search/prune/symmetry.h"
#include "tests/support/random_adl.h"
#include "tests/support/random_errands.h"

enum { SEEDS = 150 };

static const PddlTask *random_task(Fixture *t, uint64_t seed)
{
    return seed % 4 == 1 ? random_adl_task(t, seed) : random_errands_task(t, seed);
}

static PlanResult solve(Fixture *t, const PddlTask *task, PlannerOptions options)
{
    return planner_solve(t->arena, task, &options, &t->budget);
}

static PlanResult solve_blindly(Fixture *t, const PddlTask *task)
{
    return solve(t, task, (PlannerOptions){.heuristic = "blind", .keep_irrelevant = true});
}

static void assert_same_optimum(PlanResult result, PlanResult truth)
{
    assert_int_equal(result.status, truth.status);
    assert_int_equal(result.plan.cost, truth.plan.cost);
    assert_int_equal(result.optimal, truth.status == PLAN_FOUND);
}

TEST(optimal_configurations_agree_with_blind_search)
{
    size_t long_plans = 0, unsolvable = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        const PddlTask *task = random_task(t, seed);
        const PlanResult truth = solve_blindly(t, task);
        assert_same_optimum(solve(t, task, (PlannerOptions){0}), truth);
        assert_same_optimum(solve(t, task, (PlannerOptions){.heuristic = "hmax"}), truth);
        assert_same_optimum(solve(t, task, (PlannerOptions){.heuristic = "lmcut"}), truth);
        if (seed % 15 == 0)
            assert_same_optimum(solve(t, task, (PlannerOptions){.heuristic = "pdb"}), truth);
        long_plans += truth.plan.steps.count > 7;
        unsolvable += truth.status == PLAN_UNSOLVABLE;
    }
    assert_true(long_plans > SEEDS / 10 && unsolvable > SEEDS / 10);
}

TEST(the_other_configurations_are_complete_and_claim_no_more_than_is_true)
{
    static const PlannerOptions configurations[] = {
        {.fast = true},        {.fast = true, .heuristic = "goalcount"},
        {.search = "wastar"},  {.heuristic = "lmcut", .weight = 2},
        {.heuristic = "hadd"},
    };
    for (uint64_t seed = 0; seed < SEEDS / 2; seed++) {
        const PddlTask *task = random_task(t, seed);
        const PlanResult truth = solve_blindly(t, task);
        for (size_t i = 0; i < COUNT_OF(configurations); i++) {
            const PlanResult result = solve(t, task, configurations[i]);
            assert_int_equal(result.status, truth.status);
            assert_true(result.lower_bound <= truth.lower_bound);
            if (configurations[i].weight > 0)
                assert_true(result.plan.cost <= configurations[i].weight * truth.plan.cost);
        }
    }
}

static PlanResult search_blindly(Fixture *t, const GroundTask *task, Stubborn *stubborn)
{
    const PlannerOptions options = {0};
    Answer answer = {.arena = t->arena, .options = &options};
    AStar *search = astar_new(t->arena, space_new(t->arena, task), BLIND_GUIDANCE);
    astar_prune_with(search, stubborn);
    astar_run(search, &answer, &t->budget);
    return answer.result;
}

TEST(symmetries_and_stubborn_sets_save_states_and_keep_the_optimum)
{
    uint64_t plain = 0, symmetric = 0, stubborn = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        const PddlTask *lifted = random_errands_task(t, seed);
        const GroundTask *whole = ground_task(t->arena, lifted, &lifted->goal, 1, &t->budget);
        const GroundTask *task = ground_task_relevant(t->arena, whole, &(Index){0}, 1);
        const GroundTask *pooled = symmetry_add_pools(t->arena, whole, &lifted->goal, &t->budget);
        pooled = ground_task_relevant(t->arena, pooled, &(Index){0}, 1);
        const PlanResult truth = search_blindly(t, task, NULL);
        const PlanResult by_pools = search_blindly(t, pooled, NULL);
        const PlanResult by_sets = search_blindly(t, task, stubborn_new(t->arena, task));
        assert_same_optimum(by_pools, truth);
        assert_same_optimum(by_sets, truth);
        assert_same_optimum(search_blindly(t, pooled, stubborn_new(t->arena, pooled)), truth);
        plain += truth.statistics.stored;
        symmetric += by_pools.statistics.stored;
        stubborn += by_sets.statistics.stored;
    }
    assert_true(symmetric < plain * 3 / 4);
    assert_true(stubborn < plain);
}

TEST(many_goals_get_the_answers_that_each_gets_alone)
{
    enum { GOALS = 8 };
    for (uint64_t seed = 0; seed < 12; seed++) {
        PddlTask task = *random_errands_task(t, seed);
        PddlGoal goals[GOALS];
        for (size_t i = 0; i < GOALS; i++)
            goals[i] = random_errands_task(t, seed + 100 * i)->goal;
        const PlanResult *results =
            planner_solve_many(t->arena, &task, goals, GOALS, &(PlannerOptions){0}, &t->budget);
        for (size_t i = 0; i < GOALS; i++) {
            task.goal = goals[i];
            assert_same_optimum(results[i], solve_blindly(t, &task));
        }
    }
}

TEST(a_search_that_is_cut_short_gives_true_bounds)
{
    size_t cut_short = 0;
    for (uint64_t seed = 0; seed < SEEDS / 5; seed++) {
        const PddlTask *task = random_errands_task(t, seed);
        const PlanResult truth = solve_blindly(t, task);
        for (uint64_t work = 1000; work < 1000000; work *= 3) {
            Budget budget = budget_part(&t->budget, work);
            const PlanResult result = planner_solve(t->arena, task, &(PlannerOptions){0}, &budget);
            assert_true(result.lower_bound <= truth.lower_bound);
            if (result.limit == LIMIT_NONE)
                assert_same_optimum(result, truth);
            else
                assert_true(result.limit == LIMIT_WORK && !result.optimal);
            cut_short += result.limit == LIMIT_WORK && result.lower_bound > 0;
        }
    }
    assert_true(cut_short > 10);
}

TEST(unknown_names_are_refused)
{
    const PlanResult result = solve(t, random_task(t, 0), (PlannerOptions){.search = "dfs"});
    assert_int_equal(result.status, PLAN_UNSUPPORTED);
    assert_contains(result.message, "no search 'dfs'");
}

RUN_TESTS(CASE(optimal_configurations_agree_with_blind_search),
          CASE(the_other_configurations_are_complete_and_claim_no_more_than_is_true),
          CASE(symmetries_and_stubborn_sets_save_states_and_keep_the_optimum),
          CASE(many_goals_get_the_answers_that_each_gets_alone),
          CASE(a_search_that_is_cut_short_gives_true_bounds), CASE(unknown_names_are_refused))
