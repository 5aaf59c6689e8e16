#include "base/doc_yaml.h"
#include "frontend/semantics/describe.h"
#include "tests/support/played.h"

#include <string.h>

static const char boxes[] =
    "model: m\n"
    "classes:\n"
    "  Thing: {abstract: true, attributes: {n: 0..9}}\n"
    "  Ball: {extends: Thing, max: 5}\n"
    "  Box: {extends: Thing, links: {has: many Ball, best: Ball}}\n"
    "objects:\n"
    "  x:Box: {n: 0, has: [p, q]}\n"
    "  y:Box: {n: 0}\n"
    "  p:Ball: {n: 1}\n"
    "  q:Ball: {n: 2}\n"
    "operations:\n"
    "  pour:\n"
    "    params: {a: Box, b: Box}\n"
    "    pre: {a: {has: m}, m:Ball+: {}}\n"
    "    unlink: {a: {has: m}}\n"
    "    post: {b: {has: m}, m: {n: m.n + len(m)}}\n"
    "  meet: {params: {a: Thing, b: Box}, same: [[a, b]], post: {a: {n: 7}}}\n"
    "  purge: {params: {keep: Ball}, pre: {m:Ball*: {}}, delete: m, returns: len(m)}\n"
    "  crown:\n"
    "    each: {all: {pre: {b:Box: {best: null}}, post: {c:Ball: {n: len(b.has)}, b: {best: c}}}}\n"
    "  count: {pre: {all:Box*: {has: m}, m:Ball*: {}}, let: {k: j + 1, j: len(m)}, returns: k}\n"
    "  lone: {params: {a: Box}, forbid: {other-empty: {o:Box: {}, requires: len(o.has) == 0}}}\n";

TEST(a_multiobject_is_every_object_that_fits)
{
    const Model *model = played_model(t, boxes, NULL);
    assert_string_equal(played(t, model, "pour(box1, box2)"),
                        "ball1: n = 3; ball2: n = 4; box1: n = 0; "
                        "box2: n = 0, has = [ball1, ball2]; ");
    assert_contains(played(t, model, "pour(box2, box1)"), "refused");
    assert_contains(played(t, model, "purge(ball2)"), "returns 1; ball2: n = 2; box1");
    assert_contains(played(t, model, "crown; count"), "returns 3");
}

TEST(matching_is_injective_unless_names_are_the_same)
{
    const Model *model = played_model(t, boxes, NULL);
    assert_contains(played(t, model, "pour(box1, box1)"), "refused");
    assert_contains(played(t, model, "meet(box1, box1)"), "box1: n = 7");
    assert_contains(played(t, model, "lone(box1)"), "refused");
    assert_null(strstr(played(t, model, "lone(box2)"), "refused"));
}

TEST(max_follows_subclasses_and_options)
{
    assert_int_equal(played_model(t, boxes, NULL)->classes.items[0].max, 5);
    const char *maxima[] = {"Ball=9", "Thing=9"};
    const Model *model = played_model(t, boxes, &(LoadOptions){.maxima = {maxima, 1}});
    assert_int_equal(model->classes.items[0].max, 9);
    assert_contains(played(t, model, "crown"), "ball3: n = 2; ball4: n = 0");
}

TEST(cases_share_what_stands_beside_them)
{
    const Model *model = played_model(t,
                                      "model: m\n"
                                      "variables:\n"
                                      "  f: {params: {i: 0..2}, type: 0..9, initial: i}\n"
                                      "operations:\n"
                                      "  op:\n"
                                      "    params: {at: 0..3}\n"
                                      "    requires: at < 3\n"
                                      "    cases:\n"
                                      "      all: {requires: at == 0, ensures: {f(i): 9 - i}}\n"
                                      "      one: {error: 409, ensures: {f(at): 5}}\n",
                                      NULL);
    assert_string_equal(played(t, model, "op(0)"), "f(0) = 9; f(1) = 8; f(2) = 7; ");
    assert_string_equal(played(t, model, "op(1)"),
                        "refused with 409; f(0) = 0; f(1) = 5; f(2) = 2; ");
    assert_string_equal(played(t, model, "op(3)"), "refused; f(0) = 0; f(1) = 1; f(2) = 2; ");
}

