/* The shape and the size of ground tasks. Effort is judged in work, which repeats. */
#include "tests/support/random_adl.h"

#include "search/ground/ground.h"

static PddlTask *read_task(Fixture *t, const char *domain, const char *problem)
{
    return task_from_text(
        t,
        string_format(t->arena, "(define (domain d) (:requirements :adl :derived-predicates) %s)",
                      domain),
        string_format(t->arena, "(define (problem p) (:domain d) %s)", problem));
}

static const GroundTask *ground(Fixture *t, const PddlTask *task)
{
    Budget budget = budget_part(&t->budget, WORK_PER_SECOND / 4);
    const GroundTask *result = ground_task(t->arena, task, &task->goal, 1, &budget);
    assert_non_null(result);
    return result;
}

/* The pattern once for each number below `count`: '#' stands for the number, '+' for the next. */
static const char *repeat(Fixture *t, const char *pattern, size_t count)
{
    Text text = text_new(t->arena);
    for (size_t i = 0; i < count; i++)
        for (const char *c = pattern; *c; c++)
            if (*c == '#' || *c == '+')
                text_format(&text, "%zu", i + (*c == '+'));
            else
                text_add_char(&text, *c);
    return text_string(&text);
}

static const char *chain(Fixture *t, size_t length, const char *init, const char *goal)
{
    return string_format(t->arena, "(:objects %s) (:init %s %s) (:goal %s)",
                         repeat(t, "n# ", length + 1), repeat(t, "(next n# n+)", length), init,
                         goal);
}

TEST(a_long_chain_of_values_is_one_variable_at_linear_cost)
{
    const GroundTask *task =
        ground(t, read_task(t,
                            "(:predicates (next ?a ?b) (is ?a)) (:action up :parameters (?a ?b)"
                            " :precondition (and (is ?a) (next ?a ?b))"
                            " :effect (and (not (is ?a)) (is ?b)))",
                            chain(t, 20000, "(is n0)", "(is n20000)")));
    assert_int_equal(task->variable_count, 1);
    assert_int_equal(task->fact_count, 20001);
    assert_int_equal(task->operators[0].effect_count, 1);
}

TEST(many_actions_without_parameters_are_cheap)
{
    const char *domain = string_format(
        t->arena, "(:constants %s) (:predicates (is ?a)) %s", repeat(t, "n# ", 5001),
        repeat(t, "(:action a# :precondition (is n#) :effect (and (not (is n#)) (is n+)))", 5000));
    assert_int_equal(
        ground(t, read_task(t, domain, "(:init (is n0)) (:goal (is n5000))"))->operator_count,
        5000);
}

TEST(many_parameters_are_joined_not_multiplied)
{
    const char *domain = string_format(
        t->arena,
        "(:predicates (next ?a ?b) (seen ?a) (wide %s)) (:action walk :parameters (%s)"
        " :precondition (and %s) :effect (and (seen ?v70) (wide %s)))",
        repeat(t, "?v# ", 71), repeat(t, "?v# ", 71), repeat(t, "(next ?v# ?v+)", 70),
        repeat(t, "?v# ", 71));
    assert_int_equal(
        ground(t, read_task(t, domain, chain(t, 99, "", "(seen n99)")))->operator_count, 30);
}

TEST(a_conjunction_of_disjunctions_is_not_multiplied_out)
{
    const GroundTask *task = ground(
        t, read_task(t,
                     "(:predicates (next ?a ?b) (p ?a) (q ?a) (done))"
                     " (:action set :parameters (?a) :effect (and (p ?a) (q ?a)))"
                     " (:action end :precondition (forall (?a) (or (p ?a) (q ?a))) :effect (done))",
                     chain(t, 49, "", "(done)")));
    assert_int_equal(task->operator_count, 51);
    assert_int_equal(task->gate_count, 50);
}

static const char folding_domain[] =
    "(:predicates (next ?a ?b) (p ?a) (first ?a) (upto ?a))"
    " (:derived (upto ?b) (and (p ?b) (or (first ?b) (exists (?a) (and (next ?a ?b) (upto ?a))))))"
    " (:action set :parameters (?a) :effect (p ?a))";

TEST(a_deep_derived_chain_has_no_cycle_and_flattens_to_facts)
{
    const GroundTask *task =
        ground(t, read_task(t, folding_domain, chain(t, 30000, "(first n0)", "(upto n30000)")));
    assert_int_equal(task->gate_count, 0);
    assert_int_equal(task->goals[0].condition.count, 30001);
}

TEST(only_a_real_cycle_is_marked)
{
    const char *domain =
        "(:predicates (next ?a ?b) (p ?a) (lit ?a))"
        " (:derived (lit ?b) (or (p ?b) (exists (?a) (and (next ?a ?b) (lit ?a)))))"
        " (:action set :parameters (?a) :effect (p ?a))";
    const GroundTask *task =
        ground(t, read_task(t, domain, chain(t, 5, "(next n2 n1)", "(lit n5)")));
    size_t cyclic = 0;
    for (size_t g = 0; g < task->gate_count; g++)
        cyclic += task->gates[g].cycle_end != 0;
    assert_in_range(cyclic, 2, 3);
    assert_true(task->gate_count > cyclic);
}

TEST(a_derived_predicate_with_loose_arguments_is_not_tabulated)
{
    const GroundTask *task = ground(
        t, read_task(
               t,
               "(:predicates (next ?a ?b) (p ?a) (free ?a ?b ?c))"
               " (:derived (free ?a ?b ?c) (and (p ?a) (not (p ?b)) (not (p ?c))))"
               " (:action go :parameters (?a ?b) :precondition (and (next ?a ?b) (free ?a ?b ?b))"
               " :effect (p ?b))",
               chain(t, 2000, "(p n0)", "(p n2000)")));
    assert_int_equal(task->operator_count, 2000);
    assert_int_equal(task->operators[1].precondition.count, 2);
}

