#include "tests/support/random_adl.h"

#include "search/graphplan/picture.h"

enum { TASKS = 400 };

static const char *const searches[] = {"graphplan", "mea-graphplan"};

static PlanResult solve(Fixture *t, const PddlTask *task, const char *search)
{
    const PlannerOptions options = {.search = search, .keep_irrelevant = true};
    return planner_solve(t->arena, task, &options, &t->budget);
}

TEST(both_agree_with_blind_search_and_each_other)
{
    size_t plans = 0, proofs = 0;
    for (uint64_t seed = 0; seed < TASKS; seed++) {
        const PddlTask *task = random_adl_task(t, seed);
        const PlannerOptions options[] = {{.heuristic = "blind"},
                                          {.search = searches[0], .keep_irrelevant = true},
                                          {.search = searches[1], .keep_irrelevant = true}};
        PlanResult results[COUNT_OF(options)];
        bool all_finished = true;
        for (size_t i = 0; i < COUNT_OF(options); i++) {
            Budget budget = budget_part(&t->budget, WORK_PER_SECOND / 50);
            results[i] = planner_solve(t->arena, task, &options[i], &budget);
            assert_int_not_equal(results[i].status, PLAN_BROKEN);
            all_finished &= results[i].limit == LIMIT_NONE;
        }
        if (!all_finished)
            continue;
        assert_int_equal(results[1].status, results[0].status);
        assert_int_equal(results[2].status, results[0].status);
        proofs += results[0].status == PLAN_UNSOLVABLE && results[1].statistics.graph_nodes > 0;
        if (results[0].status != PLAN_FOUND)
            continue;
        assert_int_equal(results[1].statistics.graph_levels, results[2].statistics.graph_levels);
        assert_true(results[1].statistics.graph_levels <= results[0].plan.steps.count);
        plans += results[0].plan.steps.count > 0;
    }
    assert_true(plans > TASKS / 10);
    assert_true(proofs > 0);
}

static const PddlTask *pigeons(Fixture *t, const char *holes)
{
    return task_from_text(
        t,
        "(define (domain d) (:requirements :strips) (:predicates (free ?h) (out ?p) (in ?p))"
        " (:action put :parameters (?p ?h) :precondition (and (free ?h) (out ?p))"
        "  :effect (and (in ?p) (not (out ?p)) (not (free ?h)))))",
        string_format(t->arena,
                      "(define (problem p) (:domain d) (:objects a b c d h1 h2 h3 h4)"
                      " (:init (out a) (out b) (out c) (out d) %s)"
                      " (:goal (and (in a) (in b) (in c) (in d))))",
                      holes));
}

TEST(independent_steps_share_a_level)
{
    for (size_t i = 0; i < COUNT_OF(searches); i++) {
        const PlanResult result =
            solve(t, pigeons(t, "(free h1) (free h2) (free h3) (free h4)"), searches[i]);
        assert_int_equal(result.plan.steps.count, 4);
        assert_int_equal(result.statistics.graph_levels, 1);
        assert_false(result.optimal);
    }
}

TEST(nogoods_prove_what_no_mutex_shows)
{
    for (size_t i = 0; i < COUNT_OF(searches); i++) {
        const PlanResult result =
            solve(t, pigeons(t, "(free h1) (free h2) (free h3)"), searches[i]);
        assert_int_equal(result.status, PLAN_UNSOLVABLE);
        assert_true(result.statistics.expanded > 0);
    }
}

TEST(a_plan_is_found_long_after_the_graph_levels_off)
{
    const PddlTask *task =
        task_from_text(t,
                       "(define (domain d) (:requirements :strips) (:predicates (ready) (done ?j))"
                       " (:action work :parameters (?j) :precondition (ready)"
                       "  :effect (and (done ?j) (not (ready))))"
                       " (:action rest :effect (ready)))",
                       "(define (problem p) (:domain d) (:objects a b c d e f) (:init (ready))"
                       " (:goal (and (done a) (done b) (done c) (done d) (done e) (done f))))");
    for (size_t i = 0; i < COUNT_OF(searches); i++)
        assert_int_equal(solve(t, task, searches[i]).statistics.graph_levels, 11);
}

TEST(a_derived_atom_cannot_support_itself)
{
    const PddlTask *task = task_from_text(
        t,
        "(define (domain d) (:requirements :adl :derived-predicates) (:constants a b c)"
        " (:predicates (wire ?x ?y) (on) (armed) (live ?x))"
        " (:derived (live ?x) (or (and (= ?x a) (on)) (exists (?y) (and (wire ?y ?x) (live ?y)))))"
        " (:action join :parameters (?x ?y) :effect (wire ?x ?y))"
        " (:action arm :effect (armed)) (:action start :precondition (armed) :effect (on)))",
        "(define (problem p) (:domain d) (:init (wire b c) (wire c b)) (:goal (live c)))");
    for (size_t i = 0; i < COUNT_OF(searches); i++)
        assert_int_equal(solve(t, task, searches[i]).statistics.graph_levels, 2);
}

TEST(the_picture_has_levels_mutexes_and_the_plan)
{
    const PddlTask *task = task_from_text(
        t,
        "(define (domain d) (:requirements :adl) (:predicates (have) (eaten))"
        " (:action eat :precondition (have) :effect (and (eaten) (not (have))))"
        " (:action bake :precondition (not (have)) :effect (have)))",
        "(define (problem p) (:domain d) (:init (have)) (:goal (and (have) (eaten))))");
    const PlanningPicture picture =
        planning_picture(t->arena, task, GRAPHPLAN_PLAIN, 99, &t->budget);
    assert_int_equal(picture.status, PLAN_FOUND);
    assert_int_equal(picture.levels.count, 3);
    const PictureLevel *first = &picture.levels.items[1], *second = &picture.levels.items[2];
    assert_string_equal(first->actions.items[0].label, "(eat)");
    assert_true(first->actions.items[0].in_plan);
    assert_int_equal(first->actions.items[0].gives.count, 2);
    assert_int_equal(first->fact_mutexes.count, 2);
    assert_int_equal(second->fact_mutexes.count, 1);
    assert_int_equal(second->action_mutexes.count, 1);
    assert_false(second->actions.items[0].in_plan);
    assert_true(second->actions.items[1].in_plan);
    assert_true(planning_picture(t->arena, task, GRAPHPLAN_PLAIN, 7, &t->budget).is_cut);
}

RUN_TESTS(CASE(both_agree_with_blind_search_and_each_other), CASE(independent_steps_share_a_level),
          CASE(nogoods_prove_what_no_mutex_shows),
          CASE(a_plan_is_found_long_after_the_graph_levels_off),
          CASE(a_derived_atom_cannot_support_itself),
          CASE(the_picture_has_levels_mutexes_and_the_plan))