static const char *arguments(Fixture *t, const char *type, const char *requires, const char *range)
{
    const char *text = string_format(t->arena,
                                     "model: m\nfunctions: {limit: 50}\n"
                                     "types: {T: {range: 0..999, samples: [1, 500]}}\n"
                                     "operations:\n  op:\n    params:\n      p: %s\n"
                                     "    requires: %s\n",
                                     type, requires);
    const Model *model = played_model(t, text, &(LoadOptions){.ranges = {&range, range != NULL}});
    const Values *values = &model->operations.items[0].params.items[0]->arguments;
    return describe_value(t->arena, model,
                          value_sequence(model->store, values->items, values->count));
}

TEST(arguments_are_samples_or_all_values_or_boundaries)
{
    assert_string_equal(arguments(t, "optional T", "true", NULL), "[1, 500, null]");
    assert_string_equal(arguments(t, "optional [b, a]", "true", NULL), "[b, a, null]");
    assert_contains(arguments(t, "1..256", "true", NULL), "127, 128");
    assert_string_equal(arguments(t, "0..256", "true", NULL), "[0, 1, 255, 256]");
    assert_contains(arguments(t, "{range: 0..256, samples: all}", "true", NULL), "127, 128");
    assert_string_equal(arguments(t, "0..999", "10 < p < limit * 2 or p == 1000", NULL),
                        "[0, 1, 9, 10, 11, 99, 100, 101, 998, 999]");
    assert_string_equal(arguments(t, "{seq: 0..999, max: 2}", "true", NULL),
                        "[[], [0], [999], [0, 0], [999, 999]]");
    assert_string_equal(arguments(t, "T", "true", "T=0..9"), "[1]");
    assert_string_equal(arguments(t, "optional T", "true", "op.p=2..3"), "[2, 3, null]");
}

static const char chart[] = "model: m\n"
                            "otherwise: ignore\n"
                            "variables: {n: {type: 0..9, initial: 0}, ready: {input: true}}\n"
                            "operations: {go: , a: , b: , later: , stop: }\n"
                            "machine:\n"
                            "  initial: Idle\n"
                            "  states:\n"
                            "    Idle: {}\n"
                            "    Pick: {kind: choice}\n"
                            "    Run:\n"
                            "      defer: later\n"
                            "      regions:\n"
                            "        A: {initial: A1, states: {A1: , A2: {kind: final}}}\n"
                            "        B: {initial: B1, states: {B1: , B2: {kind: final}}}\n"
                            "        H: {kind: deep-history}\n"
                            "    End: {entry: [{action: beep}]}\n"
                            "  transitions:\n"
                            "    go: {from: Idle, event: go, to: Pick}\n"
                            "    back: {from: Pick, when: else, to: Idle}\n"
                            "    on: {from: Pick, when: ready, to: H}\n"
                            "    a: {from: A1, event: a, to: A2}\n"
                            "    b: {from: B1, event: b, to: B2}\n"
                            "    done: {from: Run, done: true, to: End}\n"
                            "    stop: {from: [A2, B1], event: stop, to: Idle}\n"
                            "    count: {from: End, event: later, ensures: {n: n + 1}}\n";

TEST(machines_have_choices_history_joins_and_deferral)
{
    const Model *model = played_model(t, chart, NULL);
    assert_contains(played(t, model, "go"), "in Idle;");
    assert_contains(played(t, model, "go with ready; stop"), "ignored; in Run, A, A1, B, B1;");
    assert_contains(played(t, model, "go with ready; a; stop; go with ready"), "A2, B, B1;");
    assert_string_equal(played(t, model, "go with ready; later; a; b"),
                        "does beep; in End; H remembers A2, B2; n = 1; ");
}

