#include "base/files.h"
#include "pddl/print.h"
#include "pddl/read.h"
#include "pddl/sexpr.h"
#include "tests/support/fixture.h"

#include <string.h>

static PddlTask *read_texts(Fixture *t, const char *domain, const char *problem)
{
    t->diag = diag_new(t->arena);
    return pddl_read(t->arena, source_from_string(t->arena, "domain", domain),
                     source_from_string(t->arena, "problem", problem), &t->diag);
}

static PddlTask *read_sections(Fixture *t, const char *domain, const char *problem)
{
    return read_texts(t, string_format(t->arena, "(define (domain d)\n%s)", domain),
                      string_format(t->arena, "(define (problem p) (:domain d)\n%s)", problem));
}

static const char *printed(Fixture *t, const PddlTask *task,
                           void (*print)(Text *, const PddlTask *))
{
    Text text = text_new(t->arena);
    print(&text, task);
    return text_string(&text);
}

static PddlTask *read_back(Fixture *t, const PddlTask *task)
{
    PddlTask *again =
        read_texts(t, printed(t, task, pddl_print_domain), printed(t, task, pddl_print_problem));
    assert_string_equal(fixture_messages(t), "");
    return again;
}

TEST(faults_are_named_with_their_place)
{
    static const char *const faults[][3] = {
        {"(:predicate (p))", "", "did you mean ':predicates'?"},
        {"(:predicates (p ?x))", "(:init (p))", "problem:2:8: error: 'p' takes 1 argument, not 0"},
        {"(:predicates (p)\n(:action a)", "", "domain:2:1: error: this '(' has no matching ')'"},
        {"(:predicates (p)))\n(:action a)", "", "domain:2:18: error: this ')' ends the definition"},
        {"(:action a :efect ())", "", "did you mean ':effect'?"},
        {"(:action a) (:action a)", "", "the action 'a' is defined twice"},
        {"(:action a :parameters (?x ?x))", "", "'?x' is declared twice"},
        {"(:action a :parameters (x))", "", "expected a variable, not 'x'"},
        {"(:predicates (p)) (:action a :effect (or (p)))", "", "'or' cannot be an effect"},
        {"(:functions (f)) (:action a :effect (increase (f) 1))", "", "numeric effects are not"},
        {"(:action a :effect (increase (total-cost) 1.5))", "", "multiply all costs"},
        {"(:action a :effect (when (and) (increase (total-cost) 1)))", "", "costs inside 'when'"},
        {"(:predicates (p)) (:action a :precondition (preference x (p)))", "", "preferences are"},
        {"(:predicates (p) (at ?x ?y))", "(:init (at 10 (p)))", "timed literals are not supported"},
        {"(:predicates (p))", "(:init (p) (not (p)))", "contradicts"},
        {"(:derived (p) (and))", "(:init (p))", "cannot stand in ':init'"},
        {"(:derived (p) (q)) (:derived (q) (imply (p) (or)))", "", "depends on its own negation"},
        {"", "(:metric maximize (total-cost))", "metrics other than"},
        {"", "(:goal (and))", "a second ':goal' section"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        assert_null(read_sections(t, faults[i][0],
                                  string_format(t->arena, "%s (:goal (and))", faults[i][1])));
        assert_contains(fixture_messages(t), faults[i][2]);
    }
}

TEST(one_run_reports_several_faults)
{
    assert_null(read_sections(t, "(:predicates (on ?x - thing))", "(:init (om a)) (:goal (on b))"));
    assert_int_equal(t->diag.error_count, 3);
    assert_null(read_texts(t, "(define (problem p))", ""));
    assert_contains(fixture_messages(t), "there is no PDDL here");
    assert_null(read_texts(t, "(define (problem p))", "(define (domain d))"));
    assert_contains(fixture_messages(t), "give the domain first");
}

TEST(an_argument_of_the_wrong_type_is_warned_of_once)
{
    assert_non_null(read_sections(t, "(:types car town) (:predicates (at ?c - car ?t - town))",
                                  "(:objects c - car t - town) (:init (at t c)) (:goal (at t t))"));
    assert_int_equal(t->diag.list.count, 1);
    assert_contains(fixture_messages(t), "warning: 't' is not of type car, which 'at' takes here");
}

static const PddlTask *nested(Fixture *t, size_t depth)
{
    Text goal = text_new(t->arena);
    text_add(&goal, "(:goal ");
    for (size_t i = 2; i < depth; i++)
        text_add(&goal, "(and ");
    text_repeat(&goal, ')', depth - 1);
    return read_sections(t, "", text_string(&goal));
}

static const PddlTask *with_variables(Fixture *t, size_t count)
{
    Text action = text_new(t->arena);
    for (size_t i = 0; i < count; i++)
        text_format(&action, "?v%zu ", i);
    return read_sections(
        t, string_format(t->arena, "(:action a :parameters (%s))", text_string(&action)),
        "(:goal (and))");
}

static const PddlTask *with_chain(Fixture *t, size_t length)
{
    Text rules = text_new(t->arena);
    text_add(&rules, "(:predicates (p0))");
    for (size_t i = 0; i < length; i++)
        text_format(&rules, "(:derived (p%zu) (not (p%zu)))", i + 1, i);
    return read_sections(t, text_string(&rules), "(:goal (and))");
}

TEST(each_limit_has_two_sides)
{
    assert_non_null(nested(t, SEXPR_MAX_DEPTH));
    assert_null(nested(t, SEXPR_MAX_DEPTH + 1));
    assert_contains(fixture_messages(t), "nested more than 500 deep");
    assert_non_null(with_variables(t, PDDL_MAX_VARIABLES));
    assert_null(with_variables(t, PDDL_MAX_VARIABLES + 1));
    assert_contains(fixture_messages(t), "more than 1000 variables");
    assert_non_null(with_chain(t, PDDL_MAX_RULE_DEPTH));
    assert_null(with_chain(t, PDDL_MAX_RULE_DEPTH + 1));
    assert_contains(fixture_messages(t), "more than 1000 deep");
    assert_non_null(read_sections(
        t, "(:action a :effect (increase (total-cost) 1000000000000000.0))", "(:goal (and))"));
    assert_null(read_sections(t, "(:action a :effect (increase (total-cost) 1000000000000001))",
                              "(:goal (and))"));
    assert_contains(fixture_messages(t), "above the limit");
}

TEST(printing_is_tidy_and_in_the_safest_forms)
{
    const PddlTask *task = read_sections(
        t,
        "(:requirements :adl) (:types a b - c) (:predicates (p ?x - c) (q ?x ?y - a))"
        "(:action go :parameters (?x - a) :effect (when (p ?x) (forall (?x - a) (not (q ?x k)))))",
        "(:objects k m n - a o - b) (:init (p m) (p n) (q m n)) (:goal (p o))");
    assert_string_equal(printed(t, task, pddl_print_domain),
                        "(define (domain d)\n"
                        "  (:requirements :strips :typing :conditional-effects)\n"
                        "  (:types\n"
                        "    a b - c\n"
                        "    c - object)\n"
                        "  (:constants k - a)\n"
                        "  (:predicates\n"
                        "    (p ?x - c)\n"
                        "    (q ?x ?y - a))\n"
                        "\n"
                        "  (:action go\n"
                        "    :parameters (?x - a)\n"
                        "    :precondition (and)\n"
                        "    :effect (and (forall (?x-2 - a) (when (p ?x) (not (q ?x-2 k)))))))\n");
    assert_string_equal(printed(t, task, pddl_print_problem), "(define (problem p)\n"
                                                              "  (:domain d)\n"
                                                              "  (:objects\n"
                                                              "    m n - a\n"
                                                              "    o - b)\n"
                                                              "  (:init\n"
                                                              "    (p m) (p n)\n"
                                                              "    (q m n))\n"
                                                              "  (:goal (p o)))\n");
}

TEST(comments_stay_comments)
{
    PddlTask *task =
        read_sections(t, "(:predicates (p)) (:action a)", "(:objects x y) (:goal (p))");
    const char *plain = printed(t, task, pddl_print_domain);
    const char *text = "one\n)(:action b)\r(two)\f\xE2\x80\xA8) \xFF\n";
    task->domain_comment = task->problem_comment = task->objects.items[1].comment = text;
    task->predicates.items[0].comment = task->actions.items[0].comment = text;
    assert_contains(printed(t, task, pddl_print_domain), "  ; one\n  ; )(:action b) (two)");
    assert_null(strchr(printed(t, task, pddl_print_problem), '\r'));
    assert_string_equal(printed(t, read_back(t, task), pddl_print_domain), plain);
}

TEST(every_case_reads_back_as_it_was_printed)
{
    static const char folder[] = "tests/pddl/cases";
    StringVec names = {0};
    size_t count = 0;
    assert_int_equal(folder_list(t->arena, folder, &names), 0);
    for (size_t i = 0; i < names.count; i++) {
        const char *path = path_join(t->arena, folder, names.items[i]);
        const PddlTask *task = pddl_read_files(t->arena, path_join(t->arena, path, "domain.pddl"),
                                               path_join(t->arena, path, "problem.pddl"), &t->diag);
        if (!task)
            continue;
        const PddlTask *again = read_back(t, task);
        assert_string_equal(printed(t, again, pddl_print_domain),
                            printed(t, task, pddl_print_domain));
        assert_string_equal(printed(t, again, pddl_print_problem),
                            printed(t, task, pddl_print_problem));
        count++;
    }
    assert_true(count > 50);
}

RUN_TESTS(CASE(faults_are_named_with_their_place), CASE(one_run_reports_several_faults),
          CASE(an_argument_of_the_wrong_type_is_warned_of_once), CASE(each_limit_has_two_sides),
          CASE(printing_is_tidy_and_in_the_safest_forms), CASE(comments_stay_comments),
          CASE(every_case_reads_back_as_it_was_printed))