static PddlTask *register_task(Fixture *t, const char *effect, size_t values, bool is_promised)
{
    PddlTask *task =
        read_task(t,
                  string_format(t->arena,
                                "(:predicates (value ?v) (next ?a ?b))"
                                " (:action set :parameters (?new) :effect (and %s (value ?new)))",
                                effect),
                  chain(t, values - 1, "(value n0)", "(value n1)"));
    task->predicates.items[0].is_functional = is_promised;
    return task;
}

TEST(overwriting_a_value_is_one_unconditional_effect)
{
    const char *idioms[] = {"(forall (?v) (not (value ?v)))",
                            "(forall (?v) (when (value ?v) (not (value ?v))))"};
    for (size_t i = 0; i < 2 * COUNT_OF(idioms); i++) {
        const bool is_promised = i % 2;
        const size_t values = is_promised ? 5000 : 20;
        const GroundTask *task = ground(t, register_task(t, idioms[i / 2], values, is_promised));
        assert_int_equal(task->variable_count, 1);
        assert_int_equal(task->fact_count, values);
        assert_int_equal(task->operators[3].effect_count, 1);
        assert_int_equal(task->operators[3].effects[0].condition.count, 0);
    }
}

TEST(stepping_a_wide_value_has_an_effect_for_each_value_and_no_none)
{
    PddlTask *task = read_task(
        t,
        "(:predicates (value ?v) (next ?a ?b)) (:action step :effect"
        " (forall (?a ?b) (when (and (value ?a) (next ?a ?b)) (and (not (value ?a)) (value ?b)))))",
        chain(t, 20000, "(value n0)", "(value n1)"));
    task->predicates.items[0].is_functional = true;
    const GroundTask *result = ground(t, task);
    assert_int_equal(result->fact_count, 20001);
    assert_int_equal(result->operators[0].effect_count, 20000);
}

TEST(values_that_nothing_reads_are_merged_with_their_operators)
{
    const GroundTask *whole =
        ground(t, register_task(t, "(forall (?v) (not (value ?v)))", 50, true));
    const GroundTask *part = ground_task_relevant(t->arena, whole, &(Index){0}, 1);
    assert_int_equal(part->fact_count, 2);
    assert_int_equal(part->operator_count, 1);
}

TEST(a_goal_of_two_exclusive_atoms_is_impossible)
{
    PddlTask *task = read_task(t,
                               "(:predicates (a) (b) (c))"
                               " (:action go :precondition (a) :effect (and (b) (not (a))))"
                               " (:action never :precondition (and (a) (b)) :effect (c))",
                               "(:init (a)) (:goal (and (a) (b)))");
    const GroundTask *result = ground(t, task);
    assert_true(result->goals[0].is_impossible);
    assert_int_equal(result->operator_count, 1);
    assert_int_equal(result->fact_count, 2);
}

TEST(pools_are_split_by_what_never_changes_and_kept_whole_by_relevance)
{
    PddlTask *task = read_task(t,
                               "(:predicates (next ?a ?b) (odd ?a) (active ?a))"
                               " (:action make :parameters (?a) :effect (active ?a))",
                               chain(t, 4, "(odd n1)", "(active n0)"));
    task->predicates.items[0].orders_slots = true;
    IndexVec pool = {0};
    for (Index object = 0; object < task->objects.count; object++)
        VEC_PUSH(t->arena, &pool, object);
    VEC_PUSH(t->arena, &task->pools, pool);
    const GroundTask *part = ground_task_relevant(t->arena, ground(t, task), &(Index){0}, 1);
    assert_int_equal(part->pool_count, 1);
    assert_int_equal(part->pools[0].count, 4);
    assert_int_equal(index_vec_find(&part->pools[0], 1), NO_INDEX);
    assert_int_equal(part->variable_count, 4);
}

TEST(grounding_stops_when_the_budget_is_spent)
{
    const PddlTask *task = read_task(t,
                                     "(:predicates (next ?a ?b) (p ?a ?b ?c ?d)) (:action all"
                                     " :parameters (?a ?b ?c ?d) :effect (p ?a ?b ?c ?d))",
                                     chain(t, 500, "", "(p n0 n0 n0 n0)"));
    Budget budget = budget_part(&t->budget, 100000);
    assert_null(ground_task(t->arena, task, &task->goal, 1, &budget));
    assert_int_equal(budget.reached, LIMIT_WORK);
}

RUN_TESTS(CASE(a_long_chain_of_values_is_one_variable_at_linear_cost),
          CASE(many_actions_without_parameters_are_cheap),
          CASE(many_parameters_are_joined_not_multiplied),
          CASE(a_conjunction_of_disjunctions_is_not_multiplied_out),
          CASE(a_deep_derived_chain_has_no_cycle_and_flattens_to_facts),
          CASE(only_a_real_cycle_is_marked),
          CASE(a_derived_predicate_with_loose_arguments_is_not_tabulated),
          CASE(overwriting_a_value_is_one_unconditional_effect),
          CASE(stepping_a_wide_value_has_an_effect_for_each_value_and_no_none),
          CASE(values_that_nothing_reads_are_merged_with_their_operators),
          CASE(a_goal_of_two_exclusive_atoms_is_impossible),
          CASE(pools_are_split_by_what_never_changes_and_kept_whole_by_relevance),
          CASE(grounding_stops_when_the_budget_is_spent))