TEST(options_show_in_the_description)
{
    const char *skipped = "later";
    const char *range = "n=0..2";
    const Model *model =
        played_model(t, chart, &(LoadOptions){.skipped = {&skipped, 1}, .ranges = {&range, 1}});
    Text yaml = text_new(t->arena);
    doc_to_yaml(&yaml, model->description);
    assert_null(strstr(text_string(&yaml), "later"));
    assert_contains(text_string(&yaml), "n: {type: 0..2, initial: 0}");
    assert_int_equal(played_state_count(t, played_model(t, text_string(&yaml), NULL)),
                     played_state_count(t, model));
}

TEST(same_holds_only_in_the_pattern_that_says_it)
{
    const Model *model =
        played_model(t,
                     "model: m\n"
                     "classes: {A: {attributes: {n: 0..1}}}\n"
                     "objects: {a:A: {n: 0}}\n"
                     "operations:\n"
                     "  op:\n"
                     "    params: {p: A}\n"
                     "    forbid: {one: {o:A: {n: 1}, same: [[o, p]]}, two: {o:A: {n: 0}}}\n"
                     "    each:\n"
                     "      first: {pre: {o:A: {n: 1}}, same: [[o, p]]}\n"
                     "      second: {pre: {o:A: {}}, delete: o}\n",
                     NULL);
    assert_string_equal(played(t, model, "op(a1)"), "a1: n = 0; ");
}

TEST(the_bounds_overrule_a_fault_in_any_order)
{
    const Model *model =
        played_model(t,
                     "model: m\n"
                     "classes: {A: {max: 2, attributes: {n: 0..1}}}\n"
                     "objects: {a:A: {n: 1}}\n"
                     "operations:\n"
                     "  early: {pre: {a:A: {}}, post: {a: {n: 2}, b:A: {n: 1 // 0}}}\n"
                     "  late: {pre: {a:A: {}}, post: {b:A: {n: 1 // 0}, a: {n: 2}}}\n"
                     "  within: {pre: {a:A: {}}, post: {b:A: {n: 1 // 0}, a: {n: 0}}}\n",
                     NULL);
    assert_contains(played(t, model, "early"), "outside the bounds");
    assert_contains(played(t, model, "late"), "outside the bounds");
    assert_contains(played(t, model, "within"), "division by zero");
}

TEST(a_range_may_end_at_the_size_of_a_set)
{
    const Model *model = played_model(t,
                                      "model: m\n"
                                      "classes: {A: {}}\n"
                                      "objects: {a:A: , b:A: }\n"
                                      "operations: {op: {returns: sum(i for i in 1..len(A))}}\n",
                                      NULL);
    assert_contains(played(t, model, "op"), "returns 3");
}

TEST(an_undefined_call_is_not_said_to_be_ignored)
{
    const Model *model =
        played_model(t, "otherwise: undefined\noperations: {op: {requires: false}}\n", NULL);
    assert_contains(played(t, model, "op"), "not enabled");
}

TEST(a_link_does_not_show_an_object_of_a_hidden_subclass)
{
    const Model *model = played_model(
        t,
        "classes: {P: {links: {all: many Q, one: Q}}, Q: {}, H: {extends: Q, hidden: true}}\n"
        "objects: {p:P: {all: [h, q], one: h}, h:H: , q:Q: }\n",
        NULL);
    const State state = interp_reset(interp_new(t->arena, model), t->arena).state;
    assert_string_equal(describe_state(t->arena, model, state, HIDDEN_LEFT_OUT).items[0],
                        "p1: all = [q1]");
}

RUN_TESTS(CASE(a_link_does_not_show_an_object_of_a_hidden_subclass),
          CASE(an_undefined_call_is_not_said_to_be_ignored),
          CASE(a_range_may_end_at_the_size_of_a_set),
          CASE(the_bounds_overrule_a_fault_in_any_order),
          CASE(same_holds_only_in_the_pattern_that_says_it),
          CASE(a_multiobject_is_every_object_that_fits),
          CASE(matching_is_injective_unless_names_are_the_same),
          CASE(max_follows_subclasses_and_options), CASE(cases_share_what_stands_beside_them),
          CASE(arguments_are_samples_or_all_values_or_boundaries),
          CASE(machines_have_choices_history_joins_and_deferral),
          CASE(options_show_in_the_description))
