#include "mtcore/metamorphic/candidates.h"
#include "mtcore/metamorphic/cheaper.h"
#include "mtcore/metamorphic/check.h"
#include "mtcore/mutants/score.h"
#include "pddl/plan_read.h"
#include "pddl/read.h"
#include "pddl/validate.h"
#include "tests/support/fixture.h"

static const PddlTask *delivery(Fixture *t)
{
    return pddl_read_files(t->arena, "tests/mtcore/delivery/domain.pddl",
                           "tests/mtcore/delivery/problem.pddl", &t->diag);
}

static const Plan *plan_of(Fixture *t, const PddlTask *task, const char *text)
{
    Plan *plan = plan_read(t->arena, task, source_from_string(t->arena, "plan", text), &t->diag);
    const Validation validation = pddl_validate(t->arena, task, plan);
    assert_true(validation.valid);
    plan->cost = validation.cost;
    return plan;
}

TEST(the_papers_mutants_are_22_of_30)
{
    StringVec left_out = {0};
    for (PlannerMutant mutant = 0; mutant < MUTANT_COUNT; mutant++)
        if (!mutants_have(mutants_of_paper(), mutant))
            VEC_PUSH(t->arena, &left_out, mutant_name(t->arena, mutant));
    assert_string_equal(string_join(t->arena, &left_out, " "),
                        "f1-h3 f1-h4 f1-h6 f4-h2 f4-h4 f4-h6 f5-h2 f5-h6");
}

/* Scoring walks one shared graph; a real follow-up is a task of its own, grounded anew. */
TEST(scores_agree_with_real_follow_ups)
{
    const PddlTask *task = delivery(t);
    MutantGraph *graph = graph_of_task(t->arena, task, &t->budget);
    const GraphPaths states = candidates_generate(t->arena, graph, 30, false, &t->budget).states;
    const MutantSet all = (1U << MUTANT_COUNT) - 1;
    const MutantSet *caught = mutants_score(t->arena, graph, &states, all, 2, &t->budget);
    size_t catches = 0;
    for (size_t i = 0; i < states.count; i++) {
        const Plan prefix = graph_plan_of_path(t->arena, graph, &states.items[i]);
        const FollowUp follow_up = follow_up_after(t->arena, task, &prefix);
        assert_true(i == 0 || states.items[i - 1].cost <= prefix.cost);
        for (PlannerMutant mutant = 0; mutant < MUTANT_COUNT; mutant++) {
            const Cost source = mutant_solve(t->arena, mutant, task, &t->budget).plan.cost;
            const Cost rest = mutant_solve(t->arena, mutant, follow_up.task, &t->budget).plan.cost;
            assert_int_equal(mutants_have(caught[i], mutant), prefix.cost + rest < source);
            catches += mutants_have(caught[i], mutant);
        }
    }
    assert_true(catches > states.count);
}

TEST(cuts_start_at_the_end_and_leave_out_the_goal)
{
    const PddlTask *task = delivery(t);
    const Plan plan = planner_solve(t->arena, task, &(PlannerOptions){0}, &t->budget).plan;
    const IndexVec cuts = select_cuts(t->arena, task, &plan, 60, false);
    assert_int_equal(plan.steps.count, 7);
    assert_int_equal(cuts.count, 6);
    assert_memory_equal(cuts.items, ((Index[]){6, 3, 5, 2, 4, 1}), 6 * sizeof(Index));
}

/* Sixty lamps that only get in the way of a proof, and a detour that has no needless step. */
TEST(a_plan_is_improved_locally_where_optimal_search_gives_up)
{
    enum { LAMPS = 60 };
    const char *domain =
        "(define (domain d) (:constants x y z) (:predicates (at ?p) (road ?a ?b) (off ?l) (on ?l))"
        "(:action go :parameters (?a ?b) :precondition (and (at ?a) (road ?a ?b))"
        " :effect (and (not (at ?a)) (at ?b)))"
        "(:action light :parameters (?l) :precondition (off ?l) :effect (and (not (off ?l)) (on "
        "?l))))";
    Text objects = text_new(t->arena), init = text_new(t->arena), goal = text_new(t->arena);
    Text steps = text_new(t->arena);
    for (int i = 0; i < LAMPS; i++) {
        text_format(&objects, " l%d", i);
        text_format(&init, "(off l%d)", i);
        text_format(&goal, "(on l%d)", i);
        text_format(&steps, "(light l%d)", i);
    }
    text_add(&steps, "(go x y) (go y x) (go x y) (go y z)");
    const char *problem =
        string_format(t->arena,
                      "(define (problem p) (:domain d) (:objects %s) (:goal (and (at z) %s))"
                      "(:init (at x) (road x y) (road y x) (road y z) (road x z) %s))",
                      text_string(&objects), text_string(&goal), text_string(&init));
    const PddlTask *task = pddl_read(t->arena, source_from_string(t->arena, "domain", domain),
                                     source_from_string(t->arena, "problem", problem), &t->diag);
    const PlanResult result = cheaper_plan_find(
        t->arena, task, plan_of(t, task, text_string(&steps)), 200000, &t->budget);
    assert_int_equal(result.plan.cost, LAMPS + 1);
    assert_false(result.optimal);
}

TEST(a_relation_that_does_not_hold_blames_nobody)
{
    const char *domain =
        "(define (domain d) (:predicates (used ?x) (ready) (done))"
        "(:action prepare :effect (ready))"
        "(:action finish :precondition (ready) :effect (done))"
        "(:action cheat :parameters (?x) :precondition (not (used ?x)) :effect (done)))";
    const char *problem =
        "(define (problem p) (:domain d) (:objects a) (:init (used a)) (:goal (done)))";
    const PlannerInput input = {pddl_read(t->arena, source_from_string(t->arena, "domain", domain),
                                          source_from_string(t->arena, "problem", problem),
                                          &t->diag)};
    CheckOptions options = check_options_usual(
        planner_spec_parse(t->arena, "builtin:optimal", ".", NOWHERE, &t->diag), (RunLimits){0});
    options.relations = 1U << RELATION_IRRELEVANT_OBJECTS;
    const CheckResult result = optimality_check(t->arena, &input, &options, &t->budget, &t->diag);
    assert_int_equal(result.source.plan.cost, 2);
    assert_int_equal(result.runs[0].plan.cost, 1);
    assert_int_equal(result.verdict, VERDICT_NO_VIOLATION_FOUND);
}

RUN_TESTS(CASE(the_papers_mutants_are_22_of_30), CASE(scores_agree_with_real_follow_ups),
          CASE(cuts_start_at_the_end_and_leave_out_the_goal),
          CASE(a_plan_is_improved_locally_where_optimal_search_gives_up),
          CASE(a_relation_that_does_not_hold_blames_nobody))
