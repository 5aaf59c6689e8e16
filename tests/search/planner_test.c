/* Every way to plan is held against blind search on seeded random tasks. The planner has each plan
 * validated itself, and would answer PLAN_BROKEN. */
#include "pddl/validate.h"
#include "search/algorithm/astar.h"
#include "search/algorithm/greedy.h"
#include "search/algorithm/race.h"
#include "search/ground/ground.h"
#include "search/heuristic/pattern/refute.h"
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
    GoalAnswer answer = {.arena = t->arena, .options = &options};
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

/* The defaults finish these tasks blindly, so their later stages are run by hand. */
static StateSpace *pruned_space(Fixture *t, const PddlTask *lifted)
{
    const GroundTask *task = ground_task(t->arena, lifted, &lifted->goal, 1, &t->budget);
    task = symmetry_add_pools(t->arena, task, &lifted->goal, &t->budget);
    task = ground_task_relevant(t->arena, task, &(Index){0}, 1);
    return space_new(t->arena, ground_task_pruned(t->arena, task, &t->budget));
}

TEST(the_race_finds_the_optimum_of_a_pruned_task)
{
    const PlannerOptions options = {0};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        const PddlTask *task = random_task(t, seed);
        GoalAnswer answer = {.arena = t->arena, .options = &options};
        Race *race = race_new(t->arena, pruned_space(t, task), seed % 3 > 0, &answer);
        while (answer_is_open(&answer))
            race_take_turn(race, &t->budget);
        assert_same_optimum(answer.result, solve_blindly(t, task));
    }
}

TEST(looking_ahead_saves_estimates_and_loses_no_plan)
{
    const PlannerOptions options = {.fast = true};
    uint64_t steps = 0, estimates = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        const PddlTask *task = random_task(t, seed);
        const Greedy *usual = greedy_new_usual(t->arena, pruned_space(t, task), &t->budget);
        GoalAnswer answer = {.arena = t->arena, .options = &options};
        assert_true(greedy_run(greedy_new_bold(t->arena, usual), &answer, &t->budget));
        assert_int_equal(answer.result.status, solve_blindly(t, task).status);
        if (answer.result.status != PLAN_FOUND)
            continue;
        assert_true(
            replay_plan(replay_new(t->arena, task), &answer.result.plan, &task->goal).valid);
        steps += answer.result.plan.steps.count;
        estimates += answer.result.statistics.evaluated;
    }
    assert_true(estimates < steps);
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

TEST(projections_refute_only_what_is_unsolvable)
{
    size_t refuted = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        const PddlTask *lifted = random_task(t, seed);
        const GroundTask *task = ground_task(t->arena, lifted, &lifted->goal, 1, &t->budget);
        Refuter *refuter = refuter_new(t->arena, space_new(t->arena, task));
        if (task->goals[0].is_impossible || !refuter_run(refuter, 100000, &t->budget))
            continue;
        assert_int_equal(solve_blindly(t, lifted).status, PLAN_UNSOLVABLE);
        refuted++;
    }
    assert_true(refuted > SEEDS / 30);
}

/* Thirty dials that one turn can move together: too many states for any sweep. A dial only passes 2
 * while its guard is at 3, and stays at 3 while a dial that it guards is there. */
static const PddlTask *dials_task(Fixture *t, const char *goal)
{
    Text objects = text_new(t->arena), init = text_new(t->arena);
    for (unsigned d = 0; d < 30; d++) {
        text_format(&objects, " d%u", d);
        text_format(&init, " (at d%u n0)", d);
        if (d % 2 == 1)
            text_format(&init, " (guards d%u d%u)", d - 1, d);
    }
    return task_from_text(
        t,
        "(define (domain dials) (:types dial mark) (:constants n0 n1 n2 n3 - mark)"
        " (:predicates (at ?d - dial ?n - mark) (next ?m ?n - mark) (guards ?g ?d - dial))"
        " (:action step :parameters (?d - dial ?m ?n - mark) :effect (and (not (at ?d ?m)) (at ?d "
        "?n))"
        "  :precondition (and (at ?d ?m) (next ?m ?n) (forall (?e - dial) (and"
        "   (imply (and (= ?m n2) (guards ?e ?d)) (at ?e n3))"
        "   (imply (and (= ?m n3) (guards ?d ?e)) (not (at ?e n3)))))))"
        " (:action turn :effect (forall (?d - dial)"
        "  (when (at ?d n1) (and (not (at ?d n1)) (at ?d n2))))))",
        string_format(t->arena,
                      "(define (problem p) (:domain dials) (:objects %s - dial) (:init %s"
                      " (next n0 n1) (next n1 n2) (next n2 n3) (next n3 n0)) (:goal %s))",
                      text_string(&objects), text_string(&init), goal));
}

TEST(many_goals_are_decided_in_a_space_too_large_to_sweep)
{
    const PddlTask *task = dials_task(t, "(at d1 n3)");
    const PddlGoal goals[] = {
        task->goal,
        dials_task(t, "(and (at d1 n3) (at d3 n3) (at d5 n3))")->goal,
        dials_task(t, "(forall (?d - dial) (at ?d n3))")->goal,
        dials_task(t, "(exists (?g ?d - dial) (and (guards ?g ?d) (at ?d n3) (at ?g n0)))")->goal,
    };
    const PlanResult *results = planner_solve_many(t->arena, task, goals, COUNT_OF(goals),
                                                   &(PlannerOptions){0}, &t->budget);
    assert_true(results[0].optimal && results[0].plan.cost == 5);
    assert_true(results[1].optimal && results[1].plan.cost == 13);
    assert_true(results[2].status == PLAN_FOUND && results[2].lower_bound <= 61);
    assert_int_equal(results[3].status, PLAN_UNSOLVABLE);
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
          CASE(the_race_finds_the_optimum_of_a_pruned_task),
          CASE(looking_ahead_saves_estimates_and_loses_no_plan),
          CASE(many_goals_get_the_answers_that_each_gets_alone),
          CASE(projections_refute_only_what_is_unsolvable),
          CASE(many_goals_are_decided_in_a_space_too_large_to_sweep),
          CASE(a_search_that_is_cut_short_gives_true_bounds), CASE(unknown_names_are_refused))
